"""A game's own words: what its codes stand for, what its rules are called, and how its results are told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.prose import capitalised, listed
from domain.view.board import Side
from domain.view.scene import Result

_COMMON_RULES = {
    "sequence": "the sequence of play",
    "notation": "the notation for orders",
    "table": "the rules of the table",
    "dice": "the rules for dice",
    "dispute": "the rules for disputes",
    "standing": "the rules for standing orders",
    "fork": "the rules for forks",
}
_COMMON_ENDINGS = {
    "resignation": "{loser} resigned, so {winner} won.",
    "silence": "{winner} won, as {loser} fell silent.",
    "award": "The game was awarded to {winner}.",
    "agreed result": "{winner} won, by agreement.",
}
_WITH_NO_WINNER = {
    "resignation": "The only player resigned.",
    "abandoned": "The game was abandoned, with no winner.",
    "agreed draw": "The players agreed to a draw.",
    "draw": "The game was drawn.",
    "tie": "The game was drawn.",
}


def is_numbered(rule: str) -> bool:
    """Whether a rule's id is a number of the kind that rulebooks print, and not a name of our own."""
    return rule[:1].isdigit()


def numbered(rule: str) -> str:
    """Like `` (8.1)``, for where no glossary is at hand. A rule with no number gives nothing."""
    return f" ({rule})" if is_numbered(rule) else ""


@dataclass(frozen=True, slots=True)
class Glossary:
    """What pages and reports need in order to speak of a game that they do not know."""

    sides: Sequence[Side] = ()
    codes: Mapping[str, str] = field(default_factory=dict)
    """What each abbreviation stands for, such as ``OP``."""
    rule_names: Mapping[str, str] = field(default_factory=dict)
    """By its id, what to call a rule that the rulebook does not print under that id, such as ``the set-up``."""
    endings: Mapping[str, str] = field(default_factory=dict)
    """By a result's kind, its sentence, which may hold ``{winner}`` and ``{loser}``."""

    @property
    def citations(self) -> dict[str, str]:
        """The name of each rule that is not cited by its id."""
        return {**_COMMON_RULES, **self.rule_names}

    def cite(self, rule: str) -> str:
        """A rule as it is named in the middle of a sentence: ``rule 8.1``, or ``the sequence of play``."""
        return self.citations.get(rule) or (f"rule {rule}" if is_numbered(rule) else "the rules")

    def cite_all(self, rules: Sequence[str]) -> str:
        """Like ``rules 7.1 and 8.5``."""
        distinct = list(dict.fromkeys(rules))
        if len(distinct) > 1 and all(self.label(rule) == rule for rule in distinct):
            return f"rules {listed(distinct)}"
        return listed(dict.fromkeys(map(self.cite, distinct)))

    def label(self, rule: str) -> str:
        """A rule as a column of a table gives it: its bare number, or else its name."""
        return self.citations.get(rule, rule if is_numbered(rule) else "")

    def outcome(self, result: Result) -> str:
        """A result as a sentence. It is in the past tense, which suits a side's name whether singular or plural."""
        common = _COMMON_ENDINGS if result.winner else _WITH_NO_WINNER
        otherwise = "{winner} won: {kind}." if result.winner else "The game ended with no winner: {kind}."
        sentence = self.endings.get(result.kind) or common.get(result.kind, otherwise)
        names = {side.seat: _in_a_sentence(side.name) for side in self.sides}
        winner = names.pop(result.winner or "", result.winner)
        words = sentence.format(winner=winner, loser=listed(names.values()) or "the other side", kind=result.kind)
        return capitalised(words)

    def side(self, seat: str) -> str:
        """A side's name, for the middle of a sentence."""
        return next((_in_a_sentence(side.name) for side in self.sides if side.seat == seat), seat)


def _in_a_sentence(name: str) -> str:
    return f"the {name[4:]}" if name.startswith("The ") else name
