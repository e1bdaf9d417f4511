"""The story items that every table-side game shares. A game extends ``Teller`` with what its rules are about."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, product
from typing import Any, ClassVar, Generic

from domain.prose import Voice, capitalised, listed, possessive
from domain.seating.state import Rolled
from domain.tableside import facts
from domain.tableside.forms import Answer
from domain.tableside.hooks import ASIDE_RULE
from domain.tableside.play import M, S
from domain.tableside.state import Declaration
from domain.tableside.view import handling
from domain.view.board import Board
from domain.view.story import DETAIL, NOTABLE, ROUTINE, Happening, Item

Run = Sequence[Happening]
"""Events in their order, such as a turn or one attack."""


class Teller(Generic[S, M]):
    """Tells one game, once. It reads the turns in order, and may remember what it has said."""

    marching: ClassVar[float] = DETAIL
    """The weight of the moves of the pieces that the players named."""

    def __init__(self, board: Board, material: M, happenings: Run, state: S) -> None:
        self.board, self.material, self.happenings, self.state = board, material, happenings, state
        self._places = {area.id: area.name or area.id for area in board.areas}
        self.voice = Voice()
        self._owners: dict[str, str] = {}
        self._totals = _running_totals(happenings)
        steps = runs(happenings, lambda one: isinstance(one.fact, facts.Due))
        self.corrections = [step for step in map(_from_the_correction, steps) if step]
        """Each from the change of a declaration or a reading to the last of its consequences."""

    def items(self) -> Iterator[Item]:
        corrected = {one.position for step in self.corrections for one in step if ledger_change(one)}
        for _, group in groupby(self.happenings, lambda one: one.turn):
            turn = [one for one in group if one.position not in corrected]
            yield from self.course(turn)
            yield from self._pieces(turn)
            yield from self._counters(turn)
            yield from filter(None, map(self._aside, turn))
        yield from filter(None, map(self._correction, self.corrections))
        yield from self.why()

    def side(self, seat: str | None) -> str:
        return next((side.short for side in self.board.sides if side.seat == seat), "the table")

    def place(self, area: str) -> str:
        return self._places.get(area, area)

    def total_after(self, posted: Happening) -> int:
        """What the ledger that this event changed then added up to."""
        return self._totals[posted.position]

    def ruled(self, *kinds: str) -> list[Happening]:
        return [one for one in self.happenings if kind_of(one) in kinds]

    def roll_behind(self, ruled: Happening, total: int | None = None) -> Happening:
        """The latest roll before an event, or the latest of that ``total``."""
        earlier = (one for one in reversed(self.happenings) if one.position < ruled.position)
        return next(one for one in earlier if isinstance(one.fact, Rolled) and total in (None, sum(one.fact.faces)))

    # What a game may extend

    def course(self, turn: Run) -> Iterable[Item]:
        """One turn, without the entries that corrections made in the ledgers."""
        return ()

    def why(self) -> Iterable[Item]:
        """Why the game ended as it did, or how it stands."""
        return ()

    def statement(self, made: Declaration, answer: Answer) -> str:
        """What a declaration says, given this answer, as a clause."""
        return f"“{answer.word('text') if made.topic == 'free' else answer.order.removeprefix('given ')}”"

    def consequence(self, book: str, seat: str, change: int) -> str:
        """What a correction did to one ledger, as a predicate."""
        return f"changed the {book.lower()} by {change:+}"

    def _aside(self, one: Happening) -> Item | None:
        match one.fact:
            case Rolled(seat=seat, rule=rule, purpose=purpose, faces=faces) if rule == ASIDE_RULE:
                words = f"{self.side(seat)} rolled {listed(map(str, faces))} for {purpose}"
                return told("roll", [one], [words], seat=seat, amount=sum(faces))
            case facts.Declared(made) if made.topic == "free":
                words = f"{self.side(made.answer.seat)} put on record: {self.statement(made, made.answer)}"
                return told("declaration", [one], [words], seat=made.answer.seat, weight=NOTABLE)
        return None

    def _counters(self, turn: Run) -> Iterator[Item]:
        """What each side did on the owner's map: a few counters of each sort of deed, and the rest as detail."""
        for (seat, verb), handled in handling.by_side(turn).items():
            weight = handling.WEIGHTS.get(verb, DETAIL)
            first, rest = (handled[: handling.NAMED], handled[handling.NAMED :]) if weight else (handled, [])
            for some, worth, also in ((first, weight, ""), (rest, DETAIL, " also")):
                if some:
                    words = f"{self.side(seat)}{also} {handling.words(verb, some)}"
                    words += f", among {len(handled)} counters in all" * bool(rest and not also)
                    proof = [one.event for one in (some if also else handled)]
                    pieces, areas = [one.piece for one in some], [one.place for one in some]
                    yield told(
                        "counters", proof, [words], seat=seat, how=verb, pieces=pieces, areas=areas, weight=worth
                    )

    def _pieces(self, turn: Run) -> Iterator[Item]:
        """The coming, marching and going of the pieces that the players named. A side's like deeds are one item."""
        deeds = [deed for one in turn for deed in self._deeds(one)]
        for (kind, seat), group in groupby(deeds, lambda deed: (deed[0], self._owners[deed[1]])):
            _, pieces, areas, run = zip(*group, strict=True)
            ends = dict(zip(pieces, areas, strict=True))
            frame, link, weight = {
                "entry": ("{side} deployed {where}", "at", ROUTINE),
                "march": ("{side} moved {where}", "to", self.marching),
                "exit": ("{whose} {where}", "left the map at", NOTABLE),
            }[kind]
            side, by_place = self.side(seat), groupby(ends, ends.__getitem__)
            where = listed(f"{listed(names)} {link} {self.place(area)}" for area, names in by_place)
            words = frame.format(side=side, whose=possessive(side), where=where)
            yield told(kind, run, [words], seat=seat, pieces=list(ends), areas=list(ends.values()), weight=weight)

    def _deeds(self, one: Happening) -> Iterator[tuple[str, str, str, Happening]]:
        match one.fact:
            case facts.Placed(pieces):
                named = {name: token for name, token in pieces.items() if token.named}
                self._owners |= {name: token.side for name, token in named.items()}
                yield from (("entry", name, token.at, one) for name, token in named.items())
            case facts.Moved(pieces, path):
                yield from (("march", name, path[-1], one) for name in pieces if name in self._owners)
            case facts.Removed(piece, origin) if piece in self._owners:
                yield "exit", piece, origin, one

    def _correction(self, step: Run) -> Item | None:
        changes = [self.consequence(book, seat, by) for (book, seat), by in net_changes(step).items() if by]
        fact = step[0].fact
        if isinstance(fact, facts.Corrected):
            made = self.state.declarations[fact.number - 1]
            when = f"turn {made.turn}" if made.turn.isdigit() else made.turn.replace("Turn", "turn") or "the set-up"
            what = f"{possessive(self.side(made.answer.seat))} declaration of {when}"
            fate = f"corrected: {self.statement(made, fact.answer)}" if fact.answer else "struck out"
            words = f"{what} was {fate}"
        elif changes:
            words = "the players adopted another reading of the rules"
        else:
            return None
        effect = [f"that {listed(changes)}"] if changes else []
        return told("correction", step, [words, *effect], weight=NOTABLE if changes else ROUTINE)


def told(kind: str, run: Iterable[Happening], sentences: Iterable[str], **more: Any) -> Item:
    """An item that rests on ``run``. Empty sentences are left out."""
    words = ". ".join(capitalised(sentence) for sentence in sentences if sentence)
    return Item(kind, sorted({one.position for one in run}), words, **more)


def with_odds(item: Item, roll: Happening, seat: str, *, high: bool = True) -> Item:
    """The item as resting on a roll that went ``seat``'s way, with how many throws would have done as well.

    They are counted by the roll's stakes. If those do not explain the result, they are counted by their height
    alone, and ``high`` says which way was good for ``seat``.
    """
    dice, stakes = roll.fact, roll.stakes
    assert isinstance(dice, Rolled)
    thrown = sum(dice.faces)
    totals = list(map(sum, product(range(1, dice.sides + 1), repeat=len(dice.faces))))
    gains = {n: one.worth * (1 if stakes.seat == seat else -1) for n, one in stakes.outcomes.items()} if stakes else {}
    known = stakes is not None and not stakes.by_height and gains[thrown] > 0
    if not (known or (stakes and stakes.by_height)):
        gains = {total: total if high else -total for total in totals}
    chance = (sum(gains[total] >= gains[thrown] for total in totals), len(totals))
    return replace(
        item, positions=sorted({*item.positions, roll.position}), chance=chance, thrown=None if known else thrown
    )


def kind_of(one: Happening) -> str:
    """The kind of its ruling, if it has one."""
    return one.ruling.kind if one.ruling else ""


def values_of(one: Happening) -> Mapping[str, Any]:
    return one.ruling.values if one.ruling else {}


def runs(happenings: Run, opens: Callable[[Happening], bool]) -> list[list[Happening]]:
    """The events, cut before each one that ``opens`` a run."""
    found: list[list[Happening]] = []
    for one in happenings:
        if not found or opens(one):
            found.append([])
        found[-1].append(one)
    return found


def ledger_change(one: Happening) -> tuple[str, str, int] | None:
    """The book and seat whose total an event changes, and by how much."""
    match one.fact:
        case facts.Posted(line, was):
            return line.book, line.seat, line.amount - (was or 0)
        case facts.Struck(line):
            return line.book, line.seat, -line.amount
    return None


def entries_in(book: str, run: Run) -> list[Happening]:
    return [one for one in run if (change := ledger_change(one)) and change[0] == book]


def net_changes(run: Run) -> Counter[tuple[str, str]]:
    """By book and seat."""
    changes: Counter[tuple[str, str]] = Counter()
    for book, seat, by in filter(None, map(ledger_change, run)):
        changes[book, seat] += by
    return changes


def _running_totals(happenings: Run) -> dict[int, int]:
    totals: Counter[tuple[str, str]] = Counter()
    after = {}
    for one in happenings:
        if change := ledger_change(one):
            totals[change[:2]] += change[2]
            after[one.position] = totals[change[:2]]
    return after


def _from_the_correction(step: Run) -> Run:
    opening = (index for index, one in enumerate(step) if isinstance(one.fact, facts.Corrected | facts.Reconsidered))
    return step[next(opening, len(step)) :]
