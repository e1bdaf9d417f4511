import pytest

from domain.errors import UnusableInput
from replay.dossier.whatif import WhatIf
from tests.replay.dossier.cut_off import ATTACK, COMBAT, log_of, record
from tests.support.toy import first, forged, play, registered_toy  # noqa: F401

NO_ARMOUR = {"reduced-armour": "loses"}


@pytest.mark.parametrize("position", [COMBAT, None])
def test_a_reading_that_changes_the_result_parts_there_and_forks_before_the_attack(position):
    found = WhatIf(log_of(record(die=2)), NO_ARMOUR, None).comparison(position)
    assert (found.parts_at, found.fork_at) == (COMBAT, ATTACK - 1)
    assert ("result", "RE", "EN") in [(one.what, one.recorded, one.judged) for one in found.pairs[-1].differences]


def test_another_column_with_the_same_result_did_not_matter():
    found = WhatIf(log_of(record(die=3)), NO_ARMOUR, None).comparison(None)
    assert (found.parts_at, found.fork_at) == (None, None)
    assert ("column", 11, 10) in [(one.what, one.recorded, one.judged) for one in found.pairs[0].differences]


def test_under_other_data_nothing_is_judged_after_the_first_parting():
    log = play("dash", "roll 3", "dash", "roll 4").entries
    found = WhatIf(log, {}, {"bonus": 2}).comparison(None)
    assert [pair.order for pair in found.pairs] == ["roll 3"]


def test_a_dropped_line_is_not_judged():
    log = play("dash", "roll 3", 3, "walk 1").entries
    assert WhatIf(log, {}, {"bonus": 2}).comparison(None).parts_at is None


def test_a_fault_of_the_log_is_not_blamed_on_the_supposition():
    log = play("walk 2").entries
    walked = first(log, "walked")
    found = WhatIf(forged(log, walked, seat="B"), {}, {"bonus": 2}).comparison(None)
    assert (found.parts_at, found.unchecked) == (None, [walked.position])


def test_an_order_never_given_has_its_odds_and_no_die():
    trial = WhatIf(log_of(record()), {}, None).trial(ATTACK - 1, "su attack 59 54 op")
    assert (trial.legal, trial.odds.chances, len(trial.events)) == (True, {"RE": 2, "DE": 4}, 1)  # Column 13.


def test_an_illegal_order_names_its_rule():
    trial = WhatIf(play().entries, {}, None).trial(None, "walk 4")
    assert (trial.legal, trial.rule) == (False, "1")


def test_an_order_cannot_be_tried_in_the_middle_of_a_step():
    with pytest.raises(UnusableInput, match="Try position 3 or 5"):
        WhatIf(play("walk 2").entries, {}, None).trial(4, "walk 1")
