"""An order is warned of just when ``undo`` could not take it back."""

import random

import pytest

from domain.games import GAMES
from tests.service.conftest import Table

pytestmark = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)


def consequences(table, order, who="NO"):
    answer = table.get("/consequences", who, query_string={"order": order})
    assert answer.status_code == 200, answer.text
    return answer.json


@pytest.mark.parametrize("game", ["coree1950", "korean-war", "ocs-korea", "pacific-storm"])
def test_an_order_without_a_warning_can_be_undone_unless_it_is_routine(client, game):
    table, pick, seen = Table(client, game=game, scenario=None).join(), random.Random(1), set()
    for _ in range(25):
        seat = table.get(who="spectator").json["waiting"]
        listed = table.get("/orders", seat).json["orders"] if seat else []
        if not listed:
            break
        order = "end" if "end" in listed and pick.random() < 0.6 else pick.choice(listed)
        warning = consequences(table, order, seat)["warning"]
        assert table.order(order, seat).status_code == 200
        after = table.get("/orders", seat).json
        if order.split()[0] not in GAMES[game].about.routine:
            assert bool(warning) == (not after["undo"] or after["waiting"] != seat), order
            seen.add(bool(warning))
    assert True in seen


def test_a_warning_gives_the_consequence_and_asking_changes_nothing(client):
    table = Table(client, bots={"SU": "general"}).join("NO")
    before = table.position
    attack = consequences(table, "ATTACK Yonchon Seoul")
    assert (attack["order"], attack["odds"]["risky"]) == ("attack 52 57", True)
    assert attack["warning"][-1] == "The bot then plays for South Korea and the UN, so you cannot take this back."
    assert consequences(table, "resign")["warning"] == [
        "This ends the game, and cannot be undone. "
        "The result will read: “North Korea and China resigned, so South Korea and the UN won.”"
    ]
    for order, who in (("end", "NO"), ("nonsense", "NO"), ("attack 52 57", "spectator"), ("standing hold", "NO")):
        found = consequences(table, order, who)
        assert (found["warning"], found["odds"], found["switches"]) == ([], None, [])
    assert table.position == before


def test_a_throw_that_the_player_declares_is_not_yet_final(client):
    assert consequences(Table(client, dice="declared").join(), "attack 54 59")["warning"] == []
    assert "The server then rolls" in consequences(Table(client).join(), "attack 54 59")["warning"][-1]


def test_a_games_dice_can_be_checked_by_its_route(client):
    table = Table(client).join()
    table.order("attack 54 59")
    found = table.get("/verification", "spectator").json
    assert (found["ok"], found["events"], found["proved"], found["declared"]) == (True, table.position, 1, 0)
    assert found["lines"][1] == "Dice: 1 throw proved; 0 declared by players, on trust."
