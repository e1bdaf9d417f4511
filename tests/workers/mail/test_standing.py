"""Standing orders. From 54, NO may retreat to 48, 49 or 50, and of those only 49 borders 55."""

import random

import pytest
from msgspec.structs import replace

from domain.errors import Refusal, Unreadable
from domain.waiting import Decision, Draw
from replay.audit import audit
from replay.export.record import write_record
from replay.log.archive import Archive
from replay.log.entry import GENESIS
from tests.domain.games.coree1950.table import Played, play
from workers.engine.log_writer import LogWriter
from workers.importers.record import transcribe

FRONT = "turn O1\nphase SU combat\n59: US-2, UN-TU\n54: NK-2, NK-18\n"  # A 6 is an RE, and a 1 a CA.
BEATEN = "SU attack 59 54\ndice roll 6"
TWO_LEADS = "turn O1\nphase NO combat\n59: US-2, US-3\n54: NK-2, NK-18\n"


def played(orders, position=FRONT, **headers):
    game = play(position, **headers)
    log_writer = LogWriter(game.match, game.entries[-1].hash, earlier=lambda: game.entries)
    for line in orders.splitlines():
        author, _, order = line.partition(" ")
        log_writer.order(None if author == "dice" else author, order)
    return Played([*game.entries, *log_writer.entries])


def fired(game):
    return [entry.order for entry in game.entries if entry.standing]


def rechained(entries):
    chain = []
    for entry in entries:
        chain.append(entry.chained_to(chain[-1].hash if chain else GENESIS))
    return chain


@pytest.mark.parametrize(
    ("text", "orders", "answers"),
    [
        ("hold 54, otherwise retreat", BEATEN, ["hold"]),
        ("HOLD 57, 054; Otherwise retreat.", BEATEN, ["hold"]),
        ("otherwise hold", BEATEN, ["hold"]),
        ("hold Seoul, retreat to 48", BEATEN, ["retreat NK-18 48", "retreat NK-2 48"]),
        ("retreat from 54 towards 55, hold", BEATEN, ["retreat NK-18 49", "retreat NK-2 49"]),
        ("hold Seoul", BEATEN, []),
        ("hold\nNO standing none", BEATEN, []),
        ("hold\nNO standing advance", BEATEN, []),
    ],
)
def test_the_first_clause_that_fits_answers(text, orders, answers):
    assert fired(played(f"NO standing {text}\n{orders}")) == answers


@pytest.mark.parametrize(("text", "answer"), [("59", "advance NK-2"), ("Seoul, otherwise retreat", "advance none")])
def test_a_counter_attack_is_followed_up_only_where_it_was_ordered(text, answer):
    orders = f"NO standing advance {text}\nSU attack 59 54\ndice roll 1\nSU retreat US-2 64"
    assert fired(played(orders, "turn O1\nphase SU combat\n59: US-2\n54: NK-2\n")) == [answer]


def test_an_order_to_hold_gives_way_when_the_rules_forbid_it():
    game = played(f"NO standing otherwise hold\n{BEATEN}", "turn O1\nphase SU combat\n59: US-2, US-3\n54: NK-2\n")
    assert game.at("NK-2") != "54"
    assert game.match.awaited() == "SU"


@pytest.mark.parametrize(("text", "answer"), [("smith 59", "smith"), ("smith Pusan, otherwise hold", "smith none")])
def test_task_force_smith_is_committed_only_where_it_was_ordered(text, answer):
    game = played(f"SU standing {text}\nNO attack 54 59", "turn J1\nphase NO combat\n59: SK-2\n54: NK-2\n")
    assert fired(game) == [answer]


@pytest.mark.parametrize("unit", ["US-2", "US-3"])
def test_the_named_unit_leads(unit):
    game = played(f"SU standing lead US-7 {unit}\nNO attack 54 59", TWO_LEADS)
    assert fired(game) == [f"lead {unit}"]


def test_a_seat_answers_for_itself_in_its_own_phase():
    assert fired(played("SU standing otherwise retreat\nSU attack 59 54\ndice roll 1")) == []


def test_with_otherwise_no_question_waits_for_a_seat_in_its_opponents_phase():
    chance, game = random.Random(1), played("NO standing otherwise hold\nSU standing otherwise retreat", "", scenario=1)
    log_writer = LogWriter(match := game.match, game.entries[-1].hash)
    while (waiting := match.waiting()) and match.position < 900:
        if isinstance(waiting, Decision):
            assert match.state.phase.seat in (None, waiting.seat), waiting
            orders = [choice.order for choice in match.choices(waiting.seat)]
            log_writer.order(waiting.seat, chance.choice([one for one in orders if one.startswith("attack")] or orders))
        elif isinstance(waiting, Draw):
            log_writer.order(None, f"draw {chance.choice(waiting.among)}")
        else:
            log_writer.order(None, "roll " + " ".join(str(chance.randint(1, 6)) for _ in range(waiting.dice)))
    assert {order.split()[0] for order in fired(log_writer)} >= {"retreat", "lead"}


@pytest.mark.parametrize(
    "text", ["fight on", ",", "hold Seol", "hold 97", "retreat 54", "lead 54", "otherwise", "otherwise hold, advance"]
)
def test_a_text_that_cannot_be_followed_is_refused(text):
    with pytest.raises(Unreadable):
        played(f"NO standing {text}")


def test_only_a_seat_has_standing_orders():
    with pytest.raises(Refusal, match="Only a seat"):
        played("umpire standing hold")


def test_an_opponent_cannot_probe_them_by_taking_an_order_back():
    with pytest.raises(Refusal, match="SU's order"):
        played("SU standing lead\nNO attack 54 59\nNO undo", TWO_LEADS)


def test_changing_them_does_not_stop_an_undo():
    assert played("SU attack 59 54\nNO standing hold\nSU undo").match.state.combat is None


def test_a_question_that_is_gone_back_to_waits_for_its_seat():
    game = played(f"NO standing hold\n{BEATEN}\nNO undo\nSU standing none")
    assert (game.match.awaited(), game.marks("NK-2")) == ("NO", [])


def test_they_wait_out_a_pause():
    paused = f"{BEATEN}\nSU challenge 3 pause because wait\nNO standing hold"
    assert (fired(played(paused)), fired(played(f"{paused}\nSU withdraw 1"))) == ([], ["hold"])


def test_setting_and_clearing_look_alike():
    lines = [played(f"NO standing {text}").entries[-1].seen_by(["SU"]) for text in ("none", "hold 57 86, advance")]
    cleared, given = (replace(line, hash="", seal=replace(line.seal, commitment="")).line() for line in lines)
    assert cleared == given


@pytest.mark.parametrize(("seat", "said"), [("NO", "They read: hold 54."), ("SU", "sealed until the game ends")])
def test_the_audit_checks_every_step_with_the_seal_open_or_shut(seat, said):
    report = audit([entry.seen_by([seat]) for entry in played(f"NO standing hold 54\n{BEATEN}").entries])
    assert (report.error, report.differences, report.unchecked) == (None, [], [])
    assert any("NO's standing orders gave 'hold'" in remark and said in remark for remark in report.remarks)


def test_a_shut_seal_hides_no_forged_result_from_the_audit():
    log = [entry.seen_by(["SU"]) for entry in played(f"NO standing hold\n{BEATEN}").entries]
    at = next(index for index, entry in enumerate(log) if entry.ruling and entry.ruling["kind"] == "combat")
    log[at] = replace(log[at], ruling={**log[at].ruling, "values": {**log[at].ruling["values"], "column": 9}})
    assert [(one.position, one.what) for one in audit(rechained(log)).differences] == [(at + 1, "column")]


@pytest.mark.parametrize("before", ["", "NO standing hold Seoul\n"])
def test_the_audit_finds_an_order_that_did_not_follow_from_the_text(before):
    log = [replace(entry, standing=entry.order == "hold") for entry in played(f"{before}{BEATEN}\nNO hold").entries]
    assert [one.what for one in audit(rechained(log)).differences] == ["standing order"]


def test_a_record_has_the_orders_that_were_given_and_not_the_text():
    game = played(f"NO standing hold Seoul 54\n{BEATEN}")
    record = write_record(Archive.of(game.entries, []))
    assert "standing" not in record
    assert Played(transcribe(record.encode()).archive.entries).summary == game.summary


def test_no_route_or_log_gives_the_text_away_until_the_game_ends(table, caplog):
    caplog.set_level("INFO")
    table.tokens["SU"] = table.post("/join", "SU").json["token"]
    table.order("standing hold pusan seoul, otherwise retreat", "SU")
    text = table.get("/mail", "SU").json["standing"]["text"]
    assert text == "hold 96 57, otherwise retreat"
    paths = ["", "/events", "/replay", "/orders", *(f"/export?format={one}" for one in ("archive", "record", "replay"))]
    answers = [table.get(path, who) for path in paths for who in ("NO", "spectator")] + [table.get("/mail", "NO")]
    assert {answer.status_code for answer in answers} == {200}
    assert not any("hold 96 57" in shown for shown in [caplog.text, *(answer.text for answer in answers)])
    table.order("resign", "NO")
    assert text in table.get("/events", "NO").text


def test_a_displaced_hq_goes_towards_the_zone_named():
    position = "turn O1\nphase SU tactical\n60: US-2\n49: NK-HQ-II\n"
    refuges = [order.split()[-1] for order in played("SU move US-2 55", position).orders]
    assert len(refuges) > 1
    for zone in refuges:
        game = played(f"NO standing displace towards {zone}\nSU move US-2 55", position)
        assert fired(game) == [f"displace NK-HQ-II {zone}"]
