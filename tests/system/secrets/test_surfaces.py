"""Secret throws in routes, records, imports, forks and the luck ledger."""

from contextlib import closing

import pytest

from domain.errors import UnusableInput
from replay.audit import audit
from replay.export.record import write_record
from replay.log.archive import Archive
from replay.log.sqlite.store import SqliteStore
from replay.log.verify import verify
from replay.luck.ledger import ledger
from replay.luck.words import notes
from replay.projection.fold import WholeLog, match_at
from replay.projection.stored_game import StoredGame
from tests.support.toy import first
from tests.system.secrets.lots import BAG, play, seen_by
from tests.system.secrets.worlds import World, unlike
from workers.commands.forking import plan_fork, plan_resume
from workers.commands.handler import handle
from workers.commands.importing import import_archive
from workers.commands.messages import Accepted
from workers.importers.detect import read_source
from workers.importers.record import transcribe

GAME = ("peek", "roll 5 6", "take", "draw bugle", "toss", "roll 2")


def world(store, faces, chit, scenario="1"):
    lines = ("A peek", f"A roll {faces}", "B take", "B draw drum", "A take", f"A draw {chit}", "B toss", "B roll 3")
    return World(store, "lots", scenario=scenario).play(*lines)


def state_of(log):
    return match_at(WholeLog(log), len(log)).state


def forked(store, log, at=None):
    outcome = handle(store, plan_fork("child", Archive("parent", log), at)[0])
    return StoredGame.open(store, "child") if isinstance(outcome, Accepted) else outcome.message


def test_only_the_holder_can_tell_two_worlds_apart_until_the_game_ends(sqlite):
    one, other = world(sqlite, "1 1", "anchor", "2"), world(sqlite, "6 5", "ensign", "2")
    tries = ("play anchor", "play ensign")
    assert unlike(one, other, "B", reports=["html"], tries=tries) == []
    assert unlike(one, other, "spectator", tries=tries) == []
    told = unlike(one, other, "A", tries=tries)
    assert {"", "/events", "/replay", "/orders", "/luck", "what if play anchor"} <= set(told)
    assert "/export?format=archive&seat=A" in told
    assert not {"/export", "fork"} & set(told)
    log = one.play("B resign").log("spectator")
    assert (verify(log).withheld, verify(log).declared, audit(log).unchecked) == (0, 4, [])
    assert state_of(log).hands == {"A": ["anchor"], "B": ["drum"]}


def test_a_holders_publication_keeps_its_secrets_even_when_written_again_after_the_end(sqlite):
    worlds = world(sqlite, "1 1", "anchor", "2"), world(sqlite, "6 5", "ensign", "2")
    links = [one.ask("A", "/publication", {"depth": "full"}).json["link"] for one in worlds]
    first, second = (one.publication(link) for one, link in zip(worlds, links, strict=True))
    assert first == second
    assert first[1]
    for one in worlds:
        one.play("B resign").ask("A", "/commentary", {"kind": "title", "data": {"text": "Afterwards"}})
    first, second = (one.publication(link) for one, link in zip(worlds, links, strict=True))
    assert first == second
    assert "Afterwards" in first[0]


def test_a_whole_record_holds_the_secret_throws_and_plays_back_to_the_same_bytes():
    log_writer = play(*GAME, "resign", dice="declared")
    text = write_record(Archive.of(log_writer.entries))
    assert [line for line in text.splitlines() if line.startswith(("roll", "draw"))] == list(GAME[1::2])
    once, again = (read_source(text.encode()).whole() for _ in "12")
    assert once == again
    assert state_of(once.entries) == log_writer.match.state


def test_a_seats_record_plays_up_to_the_first_throw_that_it_lacks_and_tells_the_rest():
    text = write_record(Archive.of(seen_by(play(*GAME, dice="declared").entries, "A")))
    assert "bugle" not in text
    assert {"roll 5 6", "# draw in secret", "# A toss", "# roll 2"} <= set(text.splitlines())
    state = state_of(read_source(text.encode()).whole().entries)
    assert (state.totals, state.due) == ({"A": 11}, [("B", "take")])


def test_the_seals_of_an_unfinished_record_cannot_be_guessed_by_typing_it_out():
    raw = write_record(Archive.of(play(*GAME, dice="declared").entries)).encode()
    uploaded, guessed = read_source(raw).whole().entries, transcribe(raw).archive.entries
    assert not {entry.seal.commitment for entry in uploaded if entry.seal} & {
        entry.seal.commitment for entry in guessed if entry.seal
    }
    assert audit(uploaded).ok
    assert state_of(uploaded) == state_of(guessed)


def test_an_import_does_not_drop_newly_opened_secrets_in_silence(sqlite):
    log = play("peek", "take", "resign").entries
    import_archive(sqlite, Archive("game", seen_by(log[:-1], "A")))
    with pytest.raises(UnusableInput, match=r"opens a secret that the stored game game lacks.*another id"):
        import_archive(sqlite, Archive("game", log))
    assert sqlite.head("game").position == len(log) - 1


def test_a_fork_that_lacks_a_secret_throw_is_refused_where_the_game_cannot_deal_afresh(sqlite):
    log = seen_by(play("toss", "peek").entries, "A")
    assert "sealed secret of B that is withheld here. This game cannot deal it afresh" in forked(sqlite, log)
    assert sqlite.head("child") is None
    assert forked(sqlite, log, first(log, "rolled-in-secret").position - 1).match().state.totals.keys() == {"B"}


def test_a_fork_of_a_finished_game_keeps_its_secrets(sqlite):
    log_writer = play("take", "toss", "peek", "resign")
    assert forked(sqlite, log_writer.entries).match().state == log_writer.match.state


def test_a_fork_of_an_unfinished_game_deals_every_hand_afresh(sqlite, tmp_path):
    log_writer = play("take", "take", "take", "take", scenario="2")
    child = forked(sqlite, log_writer.entries)
    hands = child.match().state.hands
    assert (len(hands["A"]), len(hands["B"]), len({*hands["A"], *hands["B"]} & set(BAG))) == (2, 2, 4)
    assert not any(entry.secret for entry in child.entries(0, len(log_writer.entries)))
    log = child.archive().entries
    assert audit(log).ok
    assert max(audit(log).unchecked) < first(log, "redealt").position
    resume, _ = plan_resume("moved", Archive("elsewhere", log))
    assert "copy of a game that is being played in this store" in handle(sqlite, resume).message
    with closing(SqliteStore(tmp_path / "other.sqlite3")) as other:
        assert isinstance(handle(other, resume), Accepted)


def test_a_fork_of_a_fork_deals_afresh_again(sqlite):
    child = forked(sqlite, play("take", "take", scenario="2").entries)
    handle(sqlite, plan_fork("grandchild", child.archive())[0])
    grandchild = StoredGame.open(sqlite, "grandchild")
    assert [len(hand) for hand in grandchild.match().state.hands.values()] == [1, 1]
    assert not any(entry.secret for entry in grandchild.entries(0, child.head.position))


def test_a_log_cut_after_a_secret_roll_is_finished_with_that_roll_or_not_at_all(sqlite):
    log_writer = play("peek")
    assert "the log stops before what came of it" in forked(sqlite, log_writer.entries[:-1])
    handle(sqlite, plan_resume("moved", Archive("parent", log_writer.entries[:-1]))[0])
    assert StoredGame.open(sqlite, "moved").match().state == log_writer.match.state


def test_the_ledger_weighs_a_secret_roll_only_for_whoever_may_see_it():
    log = play(*GAME, dice="declared").entries
    own, others = ledger(seen_by(log, "A")), ledger(seen_by(log, "B"))
    assert [(row.faces, row.secret, bool(row.weight)) for row in own.rolls] == [
        ([5, 6], True, True),
        ([2], False, False),
    ]
    assert (own.accounts[0].luck, own.rolls[0].weight.variance) == pytest.approx((11 - 7, 35 / 6))
    assert ([row.faces for row in others.rolls], others.accounts[0].rolls) == ([[2]], 0)
    assert "Secret until the game ends, and so left out: 1 roll." in notes(others)
