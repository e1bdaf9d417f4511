"""The fields that pages and reports read in place of wording, and that none of them reaches a stored format."""

from dataclasses import asdict

import pytest

from domain.games import GAMES
from domain.options import Option, OptionError, chosen
from domain.rulings import Input, Modifier, Ruling
from domain.view.scene import Result, SeatTrack
from domain.waiting import Parameter
from examples.ferry import FERRY
from tests.domain.tableside.table import Table
from workers.engine.new_game import set_up


def test_only_coree_is_refereed_whole():
    assert [name for name, game in GAMES.items() if not game.about.has.table_side] == ["coree1950", "open-table"]


def test_coree_names_its_turn_tracks_zones_and_strengths():
    match = set_up("coree1950")
    scene, areas = match.scene(), {area.id: area for area in match.presenter.board().areas}
    assert scene.summary.turn_label == f"turn {scene.summary.turn}"
    assert scene.summary.seat_tracks["vp NO"] == SeatTrack("vp", "NO")
    assert scene.summary.tracks.keys() - scene.summary.seat_tracks.keys() == {"initiative"}
    assert scene.score == "Victory points"
    assert areas["54"].label == f"{areas['54'].name} (54)"
    assert not any(area.number for area in areas.values() if area.off_map)
    for piece in scene.summary.pieces.values():
        assert str(piece.strength) == (piece.face.partition("-")[0] or "0")


def test_a_shift_for_isolation_names_the_mark():
    shifts = [Modifier("8.1 F", "attacker isolated", -1, ["NK-3"]), Modifier("8.1 E", "fatigue", -1, ["NK-3"])]
    working = set_up("coree1950").presenter.working(Ruling("8.1", "shifts", modifiers=shifts))
    assert working.causes == {"attacker isolated": "isolated"}


def test_a_plain_hex_is_called_by_its_number():
    assert "0101" in [area.label for area in set_up("red-beach-one").presenter.board().areas]


def test_pacific_storms_set_up_sheets_are_rosters():
    rosters = [sheet.title for sheet in set_up("pacific-storm").scene().sheets if sheet.role == "roster"]
    assert rosters == ["Set-up: China and its allies", "Set-up: the US, its allies and the neutrals"]


def test_a_choice_names_the_prompt_that_it_fills():
    match = set_up("pacific-storm")
    asked = match.waiting()
    choices = match.choices(asked.seat)
    assert choices
    assert {choice.form for choice in choices} <= {prompt.form for prompt in asked.prompts}
    assert all(choice.form.startswith(choice.verb) for choice in choices)


def test_a_table_side_ruling_leads_to_the_fact_that_it_rests_on():
    table = Table(FERRY, data={})
    table.play("gather 2\ncross\nroll 1")
    match = table.match
    captions = [match.caption(event.fact, event.ruling) for event in table.events]
    crossing = next(event.ruling for event in table.events if event.ruling and event.ruling.kind == "crossing")
    assert [(one.declaration, one.anchor) for one in captions if one.declaration] == [(1, "fact-1")]
    assert match.presenter.working(crossing).anchors == {crossing.inputs[0].name: "fact-1"}
    assert match.summary().turn_label == "turn 2"
    assert match.summary().seat_tracks == {"Boats BLUE": SeatTrack("Boats", "BLUE")}


def test_a_fault_in_the_options_names_them_by_id_and_by_title():
    options = [Option("ice", "4", "Thin ice", "", requires={"winter": "Ice melts."}), Option("winter", "5", "Cold", "")]
    with pytest.raises(OptionError, match="'ice' needs 'winter'") as raised:
        chosen("Ferry", options, {"ice": "on"})
    assert raised.value.options == ["ice", "winter"]
    assert raised.value.titled.startswith("The option “Thin ice” needs “Cold” (4).")


@pytest.mark.parametrize(
    ("value", "names"),
    [
        (Parameter("", "", "text"), "name label kind least most choices likely"),
        (Input("", 0, ""), "name value rule pieces areas"),
        (Modifier("", "", 0), "rule reason by pieces areas"),
        (Result(None, ""), "winner kind"),
    ],
)
def test_what_is_stored_or_published_keeps_its_released_fields(value, names):
    assert list(asdict(value)) == names.split()
