"""A table-side game, put together from its parts."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Generic

from domain.events import FactTypes, facts_among
from domain.game import About, Setup
from domain.tableside import asides
from domain.tableside.facts import FACTS
from domain.tableside.play import S
from domain.tableside.referee import Referee
from domain.tableside.view.presenter import TablePresenter
from domain.tableside.view.scene import summary
from domain.view.scene import Summary


class TableSideGame(Generic[S]):
    """The ``Game`` made of an ``About``, a state, a referee and a presenter."""

    def __init__(
        self,
        about: About,
        state_type: type[S],
        referee: type[Referee[S, Any]],
        presenter: type[TablePresenter[S, Any]],
        own_facts: Iterable[object] = (),
    ) -> None:
        """``own_facts`` are the members of the modules that hold the game's own facts, if it has any."""
        self.about = replace(about, verbs={**asides.VERBS, **about.verbs}, has=replace(about.has, table_side=True))
        self.state_type = state_type
        self.facts: FactTypes = {**FACTS, **facts_among(own_facts)}
        self._referee = referee
        self._presenter = presenter

    def summary(self, state: S) -> Summary:
        return summary(state, self.about.seats)

    def rules(self, setup: Setup) -> Referee[S, Any]:
        return self._referee(self.about, self.state_type, setup)

    def presenter(self, setup: Setup) -> TablePresenter[S, Any]:
        referee = self.rules(setup)
        return self._presenter(self.about, referee.setup, referee.material, referee.board())
