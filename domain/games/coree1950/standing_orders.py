"""Standing orders for Corée 1950. They only ever pick one of the legal choices, so they bend no rule."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from domain.errors import Unreadable, did_you_mean
from domain.games.coree1950.referee import Referee
from domain.games.coree1950.state import State
from domain.waiting import Choice, Decision

# Each word is given a letter, as in an order: U for a unit, Z for a zone, or a keyword's own.
KEYWORDS = {"from": "f", "towards": "t", "none": "n"}
CLAUSES = {
    "hold": ("hold [ZONE…]", "Z*", "take the loss and stay, there or anywhere, when the rules allow it"),
    "retreat": ("retreat [from ZONE…] [towards ZONE]", "(fZ+)?(tZ)?", "to the legal zone nearest that one"),
    "lead": ("lead [UNIT…]", "U*", "which of equally strong defenders leads; with none named, any"),
    "smith": ("smith [ZONE…], or smith none", "Z*|n", "commit Task Force Smith there, or at the first chance"),
    "displace": ("displace [from ZONE…] [towards ZONE]", "(fZ+)?(tZ)?", "where an HQ goes when it must leave"),
    "advance": ("advance [ZONE…], or advance none", "Z*|n", "after a counter-attack, enter with as many as may"),
    "disband": ("disband [UNIT…]", "U*", "which to lose from a trapped surplus; with none named, the weakest"),
}
OTHERWISE = "otherwise"
OTHER_SPELLINGS = {"to": "towards", "toward": "towards", "else": OTHERWISE}
HELP = (
    "For example: hold Seoul Pusan, retreat towards 86, otherwise retreat",
    "They answer in your opponent's phases only. The first clause that fits is followed; if none fits, you are asked.",
    *(f"{usage}: {meaning}." for usage, _, meaning in CLAUSES.values()),
    "otherwise retreat, or otherwise hold: put last, this answers every other question too. Task Force Smith is kept "
    "back, nobody advances, and a lead or a zone to leave for is the first that is legal.",
)


@dataclass(frozen=True, slots=True)
class Clause:
    verb: str
    zones: tuple[str, ...] = ()
    towards: str | None = None
    units: tuple[str, ...] = ()
    declines: bool = False


CAUTION = (
    *(Clause(verb) for verb in ("retreat", "lead", "displace", "disband")),
    *(Clause(verb, declines=True) for verb in ("smith", "advance")),
)
"""What ``otherwise`` adds, so that no question is left open."""


@dataclass(frozen=True)
class StandingOrderPolicy:
    referee: Referee
    help: tuple[str, ...] = HELP

    def spell(self, text: str) -> str:
        return self._read(text)[0]

    def answer(self, state: State, text: str) -> str | None:
        decision = self.referee.waiting(state)
        if not isinstance(decision, Decision) or state.phase.seat in (None, decision.seat):
            return None
        choices = self.referee.choices(state)
        for clause in self._read(text)[1]:
            if fitting := [choice for choice in choices if _fits(clause, choice, state)]:
                return self._best(clause, fitting, state, decision).order
        return None

    def _best(self, clause: Clause, choices: Sequence[Choice], state: State, decision: Decision) -> Choice:
        """Ties go to the first, and the rules list the largest advance first."""
        if clause.units:
            return min(choices, key=lambda choice: clause.units.index(choice.pieces[0]))
        if clause.verb == "disband":
            s = self.referee.situation(state)
            return min(choices, key=lambda choice: s.strength(choice.pieces[0]))
        # The default is an HQ's going with its units.
        choices = [choice for choice in choices if choice.order == decision.default] or choices
        return self._nearest(choices, clause.towards) if clause.towards else choices[0]

    def _nearest(self, choices: Sequence[Choice], goal: str) -> Choice:
        neighbours, reached = self.referee.data.neighbours, {goal}
        for _ in neighbours:
            if near := [choice for choice in choices if choice.target in reached]:
                return near[0]
            reached |= {beside for zone in reached for beside in neighbours[zone]}
        return choices[0]

    def _read(self, text: str) -> tuple[str, list[Clause]]:
        """The standard spelling, and the clauses in the order in which they are tried."""
        text = re.sub(r"(?i)\b(north\s+zone|zone\s+nord)\b", "north-zone", text)
        words = [OTHER_SPELLINGS.get(word.casefold(), word) for word in re.findall(r"[^\s,;.]+", text)]
        runs = _runs(words)
        closes = runs[-2:] in ([[OTHERWISE], ["hold"]], [[OTHERWISE], ["retreat"]])
        if closes:
            del runs[-2]
        spellings, clauses = map(list, zip(*map(self._clause, runs), strict=True))
        if closes:
            spellings[-1] = f"{OTHERWISE} {spellings[-1]}"
            clauses += CAUTION
        return ", ".join(spellings), clauses

    def _clause(self, run: Sequence[str]) -> tuple[str, Clause]:
        verb, *words = run
        if verb == OTHERWISE:
            raise Unreadable("'otherwise' begins the last clause.", "End with 'otherwise retreat' or 'otherwise hold'.")
        usage, shape, _ = CLAUSES[verb]
        known = [self._classify(word, usage) for word in words]
        letters = "".join(letter for letter, _ in known)
        if not re.fullmatch(shape, letters):
            raise Unreadable(f"'{' '.join(run)}' is not how that standing order is written.", f"Write: {usage}")
        zones = [word for letter, word in known if letter == "Z"]
        towards = zones.pop() if "t" in letters else None
        units = tuple(word for letter, word in known if letter == "U")
        spelling = " ".join([verb, *(word for _, word in known)])
        return spelling, Clause(verb, tuple(zones), towards, units, declines=letters == "n")

    def _classify(self, word: str, usage: str) -> tuple[str, str]:
        if word.casefold() in KEYWORDS:
            return KEYWORDS[word.casefold()], word.casefold()
        if unit := self.referee.vocabulary.unit(word):
            return "U", unit
        if zone := self.referee.vocabulary.zone(word):
            return "Z", zone
        data = self.referee.data
        names = [*data.units, *(zone.name for zone in data.zones.values()), *CLAUSES, OTHERWISE]
        raise Unreadable(f"'{word}' is no unit or zone.", did_you_mean(word, names) or f"Write: {usage}")


def _runs(words: Sequence[str]) -> list[list[str]]:
    """Each verb begins a clause, so commas are free."""
    runs: list[list[str]] = []
    if not words or words[0].casefold() not in (*CLAUSES, OTHERWISE):
        raise Unreadable(f"A standing order begins with one of: {', '.join(CLAUSES)} or {OTHERWISE}.", f"{HELP[0]}.")
    for word in words:
        if word.casefold() in (*CLAUSES, OTHERWISE):
            runs.append([word.casefold()])
        else:
            runs[-1].append(word)
    return runs


def _fits(clause: Clause, choice: Choice, state: State) -> bool:
    verb, *rest = choice.order.split()
    if verb != clause.verb or clause.declines != (rest == ["none"]):
        return False
    zone = choice.target if verb == "advance" else choice.origin
    if verb == "smith" and state.combat:
        zone = state.combat.target
    return (not clause.zones or zone in clause.zones) and (not clause.units or choice.pieces[0] in clause.units)
