"""The server's side of provable dice: the secret end of each hash chain."""

import secrets
from collections.abc import Callable, Mapping
from functools import lru_cache

from domain.dice import link_above
from domain.table import DiceCommitted, Table

CHAIN_LENGTH = 2048


@lru_cache(maxsize=64)
def _chain(seed: str, links: int) -> tuple[str, ...]:
    """From the seed, which is shown last, to the commitment, which is shown first."""
    chain = [seed]
    for _ in range(links):
        chain.append(link_above(chain[-1]))
    return tuple(chain)


class DiceCup:
    """One game's chains. ``fresh`` holds the seeds made here, which must be saved with the events that use them."""

    def __init__(
        self,
        seeds: Mapping[str, str],
        new_seed: Callable[[], str] = lambda: secrets.token_hex(32),
        links: int = CHAIN_LENGTH,
    ) -> None:
        self._seeds = dict(seeds)
        self._new_seed = new_seed
        self._links = links
        self.fresh: dict[str, str] = {}
        """Seeds by commitment."""

    def commit(self, reason: str) -> DiceCommitted:
        seed = self._new_seed()
        commitment = _chain(seed, self._links)[-1]
        self._seeds[commitment] = self.fresh[commitment] = seed
        return DiceCommitted(commitment, self._links, reason)

    def next_link(self, table: Table) -> str | None:
        """The link for the table's next throw, or ``None`` if its chain is spent or its seed is not here."""
        seed = self._seeds.get(table.commitment or "")
        if seed is None or table.links_left == 0:
            return None
        return _chain(seed, max(self._links, table.links_left))[table.links_left - 1]
