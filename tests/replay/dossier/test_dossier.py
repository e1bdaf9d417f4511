import pytest

from domain.errors import UnusableInput
from replay.dossier.gather import dossier
from tests.replay.dossier.cut_off import ATTACK, COMBAT, CUT, OPENING, log_of, record
from tests.support.toy import first, forged, play, registered_toy  # noqa: F401


@pytest.fixture(scope="module")
def combat():
    return dossier(log_of(record()), COMBAT)


def test_a_unit_out_of_supply_comes_first_with_the_move_that_cut_its_line(combat):
    supply = combat.supply[0]
    assert supply.text.startswith("NK-27 was out of supply")
    assert (supply.why[0].since, supply.line.cut_at) == (CUT, ["36"])
    assert "US-24 in Yangdok (36)" in [cause.text for cause in supply.why]


def test_each_modifier_has_its_rule_and_why_it_held(combat):
    modifiers = {one.name: one for one in combat.rulings[0].modifiers}
    assert [one.value for one in modifiers.values()] == ["+2", "+1", "+1", "-2", "+1"]
    assert all(one.summary for one in modifiers.values())
    assert (modifiers["defender isolated"].rule, modifiers["defender isolated"].why[0].since) == ("8.1 F", CUT)
    assert ("UN-8/CW reduced", 2) in [(cause.text, cause.since) for cause in modifiers["armour"].why]


def test_a_combat_names_the_attack_and_not_the_defenders_answer():
    log = log_of(record().replace("54: NK-27", "54: NK-27, NK-18").replace("roll", "NO lead NK-27\nroll"))
    assert not first(log, "defence-led").forced
    assert dossier(log, first(log, "fought").position).order.order == "attack 59 54"


def test_a_position_without_a_ruling_explains_its_step():
    found = dossier(log_of(record()), COMBAT - 1)
    assert (found.rulings[0].position, found.order.position, found.before.position) == (COMBAT, ATTACK, ATTACK)


def test_no_cause_lies_on_a_dropped_line():
    log = log_of(OPENING + "SU move US-7 32\nSU undo\nSU move US-7 32\nSU end\nSU attack 59 54\nroll 2\n")
    dropped, live = (entry.position for entry in log if entry.order == "move US-7 32")
    assert dossier(log, first(log, "fought").position).supply[0].why[0].since == live
    assert "no longer stands" in dossier(log, dropped).remarks[0]


def test_every_position_of_another_game_has_a_dossier_with_which_the_rules_agree():
    log = play("walk 2", "dash", "roll 3", "hide", "pick", 3, "walk 1").entries
    assert [dossier(log, entry.position).check.agrees for entry in log] == [True] * len(log)


def test_a_forged_result_disagrees_with_both_values():
    log = log_of(record())
    check = dossier(forged(log, log[COMBAT - 1], result="DE"), COMBAT).check
    assert (check.agrees, check.differences[0].recorded, check.differences[0].judged) == (False, "DE", "RE")


def test_a_servers_die_is_proved_and_a_changed_one_is_not():
    log = play("dash", dice="server", join="A").entries
    roll = first(log, "rolled")
    found = dossier(log, roll.position)
    assert (found.die.proved, found.order.joined) == (True, True)
    other = roll.data["faces"][0] % 6 + 1
    assert dossier(forged(log, roll, {"order": f"roll {other}"}, faces=[other]), roll.position).die.proved is False


def test_a_withheld_secret_is_not_called_a_disagreement():
    log = [entry.seen_by([]) for entry in play("hide", "walk 1", "show").entries]
    assert dossier(log, len(log)).check.agrees is None


@pytest.mark.parametrize("position", [0, -1, 99])
def test_a_position_outside_the_game_is_refused(position):
    with pytest.raises(UnusableInput, match="run from 1 to"):
        dossier(play().entries, position)
