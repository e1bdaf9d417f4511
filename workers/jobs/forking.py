"""The job that begins a game from another's log. It copies at most what its asker may read."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from replay.projection.stored_game import StoredGame, stored_archive
from workers.commands.forking import Tokens
from workers.commands.handler import handle
from workers.commands.messages import Fork, Resume, Retry, unless_refused
from workers.jobs.work import Work

Plan = Callable[..., tuple[Fork | Resume, Tokens]]
"""``plan_fork`` or ``plan_resume``."""


class Descendant(NamedTuple):
    position: int
    tokens: Tokens
    parent: dict[str, Any]


def descend(
    work: Work,
    parent: str,
    seats: Collection[str] | None,
    plan: Plan,
    game_id: str,
    wanted: Mapping[str, Any],
    retry: Retry | None,
) -> Descendant:
    command, tokens = plan(game_id, stored_archive(work.store, parent, seats), **wanted)
    command = replace(command, retry=retry and replace(retry, token_hashes=command.token_hashes))
    position = unless_refused(handle(work.store, command)).position
    # Read from the stored game, since the parent may have moved on since a retry's first try.
    origin = StoredGame.open(work.store, game_id).match().seating.parent or {}
    return Descendant(position, tokens, {**origin, "id": parent})
