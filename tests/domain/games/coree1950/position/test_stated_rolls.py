from contextlib import closing

import pytest

from config.games import bundled_files
from domain.assumptions import Lookup
from domain.errors import Refusal
from replay.audit import audit
from replay.export.record.text import write_record
from replay.log.archive import Archive
from replay.log.sqlite.store import SqliteStore
from replay.log.verify import BrokenLog, verify
from replay.luck.rolls import rolls_of
from replay.projection.stored_game import StoredGame
from tests.domain.disputes.live import COREE, LiveGame
from tests.domain.games.coree1950.position.cases import HWACHON, ON_HWACHON, ON_TAEGU, TAEGU
from tests.domain.games.coree1950.table import Played, play, refused
from tests.support.toy import first, forged
from workers.commands.forking import plan_fork
from workers.commands.handler import handle
from workers.importers.record import transcribe

STATED = "roll 4 gave RE on column 7"


def lookups(position, orders):
    game = play(position, orders)
    return game.match.presenter.lookups(game.combat)


def live():
    return LiveGame(COREE + TAEGU, ON_TAEGU)


def by_consent():
    return Played(live().play(f"NO propose allow {STATED}\nSU agree 1\nSU hold").log)


def typed():
    return play(TAEGU, f"{ON_TAEGU}{STATED}\nSU hold")


def test_play_goes_on_from_the_stated_result():
    assert refused(TAEGU, ON_TAEGU + "roll 4\nSU hold")  # The referee's EN leaves nothing to hold against.
    game = play(TAEGU, ON_TAEGU + "ROLL 4 Gave re\nSU hold")
    assert (game.at("US-1Cav"), game.marks("US-1Cav")) == ("86", ["reduced", "fatigued"])
    assert first(game.entries, "stated-roll").order == "roll 4 gave RE"
    both = game.match.presenter.lookups(game.combat)
    assert (both.stated, both.judged) == (Lookup("RE"), Lookup("EN", 5))


def test_the_gap_is_put_down_to_reconstructed_strengths():
    ratio, *_ = lookups(TAEGU, ON_TAEGU + STATED).explanations
    assert "3:2 would give column 7" in ratio
    assert "US-1Cav" in ratio
    assert "NK-4" not in ratio
    assert ratio.endswith("our reconstruction.")


@pytest.mark.parametrize(
    ("roll", "words"),
    [
        ("roll 1 gave EN", "Leaving out the +1 for defender isolated (8.1 F) would give column 12"),
        (
            "roll 1 gave EN on column 12",
            "(54), in place of 2, would give column 12. It rests on print",
        ),
        ("roll 1 gave EN on column 13", "where the players read EN. That cell rests on print"),
        ("roll 1 gave CA", "Column 3 is 10 columns from the referee's"),
        ("roll 1 gave DE", "has RE for a roll of 1 on column 13"),
    ],
)
def test_each_kind_of_gap_is_explained(roll, words):
    assert words in " ".join(lookups(HWACHON, ON_HWACHON + roll).explanations)


def test_isolation_rests_on_the_owners_roads_if_there_are_any():
    owners = {"borders.csv": bundled_files("coree1950")["borders.csv"].decode().replace("1,2,yes", "1,2,no", 1)}
    for data, source in ((None, "our reconstruction"), (owners, "the owner's values")):
        game = play(HWACHON, ON_HWACHON + "roll 1 gave EN", data=data)
        [isolation] = [one for one in game.match.presenter.lookups(game.combat).explanations if "defender isol" in one]
        assert isolation.endswith(f"That shift rests on {source}.")


def test_agreement_needs_no_explanation_and_a_plain_roll_has_no_lookups():
    assert lookups(HWACHON, ON_HWACHON + "roll 1 gave RE on column 13").explanations == []
    assert lookups(HWACHON, ON_HWACHON + "roll 1") is None


@pytest.mark.parametrize(
    "roll",
    ["roll 4 gave", "roll 4 gave XX", "roll 4 gave RE on column 14", "roll 4 gave RE gave DE", "roll 4 gave RE 7"],
)
def test_a_misstated_result_is_refused(roll):
    assert refused(TAEGU, ON_TAEGU + roll) == "notation"


def test_only_a_combats_roll_states_a_result():
    assert refused(TAEGU, f"{ON_TAEGU}{STATED}\nSU hold\nroll 2 gave RE") == "notation"


def test_an_allowed_roll_passes_over_task_force_smith():
    game = play(TAEGU.replace("A2", "J1"), f"{ON_TAEGU}both allow {STATED}")
    assert game.combat.values["result"] == "RE"


def test_a_live_seat_cannot_state_a_result_alone():
    with pytest.raises(Refusal, match="propose allow"):
        live().play(f"NO {STATED}")


@pytest.mark.parametrize("made", [typed, by_consent])
def test_it_survives_audit_verify_luck_a_fork_and_export(made, tmp_path):
    game = made()
    assert audit(game.entries).ok
    assert verify(game.entries).declared == 1
    assert [(row.faces, row.weight) for row, _ in rolls_of(game.entries, game.match.edition)] == [([4], None)]

    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        handle(store, plan_fork("child", Archive("parent", game.entries), None)[0])
        child = StoredGame.open(store, "child").archive().entries
    again = transcribe(write_record(Archive.of(game.entries, [])).encode()).archive.entries
    for log in (child, again):
        assert audit(log).ok
        assert (Played(log).combat, Played(log).match.state.combat.held) == (game.combat, True)
    assert Played(again).match.state == game.match.state


def test_a_changed_statement_is_found():
    log = typed().entries
    with pytest.raises(BrokenLog, match="but its order is"):
        verify(forged(log, first(log, "stated-roll"), result="DE"))
    log = by_consent().entries
    found = audit(forged(log, first(log, "stated-roll"), result="DE")).differences
    assert [(one.what, one.recorded, one.judged) for one in found] == [("result", "DE", "RE")]
