"""Recognises rolls in the reports of a module's dice buttons, of VASSAL's usual button and of VASL's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.view.captions import Dice
from workers.importers.vassal.log.expressions import is_expression
from workers.importers.vassal.log.text import NotUnderstood, one_line, unescaped, whole
from workers.importers.vassal.module.definitions import Definition, DiceButton, SpecialDice

LONGEST_REPORT = 1000
MOST_SIDES = 1000
_NUMBER = r"-?[0-9]{1,9}"
_RESULT = rf"{_NUMBER}(?:, ?{_NUMBER})*+"
_USUAL = re.compile(rf"\*\*\* (?P<name>[^*=]+) = (?P<result>{_RESULT}) \*\*\*(?: *<(?P<player>[^>]*)>)?")
_VASL = re.compile(r"\*\*\* \((?P<name>[^()]*(?:DR|dr))\) (?P<result>[1-6](?:,[1-6])?) \*\*\* *<(?P<player>[^>]*)>")
_NOTATION = re.compile(r"([1-9][0-9]?)?d([1-9][0-9]{0,2})", re.IGNORECASE)
_SETTINGS = ("ndice", "nsides", "plus", "addtototal")


class Report(NamedTuple):
    """A line of chat in the form of a roll."""

    name: str
    player: str
    """As the chat calls them."""
    dice: Dice | None
    """With no player yet. None if the line does not give the result, which another command then does."""
    says_more: bool
    """Whether the line goes on past the report."""


class DiceBox:
    """The dice of one module."""

    def __init__(self, module: Definition) -> None:
        self._buttons = {button.name: button for button in module.dice}
        self._special = {button.name: button for button in module.special_dice}
        buttons: list[DiceButton | SpecialDice] = [*module.dice, *module.special_dice]
        self._patterns = [(each, pattern) for each in buttons if (pattern := _pattern(each.name, each.report_format))]

    def report(self, line: str) -> Report | None:
        """The roll that a line reports. It must begin the line, where a player cannot type."""
        line = unescaped(line[:LONGEST_REPORT]).strip()
        reports = (
            Report(name, found.groupdict().get("player") or "", dice, bool(line[found.end() :].strip()))
            for name, found, dice in self._readings(line)
        )
        # Buttons may share a format that does not name them. One that could have rolled the result is the likelier.
        return min(reports, key=lambda report: not (report.dice and report.dice.sides), default=None)

    def imitated_by(self, talk: str) -> bool:
        talk = talk[:LONGEST_REPORT]
        patterns = [pattern for _, pattern in self._patterns if "result" in pattern.groupindex]
        return any(pattern.search(talk) for pattern in (*patterns, _USUAL, _VASL))

    def from_result(self, name: str, result: str) -> Dice | None:
        """A roll that is known only by the property in which its button keeps the last result."""
        button = self._buttons.get(name)
        return _rolled(button, result, {}) if button and re.fullmatch(_RESULT, result) else None

    def special(self, name: str, indexes: Sequence[str]) -> Dice:
        """A roll of dice with faces of their own, numbered by their text if that is 1 upward, or else in order."""
        dice = self._special[name].dice if name in self._special else ()
        faces, shown = [], []
        for die, text in zip(dice, indexes, strict=False):
            if (index := whole(text)) is None or not 0 <= index < len(die):
                break
            labels = [one_line(face.text) or str(face.value) for face in die]
            numbered = set(labels) == {str(number + 1) for number in range(len(die))}
            faces.append(int(labels[index]) if numbered else index + 1)
            shown.append(labels[index])
        if not dice or len(faces) < len(dice):
            raise NotUnderstood("rolls of special dice that the module lacks")
        sides = len(dice[0]) if len({len(die) for die in dice}) == 1 else 0
        return Dice("", name, len(faces), sides, tuple(faces), sum(faces), ", ".join(shown))

    def _readings(self, line: str) -> Iterator[tuple[str, re.Match[str], Dice | None]]:
        own = [(button, found) for button, pattern in self._patterns if (found := pattern.match(line))]
        for button, found in own:
            parts = found.groupdict()
            if isinstance(button, DiceButton) and "result" in parts:
                yield button.name, found, _rolled(button, parts["result"], parts)
            else:
                yield button.name, found, None
        if own:
            return
        if vasl := _VASL.match(line):
            yield vasl["name"], vasl, _rolled(DiceButton(vasl["name"]), vasl["result"], {})
        elif usual := _USUAL.match(line):
            yield usual["name"], usual, _rolled(_guessed(usual["name"], usual["result"]), usual["result"], {})


def _guessed(name: str, result: str) -> DiceButton:
    """A button that the module lacks, of which only a name such as ``2d6`` tells anything."""
    if notation := _NOTATION.fullmatch(name):
        count = int(notation[1] or 1)
        return DiceButton(name, count=count, sides=int(notation[2]), report_total=count > 1 and "," not in result)
    return DiceButton(name, sides=0)


def _rolled(button: DiceButton, result: str, reported: Mapping[str, str]) -> Dice:
    """The dice behind a result. Their sides are unknown if a player chose them unseen, or kept only some of them."""
    defaults = (button.count, button.sides, button.plus, button.add_to_total)
    count, sides, plus, added = (int(reported.get(*setting)) for setting in zip(_SETTINGS, defaults, strict=True))
    values = [int(value) for value in result.split(",")]
    if button.report_total and len(values) == 1:
        count = button.keeps or count
        total = values[0] - added - plus * count
        faces = [total] if count == 1 else []
    else:
        faces = [value - plus for value in values]
        count, total = len(faces), sum(faces)
    unseen = button.prompts and ("nsides" not in reported or (button.report_total and "ndice" not in reported))
    possible = 0 < count <= total <= count * sides and all(1 <= face <= sides for face in faces)
    known = possible and sides <= MOST_SIDES and not unseen and not button.keeps
    return Dice("", button.name, count, sides if known else 0, tuple(faces), total, result)


def _pattern(name: str, report_format: str) -> re.Pattern[str] | None:
    """What a button's reports look like. Each blank takes the least that it can, for good, so matching stays quick."""
    text = unescaped(report_format[:LONGEST_REPORT]).strip()
    if not text or is_expression(text):
        return None
    text = re.sub(r"\$name\$", lambda _: name, text)
    first, *rest = re.split(r"\$([^$]+)\$", text)
    pattern = r"\*\s*+" + _literal(first)
    for index in range(0, len(rest), 2):
        blank, after = rest[index].lower(), _literal(rest[index + 1])
        group = "player" if blank in ("playername", "playerid") else blank
        anything = ".*?" if after or index < len(rest) - 2 else ".*"
        takes = _RESULT if group == "result" else _NUMBER if group in _SETTINGS else anything
        named = group in ("player", "result", *_SETTINGS) and f"(?P<{group}>" not in pattern
        pattern += f"(?>({f'?P<{group}>' if named else '?:'}{takes}){after})"
    return re.compile(pattern)


def _literal(text: str) -> str:
    return r"\s*+".join(re.escape(word) for word in re.split(r"\s+", text)) if text.strip() else r"\s++" if text else ""
