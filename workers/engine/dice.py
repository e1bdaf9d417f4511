"""The server's side of provable dice: the seed of each hash chain, and of its tree of leaves for secret throws."""

import secrets
from collections.abc import Callable, Mapping
from functools import lru_cache
from hashlib import blake2b

from domain.chance.proofs import leaf_node, link_above, node_above, tree_depth
from domain.seating.state import DiceCommitted, Seating

CHAIN_LENGTH = 2047


@lru_cache(maxsize=64)
def _chain(seed: str, links: int) -> tuple[str, ...]:
    """The hash chain from the seed to the commitment. The seed gives every leaf, so it is never shown."""
    chain = [seed]
    for _ in range(links + 1):
        chain.append(link_above(chain[-1]))
    return tuple(chain)


def _leaf(seed: str, index: int) -> bytes:
    return blake2b(index.to_bytes(8), key=seed.encode(), digest_size=32).digest()


@lru_cache(maxsize=16)
def _tree(seed: str, links: int) -> list[list[bytes]]:
    """Each level of nodes, from the leaves' to the root's."""
    levels = [[leaf_node(_leaf(seed, index)) for index in range(2 ** tree_depth(links))]]
    while len(level := levels[-1]) > 1:
        levels.append(list(map(node_above, level[::2], level[1::2])))
    return levels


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
        return DiceCommitted(commitment, self._links, reason, root=_tree(seed, self._links)[-1][0].hex())

    def next_link(self, seating: Seating) -> str | None:
        """The link for the game's next throw, or ``None`` if its chain is spent or its seed is not here."""
        seed = self._seeds.get(seating.commitment or "")
        if seed is None or seating.links_left == 0:
            return None
        # A chain that was committed without a tree ends in its seed.
        return _chain(seed, seating.links)[seating.links_left if seating.root else seating.links_left - 1]

    def next_leaf(self, seating: Seating) -> tuple[str, list[str]]:
        """The leaf of the next link, and its path to the root."""
        seed, index = self._seeds[seating.commitment or ""], seating.next_leaf
        below_root = _tree(seed, seating.links)[:-1]
        return _leaf(seed, index).hex(), [nodes[index >> level ^ 1].hex() for level, nodes in enumerate(below_root)]
