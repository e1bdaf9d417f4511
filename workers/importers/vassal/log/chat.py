"""What is said and rolled in each step, and what an undo takes back."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from domain.view.captions import Dice, Talk
from workers.importers.vassal.log.dice import DiceBox
from workers.importers.vassal.log.players import Players
from workers.importers.vassal.log.text import plain, unescaped

_TYPED = re.compile(r"(?:<|&lt;)(.{0,100}?)(?:>|&gt;) - ?(.*)", re.DOTALL)
_UNDONE = re.compile(r"\* ?([^:：*<>]{1,30})[:：] ?(.*)", re.DOTALL)
"""The word before the colon is in the player's own language."""
_ORNAMENT = re.compile(r"^[*-](?: \*)? ?[!?~`|]?(?!\*)|(?<= )\*$")


@dataclass
class Heard:
    """The commands of one step that do not touch a piece."""

    lines: list[str] = field(default_factory=list)
    notes: list[Talk] = field(default_factory=list)
    special: list[Dice] = field(default_factory=list)
    results: list[tuple[str, str]] = field(default_factory=list)
    """Each button that had its last result set, with the result."""
    mover: str = ""
    undo: bool = False


@dataclass
class Told:
    player: str
    undo: bool
    talk: list[Talk] = field(default_factory=list)
    rolls: list[Dice] = field(default_factory=list)
    undone_rolls: list[Dice] = field(default_factory=list)


class Chat:
    def __init__(self, dice: DiceBox, players: Players) -> None:
        self._dice, self._players = dice, players
        self._said: defaultdict[str, list[Dice | None]] = defaultdict(list)
        """For each line, the roll that it reported each time that it was said and not taken back."""
        self._unreported: defaultdict[str, list[Dice]] = defaultdict(list)
        """The rolls that stand and had no line, by button."""

    def tell(self, heard: Heard) -> Told:
        told = Told(heard.mover, heard.undo)
        special, reported = list(heard.special), []
        for line in heard.lines:
            if not self._takes_back(line, told):
                dice = self._hear(line, special, heard, told)
                self._said[line.strip()].append(dice)
                reported += [dice] if dice else []
        named = {dice.name for dice in (*reported, *special, *told.undone_rolls)}
        silent = [(name, result) for name, result in heard.results if name not in named]
        if told.undo:
            told.undone_rolls += [self._unreported[name].pop() for name, _ in silent if self._unreported[name]]
        else:
            unreported = [*special, *filter(None, (self._dice.from_result(*result) for result in silent))]
            for dice in unreported:
                reported.append(replace(dice, player=told.player))
                self._unreported[dice.name].append(reported[-1])
            told.rolls = reported
        told.talk += heard.notes
        return told

    def _takes_back(self, line: str, told: Told) -> bool:
        """An undo repeats an earlier line after one word, so it is known in any language."""
        undone = _UNDONE.match(line)
        if not undone:
            return False
        earlier = self._said.get(undone[2].strip())
        if not (earlier or told.undo or undone[1] == "UNDO"):
            return False
        told.undo = True
        if earlier and (dice := earlier.pop()):
            told.undone_rolls.append(dice)
        elif text := _report(undone[2]):
            told.talk.append(Talk(f"Undone: {text}"))
        return True

    def _hear(self, line: str, special: list[Dice], heard: Heard, told: Told) -> Dice | None:
        if typed := _TYPED.match(line):
            player = self._speaker(unescaped(typed[1]), told)
            if text := plain(typed[2]):
                told.talk.append(Talk(text, player, self._dice.imitated_by(text)))
            return None
        dice = None
        if report := self._dice.report(line):
            dice = report.dice or self._result_of(report.name, special, heard)
        if report and dice:
            dice = replace(dice, player=self._speaker(report.player, told) or told.player)
        if (not (report and dice) or report.says_more) and (text := _report(line)):
            told.talk.append(Talk(text))
        return dice

    def _result_of(self, name: str, special: list[Dice], heard: Heard) -> Dice | None:
        """The roll behind a report that does not give its own result."""
        for dice in special:
            if dice.name == name:
                special.remove(dice)
                return dice
        return self._dice.from_result(name, dict(heard.results).get(name, ""))

    def _speaker(self, label: str, told: Told) -> str:
        if player := self._players.called(label):
            self._players.sides.setdefault(player, "")
        told.player = told.player or player
        return player


def _report(line: str) -> str:
    """A program's line without the stars around it, or the mark that chooses its colour."""
    return plain(_ORNAMENT.sub("", line.strip()))
