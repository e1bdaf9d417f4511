from importlib.resources import files

from domain.match import Match
from replay.projection.causes import Cause, Causes, cause_of
from replay.projection.dropped import dropped, dropped_ranges
from replay.projection.fold import WholeLog, walk
from replay.views.captions import caption_of
from tests.replay.dossier.cut_off import OPENING, log_of, record
from tests.support.toy import first

UNDONE = OPENING + "SU move US-7 32\nSU undo\nSU move US-7 32\nSU end\nSU attack 59 54\nroll 2\n"
DEFENDED = record().replace("54: NK-27", "54: NK-27, NK-18").replace("roll", "NO lead NK-27\nroll")
BEACH = files("examples").joinpath("red-beach-one.txt").read_text("utf-8")


def walked(log):
    match = Match.before_play(WholeLog(log).edition())
    causes = Causes(WholeLog(log), match)
    return {entry.position: causes.take(entry, caption_of(entry, now, fact)) for entry, fact, now in walk(log)}


def positions(log, order):
    return [entry.position for entry in log if entry.order == order]


def test_the_set_up_has_no_cause():
    assert walked(log_of(record()))[2] == Cause(None, None)


def test_a_combat_follows_the_defenders_answer_and_comes_of_the_attack():
    log = log_of(DEFENDED)
    (attack,), (lead,) = positions(log, "attack 59 54"), positions(log, "lead NK-27")
    assert walked(log)[first(log, "fought").position] == Cause(order=lead, origin=attack)


def test_support_and_declared_facts_are_part_of_the_attack():
    log = log_of(BEACH)
    (declared,) = positions(log, "given foot of the band of 75 is 1")
    attack = max(at for at in positions(log, "attack 3615") if at < declared)
    roll = min(at for at in positions(log, "roll 1 4") if at > declared)
    assert walked(log)[roll] == Cause(order=declared, origin=attack)


def test_a_challenge_is_its_own_cause_and_does_not_end_the_attack():
    attack = positions(log_of(record()), "attack 59 54")[0]
    log = log_of(record().replace("roll", f"NO challenge {attack} because it is too far\nroll"))
    causes, challenge = walked(log), first(log, "challenged").position
    assert causes[challenge] == Cause(challenge, challenge)
    assert causes[first(log, "fought").position].origin == attack


def test_starting_in_mid_log_gives_the_same_causes_as_walking_from_the_start():
    for log in (log_of(UNDONE), log_of(DEFENDED), log_of(BEACH)[:200]):
        history, causes = WholeLog(log), walked(log)
        match = Match.before_play(history.edition())
        assert {position: cause_of(history, match, position) for position in causes} == causes


def test_an_undo_drops_the_whole_step_and_nothing_else():
    log = log_of(UNDONE)
    move, undo = positions(log, "move US-7 32")[0], first(log, "rewound").position
    assert dropped(log) == set(range(move, undo))
    assert dropped_ranges(log) == [(move, undo - 1)]
    assert dropped_ranges(log[: undo - 1]) == []
