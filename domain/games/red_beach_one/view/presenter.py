"""How Red Beach One is shown."""

from dataclasses import replace
from functools import cached_property

from domain.events import Fact
from domain.games.red_beach_one.material import Material
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.view.scene import decorate
from domain.games.red_beach_one.view.story import BeachTeller
from domain.games.red_beach_one.view.words import WORDINGS, is_bookkeeping, place_name
from domain.rulings import Ruling
from domain.tableside import TablePresenter, facts
from domain.view.captions import Caption
from domain.view.scene import Scene
from domain.view.workings import Working


class BeachPresenter(TablePresenter[State, Material]):
    wordings = WORDINGS
    teller = BeachTeller

    def caption(self, fact: Fact[State], ruling: Ruling | None) -> Caption:
        rewritten = isinstance(fact, facts.Posted) and fact.was is not None  # It must not read as a fresh loss.
        caption = super().caption(fact, None if rewritten else ruling)
        return replace(caption, quiet=True) if is_bookkeeping(fact, ruling) else caption

    def lay_out(self, ruling: Ruling) -> Working:
        places = {end: place_name(ruling.values[end]) for end in ("origin", "to") if end in ruling.values}
        return super().lay_out(replace(ruling, values={**ruling.values, **places}))

    @cached_property
    def _drawn(self) -> frozenset[str]:
        return frozenset(area.id for area in self.board().areas)

    def decorate(self, state: State, scene: Scene) -> Scene:
        return decorate(state, self.material, self._drawn, scene)
