"""The tables beside the map that every table-side game has."""

from domain.tableside.state import Posting, TableState
from domain.view.scene import Row, Sheet

_LATEST = 12


def fact_anchor(number: int) -> str:
    """The ``Caption.anchor`` of the event that declared a fact."""
    return f"fact-{number}"


def ledger_sheet(state: TableState, book: str, seats: tuple[str, ...] = (), note: str = "") -> Sheet:
    """Each line of a book, leading to the declaration that it comes from, and then each seat's total."""
    postings = state.postings(book)
    rows = [Row([one.when, one.seat, one.reason, one.rule, f"{one.amount:+}"], _anchor(one)) for one in postings]
    for seat in dict.fromkeys([*seats, *(one.seat for one in postings)]):
        rows.append(Row(["Total", seat, "", "", str(state.total(book, seat))], strong=True))
    return Sheet(book, ["When", "Side", "For", "Rule", "Amount"], rows, note)


def overtaken_sheets(state: TableState) -> list[Sheet]:
    """The throws that a correction has overtaken, if there are any."""
    relied_on = {
        throw: ", then ".join(f"'{words}'" for words in state.declarations[fact - 1].was) if fact else "a reading"
        for throw, fact in state.standing.items()
    }
    rows = [
        Row([throw.when, throw.purpose, relied_on[throw.number]], f"throw-{throw.number}")
        for throw in state.reliances
        if throw.number in state.standing
    ]
    note = "Each was made with the old value. It stands, unless the players agree to rewind to before it."
    sheet = Sheet("Rolls made before a correction", ["When", "For", "Relied on"], rows, note, "overtaken")
    return [sheet] if rows else []


def declaration_sheets(state: TableState) -> list[Sheet]:
    rows = []
    for one in reversed(state.declarations[-_LATEST:]):
        said = one.answer.order + (" (struck out)" if one.void else " (corrected)" if one.was else "")
        rows.append(Row([str(one.number), one.turn, one.answer.seat, said], fact_anchor(one.number)))
    return [Sheet("Latest declared facts", ["Fact", "When", "By", "Declared"], rows)] if rows else []


def _anchor(posting: Posting) -> str:
    return fact_anchor(posting.facts[-1]) if posting.facts else f"posting-{posting.key}"
