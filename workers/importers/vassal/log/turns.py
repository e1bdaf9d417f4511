"""Reads turn trackers as a turn and a phase."""

from contextlib import suppress

from workers.importers.vassal.log.expressions import formatted
from workers.importers.vassal.log.properties import Globals
from workers.importers.vassal.log.text import Fields, NotUnderstood, one_line
from workers.importers.vassal.module.definitions import TurnLevel, TurnTracker
from workers.importers.vassal.splitting import split

_FIRST_CHILD = 4
"""The field of a level's state at which its children's states begin."""


class Turns:
    def __init__(self, trackers: tuple[TurnTracker, ...], shared: Globals) -> None:
        self._trackers, self._shared = trackers, shared
        self._values: dict[str, list[tuple[TurnLevel, str]]] = {}

    def advance(self, identity: str, state: str) -> None:
        tracker = next((each for each in self._trackers if identity in (each.id, each.name)), None)
        if tracker is None:
            raise NotUnderstood("changes to a turn tracker that the module lacks")
        fields = Fields(split(state, "|"))
        levels, active, states = tracker.levels, fields.number(0), fields[1:]
        values = self._values[tracker.id] = []
        while 0 <= active < min(len(levels), len(states)):
            level, fields = levels[active], Fields(split(states[active], ";"))
            number = fields.number(0)
            value = str(number) if level.names is None else Fields(level.names).text(abs(number))
            values.append((level, value))
            if level.property:
                self._shared.put(level.property, value)
            levels, active, states = level.levels, fields.number(1), fields[_FIRST_CHILD:]

    def turn_and_phase(self) -> tuple[str, str]:
        """The first tracker gives the turn. The last of its several levels, and other trackers, give the phase."""
        turn, phases = "", []
        for tracker in self._trackers:
            values = self._values.get(tracker.id, ())
            texts = [self._text(level.turn_format, value=value) or value for level, value in values]
            if len(texts) == 1:
                texts = [self._text(tracker.turn_format, level1=texts[0]) or texts[0]]
            if texts and not turn:
                turn, texts = " ".join(texts[:-1] or texts), texts[1:][-1:]
            phases += texts
        return turn, ", ".join(phases)

    def _text(self, template: str, **given: str) -> str:
        with suppress(NotUnderstood):
            return one_line(formatted(template, lambda name: given.get(name) or self._shared.get(name)))
        return ""
