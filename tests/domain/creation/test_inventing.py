"""The random bot in a game that asks for facts."""

from dataclasses import replace

import pytest

from tests.domain.creation import patrol
from tests.support.whole_games import play_on, play_out
from workers.bots.selfplay import Stuck
from workers.engine.new_game import set_up

LONG = {"turns": "200", "rival": "on"}


def test_the_bot_finds_legal_values_by_its_habits_and_gives_asides():
    match = set_up("patrol", LONG)
    orders = [step.order for step in play_on(match, 1, asides=0.2)]
    assert {order for order in orders if order.startswith("report")} == {f"report {n}" for n in (2, 4, 6, 8)}
    assert 20 < orders.count("roll 2d6 for miles") < 65, "about one turn in five"
    assert {said[0] for said in match.state.said if "made up" in said} == {"A", "B"}
    assert (len(match.state.miles), match.summary().result.kind) == (200, "home")


def test_the_seed_settles_the_game():
    assert play_out("patrol", LONG, 1).state == play_out("patrol", LONG, 1).state != play_out("patrol", LONG, 2).state


def test_a_question_with_no_legal_answer_is_reported_with_the_last_refusal(monkeypatch):
    for name in ("REPORT", "ROLL"):
        monkeypatch.setattr(patrol, name, replace(patrol.REPORT, form="report 3"))
    with pytest.raises(Stuck, match="'report 3': Miles come in pairs"):
        play_out("patrol")


def test_a_bot_takes_a_seat_in_a_served_game_and_its_name_says_that_it_invents(client):
    made = client.post("/api/v1/games", json={"game": "patrol", "options": {"rival": True}, "bots": {"B": "random"}})
    url, seat = f"/api/v1/games/{made.json['id']}", {"Authorization": f"Bearer {made.json['seats']['A']}"}
    client.post(f"{url}/commands", json={"order": "report 2", "expected": made.json["position"]}, headers=seat)
    state = client.get(url, headers=seat).json
    assert (state["waiting"], state["tracks"]["miles"] >= 4) == ("A", True)
    assert "invents plausible facts" in client.get(f"{url}/events", headers=seat).text
