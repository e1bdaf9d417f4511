"""Whether an append is news to a seat, and the notice that tells it."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.match import Match
from domain.seating.disputes.facts import BusinessFact
from domain.seating.registry import SEATING_FACTS
from domain.seating.standing_orders import marked
from domain.table.facts import HandedOver
from domain.waiting import Decision
from replay.log.codec import ruling_of
from replay.log.entry import Entry
from replay.log.titles import title_of
from replay.projection.fold import walk_on
from replay.projection.stored_game import StoredGame
from workers.commands.seats.invitations import shows_invitation

MOST_LINES = 200
HEADLINES = {"turn": "Your turn", "dispute": "A dispute or a proposal", "end": "The game is over", "test": "A test"}
HOW_TO_STOP = "To stop these notices, clear the address in the game's By mail tab."


@dataclass(frozen=True)
class Notice:
    """What a seat is told of new events. Its fields are those of a webhook's JSON."""

    kind: str
    game: str
    title: str
    seat: str
    position: int
    hash: str
    link: str
    question: str | None
    events: Sequence[str]

    @property
    def subject(self) -> str:
        """The email's subject. It goes in a header, so it holds nothing that a player wrote."""
        return f"{HEADLINES[self.kind]}: {self.seat} in staffride game {self.game}"

    @property
    def news(self) -> str:
        """All of the text that comes before the link."""
        paragraphs = [
            f"{HEADLINES[self.kind]}: {self.title}",
            "\n".join(self.events),
            self.question and f"The game is waiting for you: {self.question}",
            f"Position {self.position}, hash {self.hash}",
        ]
        return "\n\n".join(filter(None, paragraphs))

    @property
    def text(self) -> str:
        return f"{self.news}\n{self.link}\n\n{HOW_TO_STOP}"


@dataclass(frozen=True)
class Confirmation:
    """The email that asks to confirm an address. It may reach a stranger, so it holds nothing a player wrote."""

    link: str
    subject = "Confirm your address for staffride notices"

    @property
    def text(self) -> str:
        return (
            "Someone asked for the notices of a staffride game to be sent to this address.\n\n"
            f"If it was you, open this link and press Confirm:\n{self.link}\n\n"
            "If it was not, do nothing. No notice is sent to an address that has not been confirmed."
        )


def notice_to(seat: str, game: StoredGame, after: int, position: int, site: str, shared: bool = False) -> Notice | None:
    """The notice of the entries past ``after``, or ``None`` if they are no news to the seat.

    Where there are no rules, either seat acts at any time, so only a handover makes it a seat's turn.
    A ``shared`` address is told what a spectator sees. So is one given with an invitation, which others may hold.
    """
    fresh = game.entries(after, position)
    has_rules = game.edition().game.about.has.rules
    in_dispute = any(_is_business(entry) and not _is_undo(entry) for entry in fresh)
    handed_over = fresh[0].type == HandedOver.name and fresh[0].data["to"] == seat
    if fresh[0].author == seat or not (has_rules or in_dispute or handed_over or game.head.result):
        return None
    game = game.seen_by([] if shared or shows_invitation(game, seat) else [seat])
    before, now = game.match(after), game.match(position)
    question = _question(now, seat)
    if now.summary().result and not before.summary().result:
        kind = "end"
    elif in_dispute:
        kind = "dispute"
    elif handed_over or (has_rules and question and not _question(before, seat)):
        kind = "turn"
    else:
        return None
    since = _last_order(game.entries(0, after), seat) if kind == "turn" else after
    link = f"{site}/games/{game.head.id}"
    title, events = title_of(game.store, game.head), _told(game, since, position)
    return Notice(kind, game.head.id, title, seat, position, fresh[-1].hash, link, question, events)


def trial_notice(seat: str, game: StoredGame, site: str) -> Notice:
    head, title = game.head, title_of(game.store, game.head)
    [last] = game.entries(head.position - 1, head.position)
    return Notice("test", head.id, title, seat, last.position, last.hash, f"{site}/games/{head.id}", None, [])


def has_played_since(seat: str, game: StoredGame, position: int) -> bool:
    return _last_order(game.entries(position, game.head.position), seat) > 0


def _is_business(entry: Entry) -> bool:
    return issubclass(SEATING_FACTS.get(entry.type, object), BusinessFact)


def _is_undo(entry: Entry) -> bool:
    return entry.data.get("remedy") == "undo"


def _question(match: Match, seat: str) -> str | None:
    waiting = None if match.seating.business.pause else match.waiting()
    if waiting is None or waiting.seat != seat:
        return None
    return waiting.question if isinstance(waiting, Decision) else f"Throw for {waiting.purpose}."


def _last_order(log: Sequence[Entry], seat: str) -> int:
    """The position of the last of the game's orders that the seat gave in person."""
    own = (entry for entry in reversed(log) if entry.author == seat and entry.order and entry.type not in SEATING_FACTS)
    return next((entry.position for entry in own if not entry.forced and not entry.standing), 0)


def _told(game: StoredGame, after: int, last: int) -> list[str]:
    lines = []
    for entry, fact, match in walk_on(game, game.match(after), last):
        caption = marked(match.caption(fact, ruling_of(entry)), entry.standing)
        if not caption.quiet:
            lines.append(f"{entry.position}. {caption.text}")
    earlier = len(lines) - MOST_LINES
    return lines if earlier <= 0 else [f"({earlier} earlier events are in the game's log.)", *lines[earlier:]]
