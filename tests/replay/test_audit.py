import pytest

from replay.audit import audit, audit_lines, audit_view
from tests.support.toy import ToyRules, changed, first, forged, play, rechained, registered_toy  # noqa: F401


@pytest.fixture
def log(toy):
    """The roll is at 5, and the walk of 3 that it gives at 6."""
    return play("dash", "roll 2", "walk 1").entries


def differences(report):
    return [(one.position, one.what, one.recorded, one.judged) for one in report.differences]


def test_an_honest_game_agrees_with_the_rules():
    report = audit(play("walk 1", "dash", "hide", "pick", "show", 8, "dash", dice="server", join="AB").entries)
    assert (report.ok, report.unchecked) == (True, [])


def test_a_ruling_gives_its_values_or_else_its_facts(log):
    dash, walk = audit_view(audit(log))["rulings"]
    assert (dash["values"], dash["text"], dash["reconstructed"]) == ({"die": 2, "by": 3}, "A walks 3.", ["wind"])
    assert dash["modifiers"] == [{"rule": "2.1", "reason": "wind", "by": 1}]
    assert walk["values"] == {"seat": "B", "by": 1}


def test_a_forged_fact_is_one_difference_and_the_audit_goes_on(log):
    report = audit(forged(log, log[5], by=6))
    assert (differences(report), len(report.rulings)) == ([(6, "by", 6, 3)], 2)


def test_the_set_up_is_judged(log):
    assert differences(audit(forged(log, log[1], at=5))) == [(2, "at", 5, 0)]


def test_a_throw_must_be_the_one_awaited(log):
    assert differences(audit(forged(log, first(log, "rolled"), sides=2))) == [(5, "sides", 2, 6)]


def test_other_data_lists_what_would_differ(log):
    assert differences(audit(log, {"bonus": 2})) == [
        (6, "by", 3, 4),
        (6, "modifiers", ["wind +1 (2.1)"], ["wind +2 (2.1)"]),
    ]


def test_an_event_that_no_order_accounts_for_is_a_difference():
    log = play(join="A").entries
    assert differences(audit(rechained([*log, log[1]]))) == [(5, "event", "placed", None)]


def test_a_dropped_event_is_a_difference(log):
    assert differences(audit(rechained(log[:5] + log[6:]))) == [(5, "next event", None, "A walks 3.")]


def test_a_log_cut_in_mid_step_is_no_forgery_but_is_told(log):
    report = audit(log[:6])
    assert report.ok
    assert any("cut short" in remark for remark in report.remarks)


def test_a_broken_chain_fails_the_audit_after_the_rulings_before_it(log):
    report = audit(changed(log, 8, author="A"))
    assert (report.ok, report.error.rule, len(report.rulings)) == (False, "chain", 1)


def test_rules_that_raise_are_a_difference(log, monkeypatch):
    monkeypatch.setattr(ToyRules, "resolve", lambda *_: 1 // 0)
    (difference,) = audit(log).differences
    assert (difference.position, "ZeroDivisionError" in difference.judged) == (5, True)


def test_a_waived_check_is_honoured_and_told():
    log_writer = play()
    log_writer.order("A", "walk 5", frozenset({"1"}))
    report = audit(log_writer.entries)
    assert report.ok
    assert "At position 4 'walk 5' had rule 1 waived." in report.remarks
    (difference,) = audit(rechained(changed(log_writer.entries, 4, waived=[]))).differences
    assert difference.judged.startswith("refused by rule 1")


def test_what_rests_on_a_withheld_secret_is_unchecked():
    report = audit([entry.seen_by(["B"]) for entry in play("hide", "walk 1", "show").entries])
    assert (report.ok, report.unchecked) == (True, [4, 5, 8, 9])


def test_a_seal_that_the_rules_did_not_make_hides_nothing(log):
    seal = first(play("hide").entries, "began").seal
    report = audit(forged(log, log[5], {"seal": seal}, by=6))
    assert (6, "by", 6, 3) in differences(report)


def test_a_seat_that_acted_without_joining_is_told_once():
    remarks = audit(play("walk 1", "walk 1", "walk 1", "walk 1", dice="server", join="A").entries).remarks
    assert [remark[0] for remark in remarks if "without having joined" in remark] == ["B"]


def test_the_words_end_with_a_verdict(log):
    lines = list(audit_lines(audit(forged(log, log[5], by=6))))
    assert any(line.strip() == "+1 wind (2.1)" for line in lines)
    assert lines[-1].startswith("Verdict: 1 difference from the rules, the first at position 6.")
