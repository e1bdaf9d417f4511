"""Carries out a log's commands, and tells each step as a fact."""

from collections import Counter
from collections.abc import Iterable

from domain.table.facts import Acted
from domain.view.captions import Talk
from workers.importers.vassal.log.chat import Chat, Heard
from workers.importers.vassal.log.dice import DiceBox
from workers.importers.vassal.log.maps import Maps
from workers.importers.vassal.log.players import OBSERVER, Players
from workers.importers.vassal.log.position import Piece, Position
from workers.importers.vassal.log.properties import MODULE, Globals
from workers.importers.vassal.log.text import Fields, NotUnderstood, plain
from workers.importers.vassal.log.turns import Turns
from workers.importers.vassal.log.view import View, may_stack
from workers.importers.vassal.module import Module
from workers.importers.vassal.splitting import split

_NO_EFFECT = {
    *("ALERT", "AUDIO", "begin_save", "CHECK", "CLOCK", "CLOCKCONTROL", "end_save", "EXT", "FLARE", "LOCKSPOTAB"),
    *("PYREMOVE", "SETUP_STACK", "SGKC", "UNMASK"),
}
"""VASSAL's own commands that change nothing that a replay shows."""
_RESULT = "_result"
_BOARDS = "BoardPicker"


class Game:
    def __init__(self, module: Module, reveal: bool) -> None:
        self.players = Players()
        self.skipped: Counter[str] = Counter()
        self._reveal = reveal
        self._maps = Maps(module, self.players)
        self._position = Position(self._maps.name, self._may_stack)
        self._shared = Globals(module.definition.properties, self._maps, self._position.decks)
        self._dice = DiceBox(module.definition)
        self._chat = Chat(self._dice, self.players)
        self._turns = Turns(module.definition.trackers, self._shared)
        self.view = View(self._position, self._shared, self.players, module.image, reveal)
        self._heard = Heard()
        self._turn, self._phase, self._turned = "", "", False
        self._sides: dict[str, str] = {}
        if not reveal:  # A module may show a piece differently to each side.
            for name in ("PlayerSide", "playerSide"):
                self._shared.put(name, OBSERVER)

    def step(self, commands: Iterable[str]) -> Acted:
        self._heard, self._turned = Heard(), False
        for command in commands:
            try:
                self._obey(command)
            except NotUnderstood as fault:
                self.skipped[str(fault)] += 1
        told = self._chat.tell(self._heard)
        before = self._turn, self._phase
        if self._turned:
            self._turn, self._phase = self._turns.turn_and_phase()
        sides = {name: side for name, side in self.players.sides.items() if self._sides.get(name) != side}
        self._sides |= sides
        return Acted(
            change=self.view.catch_up(),
            turn=None if self._turn == before[0] else self._turn,
            phase=None if self._phase == before[1] else self._phase,
            tracks=self.view.changed_tracks(),
            sides=sides,
            player=told.player,
            talk=tuple(told.talk),
            rolls=tuple(told.rolls),
            undo=told.undo,
            undone_rolls=tuple(told.undone_rolls),
        )

    def _obey(self, command: str) -> None:
        if command.startswith(("+/", "-/", "D/", "M/")):
            self._on_piece(Fields(split(command, "/")))
        elif command.startswith("CHAT"):
            self._heard.lines.append(command.removeprefix("CHAT"))
        else:
            keyword, _, rest = command.partition("\t")
            self._on_component(keyword, rest, Fields(split(rest, "\t")))

    def _on_piece(self, fields: Fields) -> None:
        position = self._position
        match fields:
            case ("+", identity, piece_type, state, *_):
                position.add(identity, piece_type, state)
            case ("-", identity, *_):
                position.remove(identity)
            case ("D", identity, new, *old):
                position.change(identity, new, old[0] if old else None)
            case ("M", identity, map_name, x, y, under, *_):
                password = fields.text(10)
                self._heard.mover = self.players.moved(password) or self._heard.mover
                position.move(identity, position.point((map_name, x, y)), under, password)
            case _:
                raise NotUnderstood("commands that are cut short")

    def _on_component(self, keyword: str, rest: str, fields: Fields) -> None:
        heard = self._heard
        match keyword:
            case "PLAYER":
                self.players.join(fields.text(0), fields.text(1), fields.text(2))
                heard.mover = self.players.name_of(fields.text(0))
            case "UNDO":
                heard.undo = True
            case "MutableProperty":
                name, value = fields.text(0), fields.text(2)
                self._shared.put(name, value, fields.text(3) or MODULE)
                if name.endswith(_RESULT):
                    heard.results.append((name.removesuffix(_RESULT), value))
            case "GlobalProperty":
                parts = Fields(split(rest, ";"))
                self._shared.put(parts.text(1), parts.text(2), parts.text(3) or MODULE)
            case "SHOW_RESULTS":
                heard.special.append(self._dice.special(fields.text(0), fields[1:]))
            case "NOTES" | "PNOTES":
                self._note("Scenario notes" if keyword == "NOTES" else "Public notes", rest)
            case "PNOTE":
                if self._reveal:
                    self._note(f"Private notes of {self.players.name_of(fields.text(0)) or 'a player'}", fields.text(1))
            case "SNOTE":
                if self._reveal or fields.text(2) == "false":
                    self._note(f"Delayed note “{fields.text(0)}”", fields.text(3))
            case _ if keyword.endswith(_BOARDS):
                name = self._maps.name(keyword.removesuffix(_BOARDS))
                self._maps.choose_boards(name, fields)
                self._position.touch_map(name)
            case _ if keyword.startswith("TURN"):
                self._turns.advance(keyword.removeprefix("TURN"), fields.text(0))
                self._turned = True
            case _ if keyword not in _NO_EFFECT:
                raise NotUnderstood("commands that belong to a module's own code, or are not known")

    def _note(self, title: str, text: str) -> None:
        if words := plain("\n".join(split(text, "|"))):
            self._heard.notes.append(Talk(f"{plain(title)}: {words}"))

    def _may_stack(self, moving: Piece, resting: Piece, mover: str) -> bool:
        return may_stack(moving, resting, mover, self._shared)
