import pytest

from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import allows, limits, play, refused


@allows("2.1")
@pytest.mark.parametrize(
    ("defender", "strength", "quality"),
    [("NK-1", 11, 4), ("NK-1 reduced", 6, 3), ("CH-38", 24, 4), ("CH-38 reduced", 16, 3), ("CH-38 cadre", 8, 3)],
)
def test_a_unit_fights_with_the_figures_of_its_face(defender, strength, quality):
    game = play(position("O1", "SU combat", "59: US-1Mar", f"54: {defender}"), orders("SU attack 59 54", "roll 1"))
    assert (game.combat.values["defence"], game.shifts["quality"]) == (strength, 5 - quality)


def after_a_loss(unit, face):
    """An infiltration with no cover brings a quality test, and a 6 fails it."""
    return play(position("O1", "NO tactical", f"54: {unit} {face}", "59: SK-6"), f"NO move {unit} 58\nroll 6")


@allows("2.1")
@pytest.mark.parametrize(("face", "next_face"), [("", "reduced"), ("reduced", "cadre")])
def test_a_chinese_corps_is_reduced_and_then_becomes_a_cadre(face, next_face):
    assert after_a_loss("CH-38", face).marks("CH-38") == [next_face, "fatigued"]


@limits("2.1")
@pytest.mark.parametrize(("unit", "face"), [("CH-38", "cadre"), ("NK-1", "reduced")])
def test_a_loss_on_the_last_face_eliminates(unit, face):
    assert after_a_loss(unit, face).at(unit) == "eliminated"


@allows("2.1")
@pytest.mark.parametrize(("unit", "armour"), [("UN-8/CW", 1), ("UN-TU", 0)])
def test_only_a_unit_with_the_armour_bonus_gives_it(unit, armour):
    game = play(position("O1", "SU combat", f"59: US-2, {unit}", "54: NK-2"), orders("SU attack 59 54", "roll 1"))
    assert game.shifts.get("armour", 0) == armour


@allows("2.2")
@pytest.mark.parametrize(("lost", "returned"), [("NK-HQ-I", "NK-HQ-IV"), ("NK-HQ-III", "NK-HQ-V")])
def test_two_nk_hqs_return_under_a_second_name(lost, returned):
    game = play(position("O1", "NO reinforcement", f"eliminated: {lost}"), f"NO rebuild {lost} 28")
    assert {name: piece.at for name, piece in game.summary.pieces.items()} == {returned: "28"}


@limits("2.2")
@pytest.mark.parametrize("hq", ["NK-HQ-II", "NK-HQ-IV", "NK-HQ-V"])
def test_any_other_hq_returns_as_itself(hq):
    assert play(position("O1", "NO reinforcement", f"eliminated: {hq}"), f"NO rebuild {hq} 28").at(hq) == "28"


@limits("2.2")
def test_an_hq_does_not_fight():
    assert refused(position("O1", "SU combat", "59: US-2, US-HQ-I", "54: NK-2"), "SU attack 59 54 with US-HQ-I") == "8"
