"""The record that the dispute page builds, and the form that it is built from."""

from dataclasses import replace

import pytest

from domain.errors import UnusableInput
from workers.engine.new_game import set_up
from workers.importers.drafting import Draft, Verdict, drafted

ATTACK = Draft(
    "coree1950",
    ["turn O1", "phase SU combat", "54: NK-27", "59: US-2", "63: US-HQ-IX"],
    ["SU attack 59 54"],
    claims={"NO": "too far", "SU": "they touch"},
    verdict=Verdict("rewind", "see the map"),
)


def test_the_claims_and_the_verdict_become_lines_about_the_last_order():
    made = drafted(ATTACK)
    assert made["record"].splitlines()[-3:] == [
        "NO challenge 3 because too far",
        "SU answer 1 because they touch",
        "umpire rewind before 3 for 1 because see the map",
    ]
    assert made["claims"] == {}
    assert [one["line"] for one in made["awaited"]["choices"]] == [f"roll {face}" for face in range(1, 7)]


def test_after_an_illegal_order_they_are_given_apart():
    made = drafted(replace(ATTACK, play=["SU attack 59 1"]))
    assert made["error"]["illegal_order"]
    assert made["record"].endswith("SU attack 59 1\n")
    assert made["claims"] == {**ATTACK.claims, "The umpire": "The order is taken back. see the map"}


def test_an_impossible_position_is_a_fault_and_no_matter_for_a_ruling():
    made = drafted(replace(ATTACK, position=["turn O1", "phase SU combat", "54: NK-27, US-2"]))
    assert "both sides" in made["error"]["message"]
    assert not made["error"]["illegal_order"]


def test_a_claim_needs_a_seat_of_the_game():
    with pytest.raises(UnusableInput, match="no seat 'umpire'"):
        drafted(replace(ATTACK, claims={"umpire": "stand"}))


def test_the_game_reads_the_notation_that_its_form_offers():
    form = set_up("coree1950").presenter.position_form()
    lines = [pick.options[1][0].format(area=59) for pick in (*form.settings, *form.rarer_settings, *form.area)]
    marks = " ".join(pick.options[-1][0] for pick in form.pieces["US-2"].picks)
    assert drafted(Draft("coree1950", [*lines, f"59: US-2 {marks} 5-2"]))["error"] is None
