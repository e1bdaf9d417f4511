from dataclasses import replace

import pytest

from domain.tableside import Procedures, TableSideGame, TableState
from domain.tableside.tables import cell
from examples.ferry import FERRY, FerryPresenter, FerryReferee
from tests.domain.tableside.table import Table

CURRENT = {"<= 1": {"Deep": "swept"}, "2-4": {"Deep": "held"}, "+5": {"Deep": "oops"}, "7 or more": {"Deep": "over"}}
procedure = Procedures()


@procedure
def wade(play):
    [face] = play.roll("BLUE", "2", "the current")
    play.rule("2", "current", result=play.look_up("current", str(face), "deep", "BLUE", "2", ["swept", "held"]))
    play.again()


class Wading(FerryReferee):
    procedures = procedure

    def set_up(self, play):
        play.then(wade)


WADING = TableSideGame(replace(FERRY.about, id="wading"), TableState, Wading, FerryPresenter)


@pytest.mark.parametrize(
    ("row", "found"),
    [("-3", "swept"), ("1", "swept"), ("2", "held"), ("4", "held"), ("5", "oops"), ("6", ""), ("7", "over"), ("x", "")],
)
def test_a_heading_may_cover_a_range(row, found):
    assert cell(CURRENT, row, "deep") == found


def test_overlapping_headings_give_nothing():
    table = {"2-4": {"deep": "held"}, "4-6": {"deep": "over"}}
    assert [cell(table, row, "deep") for row in "345"] == ["held", "", "over"]


def test_an_owners_table_is_read_and_cited():
    [ruling] = Table(WADING, data={"tables": {"current": CURRENT}}).play("roll 3").rulings("current")
    assert (ruling.values["result"], list(ruling.sources.values())) == ("held", ["owner"])


def test_a_missing_cell_is_declared_once_and_remembered():
    table = Table(WADING, data={}).play("roll 6")
    assert table.refused("given current row 6 column deep is drowned") == "2"
    table.play("given current row 6 column deep is SWEPT\nroll 6")
    assert [ruling.values["result"] for ruling in table.rulings("current")] == ["swept", "swept"]


def test_a_cell_that_cannot_be_applied_is_asked_for_and_named():
    assert "'oops'" in Table(WADING, data={"tables": {"current": CURRENT}}).play("roll 5").waiting.question
