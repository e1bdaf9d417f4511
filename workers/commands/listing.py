"""The row that stands for a game in lists."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import json
from msgspec.structs import replace

from domain.match import Match
from domain.seating.disputes.facts import Rewound
from domain.seating.lineage import Forked, Resumed
from domain.seating.registry import SEATING_FACTS
from domain.seating.state import Created
from replay.log.codec import plain
from replay.log.entry import Entry
from replay.log.store import Kind, Listing, Store
from replay.projection.stored_game import StoredGame, release
from replay.views.state import awaited_or_nobody

BEGINNINGS = (Created.name, Forked.name, Resumed.name)
COMPLETED = "row"
"""The name of the snapshot that completes an earlier release's row."""


def listing_of(game_id: str, match: Match, log: Sequence[Entry], *, public: bool, listed: bool) -> Listing:
    """The row of a new game, whose ``log`` has led to ``match``."""
    summary, waiting, business = match.summary(), awaited_or_nobody(match), match.seating.business
    beginning = next((entry for entry in reversed(log) if entry.type in BEGINNINGS), None)
    forked_at = beginning.data["at"] if beginning and beginning.type == Forked.name else None
    return Listing(
        id=game_id,
        title=match.seating.title or match.edition.game.about.title,
        game=match.edition.setup.game,
        scenario=match.edition.setup.scenario,
        turn=summary.turn,
        turn_label=summary.turn_label,
        phase=summary.phase,
        waiting=waiting,
        result=plain(summary.result),
        position=match.position,
        read_only=False,
        public=public,
        listed=listed,
        bot_due=waiting in match.seating.bots and not business.pause,
        kind="game" if forked_at is None else "sandbox",
        instance=new_instance(),
        created=beginning.time if beginning else None,
        forked_at=forked_at,
        players=_by_side(summary.sides) or dict(match.seating.players),
        disputes=sum(dispute.outcome is None for dispute in business.disputes),
        last_order=_last_time(entry for entry in reversed(log) if entry.order is not None),
        waiting_since=_last_time(filter(_moves_play_on, reversed(log))),
    )


def new_instance() -> str:
    return secrets.token_hex(8)


def as_imported(listing: Listing, time: str | None, kind: Kind = "import") -> Listing:
    """The row for the same game when it is stored to be read, and not played."""
    return replace(listing, read_only=True, bot_due=False, kind=kind, created=time, forked_at=None)


def carried_on(listing: Listing, game: StoredGame, added: Sequence[Entry]) -> Listing:
    """The row of a stored game once entries are ``added``. ``listing`` was made from those alone."""
    earlier, since = complete(game.store, game.head), listing.waiting_since
    if listing.waiting == earlier.waiting:
        # What the other seat says or does meanwhile does not end the wait.
        own = (entry for entry in reversed(added) if entry.author == listing.waiting or entry.type == Rewound.name)
        since = _last_time(filter(_moves_play_on, own))
    return replace(
        listing,
        kind=earlier.kind,
        instance=earlier.instance,
        created=earlier.created,
        forked_at=earlier.forked_at,
        last_order=listing.last_order or earlier.last_order,
        waiting_since=since or earlier.waiting_since,
    )


def complete(store: Store, head: Listing) -> Listing:
    """The row with all of today's fields. What an earlier release left out is read from the log, and cached."""
    if head.kind:
        return head
    stamp, kept = f"{release()} {head.position} ".encode(), store.snapshot(head.id, COMPLETED) or b""
    if kept.startswith(stamp):
        return json.decode(kept.removeprefix(stamp), type=Listing)
    game = StoredGame(store, head)
    row = listing_of(head.id, game.match(), game.entries(0, head.position), public=head.public, listed=head.listed)
    row = replace(as_imported(row, None) if head.read_only else row, instance=head.instance)
    store.keep_snapshots(head.id, {COMPLETED: stamp + json.encode(row)})
    return row


def _moves_play_on(entry: Entry) -> bool:
    """Whether a wait begins with this entry. Joining, disputing and saving standing orders leave it running."""
    return entry.type not in SEATING_FACTS or entry.type in (*BEGINNINGS, Rewound.name)


def _last_time(newest_first: Iterable[Entry]) -> str | None:
    return next((entry.time for entry in newest_first), None)


def _by_side(sides: Mapping[str, str]) -> dict[str, str]:
    """An import's players by side. One who took no side is listed under their own name."""
    names = defaultdict(list)
    for name, side in sides.items():
        names[side or name].append(name)
    return {side: ", ".join(theirs) for side, theirs in names.items()}
