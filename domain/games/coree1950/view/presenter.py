"""How Corée 1950 is shown."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from domain.assumptions import TwoLookups
from domain.events import Fact
from domain.game import Setup
from domain.games.coree1950.data import Data
from domain.games.coree1950.position.values import data_in_force
from domain.games.coree1950.readings import READINGS
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import State
from domain.games.coree1950.view.board import board
from domain.games.coree1950.view.causes import shift_causes
from domain.games.coree1950.view.position_form import position_form
from domain.games.coree1950.view.scene import Scenes
from domain.games.coree1950.view.stated import lookups
from domain.games.coree1950.view.story import story
from domain.games.coree1950.view.words import caption
from domain.games.coree1950.view.working import tables, working
from domain.owners_map import kit_of, shown_on
from domain.rulings import Ruling
from domain.view.board import Board
from domain.view.captions import Caption
from domain.view.position_form import PositionForm
from domain.view.scene import Scene
from domain.view.story import Happening, Item
from domain.view.workings import Working


class CoreePresenter:
    def __init__(self, setup: Setup) -> None:
        self._data = Data(data_in_force(setup))
        self._kit = kit_of(setup.data)
        self._readings = setup.in_force(READINGS)
        self._scenario = setup.scenario if setup.position is None else None
        self._scenes = Scenes()

    @cached_property
    def _board(self) -> Board:
        return shown_on(replace(board(self._data), tables=tables(self._data)), self._kit)

    def board(self) -> Board:
        return self._board

    def scene(self, state: State) -> Scene:
        return self._scenes.of(Situation(self._data, self._readings, self._scenario, state))

    def caption(self, fact: Fact[State], ruling: Ruling | None) -> Caption:
        return caption(self._data, fact, ruling)

    def story(self, happenings: Sequence[Happening], state: State) -> Iterable[Item]:
        return story(self._data, happenings)

    def working(self, ruling: Ruling) -> Working:
        return working(self._data, ruling)

    def lookups(self, ruling: Ruling) -> TwoLookups | None:
        return lookups(self._data, ruling)

    def shift_causes(self, state: State, ruling: Ruling) -> list[str]:
        return shift_causes(self._data, state, ruling)

    def position_form(self) -> PositionForm:
        return position_form(self._data)
