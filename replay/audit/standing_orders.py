"""Audits the orders that a seat's standing orders gave."""

from domain.errors import Refusal
from domain.match import Match
from domain.seating.standing_orders import VERB, StandingChanged, StandingOrders
from replay.audit.report import Audit, Difference
from replay.log.codec import FactReader
from replay.log.entry import Entry
from replay.projection.sealed import is_withheld, order_of


def as_given(entry: Entry, before: Match) -> str:
    """An entry's order, with the text of standing orders, or a secret throw, put back if its seal is open."""
    secret = FactReader.of(before.edition).secret(entry) if entry.type == StandingChanged.name else None
    return f"{VERB} {secret.text}" if isinstance(secret, StandingOrders) else order_of(entry) or ""


def hides_play(entry: Entry) -> bool:
    """Whether an entry withholds a secret that the state needs. Sealed standing orders do not change the state."""
    return is_withheld(entry) and entry.type != StandingChanged.name


def check_standing(first: Entry, before: Match, report: Audit) -> None:
    """Note an order that standing orders gave, and check it against their text if that is open."""
    if not first.standing:
        return
    given = f"At position {first.position} {first.author}'s standing orders gave '{first.order}'"
    text = before.seating.standing.get(first.author, "")
    if text is None:
        report.remarks.append(f"{given}. They are sealed until the game ends, so only its legality is checked.")
        return
    report.remarks.append(f"{given}. They read: {text or 'nothing'}.")
    try:
        due = before.standing_order()
    except Refusal:
        due = None
    if due != first.order:
        report.differences.append(Difference(first.position, "standing order", first.order, due))
