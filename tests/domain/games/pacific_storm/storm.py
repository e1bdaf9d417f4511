"""A game of Pacific Storm, brought quickly to the moment that a test is about."""

from copy import copy, deepcopy
from dataclasses import replace
from functools import cache

from config.games import load_data
from domain.games.pacific_storm import PACIFIC_STORM
from domain.waiting import Decision, Draw
from tests.domain.tableside.table import Table


@cache
def _bundled():
    return load_data("pacific-storm")


class Storm(Table):
    def __init__(self, **settings):
        super().__init__(PACIFIC_STORM, **({} if "files" in settings else {"data": _bundled()}), **settings)

    def opened(self, prc="c4i spec-ops", us="asat rods"):
        """At China's first Op."""
        for hand in (prc, us):
            self.play("\n".join(["ready", *(f"draw {chit}" for chit in hand.split())]))
        return self

    def put(self, area, units):
        """By consent, so that no limit applies."""
        return self.play("\n".join(f"correct move {unit} to {area}" for unit in units.split()))

    def until(self, phase, turn=0):
        """Do nothing, and roll no event, until that step begins."""
        while not self.result and (self.state.phase != phase or self.state.round < turn):
            self.idle()
        return self

    def idle(self):
        if isinstance(self.waiting, Draw):
            return self.play(f"draw {self.waiting.among[0]}")
        if not isinstance(self.waiting, Decision):
            return self.play("roll 6")
        return self.play("op 12" if self.waiting.rule == "sequence" else self.waiting.default or "done")

    def next(self, seat):
        """On to the seat's next action step."""
        return self.until(f"{seat} event").until(f"{seat} action")

    def event(self, roll):
        """The US side rolls it, at its next chance."""
        return self.until("US event").play(f"roll 1\nroll {roll.replace('-', ' ')}")

    def at(self, units):
        return " ".join(self.state.at[unit] for unit in units.split())

    @property
    def points(self):
        return self.match.summary().tracks["vp PRC"]

    @property
    def result(self):
        return self.state.result and (self.state.result.winner, self.state.result.kind)

    @property
    def scenario(self):
        return self.match.rules.material

    @property
    def orders(self):
        return [choice.order for choice in self.match.choices(self.waiting.seat)]


def _played_once(begin):
    """Most tests start from the same few positions, so each takes a copy."""
    standard = cache(begin)

    def table(**settings):
        if settings:
            return begin(**settings)
        twin, match = copy(standard()), standard().match
        twin.match = replace(match, state=match.state.copy(), seating=deepcopy(match.seating))
        twin.events = list(twin.events)
        return twin

    return table


@_played_once
def opening(**settings):
    return Storm(**settings).opened()


@_played_once
def us_action(**settings):
    return opening(**settings).next("US")


@_played_once
def prc_action(**settings):
    """China's second."""
    return opening(**settings).next("PRC")
