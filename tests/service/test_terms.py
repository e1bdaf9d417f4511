from config.games import bundled_files
from service.app import create_app
from workers.commands.handler import InlineDispatcher


def test_every_choice_in_the_catalogue_can_start_a_game(client):
    games = client.get("/api/v1/catalogue").json["games"]
    game = games[0]
    assert [side["seat"] for side in game["sides"]] == ["NO", "SU"]
    assert [scenario["title"] for scenario in game["scenarios"]] == ["Invasion", "Counter Attack", "Intervention"]
    for game in games:
        readings = {reading["id"]: list(reading["choices"])[-1] for reading in game["readings"]}
        bots = dict.fromkeys(game["seats"][1:], game["bots"][0])
        wanted = {"game": game["id"], "readings": readings, "bots": bots}
        assert client.post("/api/v1/games", json=wanted).status_code == 201, game["id"]


def test_the_catalogue_says_whether_a_key_is_needed_but_not_which(client, store, monkeypatch):
    assert client.get("/api/v1/catalogue").json["needs_key"] is False
    monkeypatch.setenv("STAFFRIDE_CREATE_KEY", "open sesame")
    answer = create_app(store, InlineDispatcher(store)).test_client().get("/api/v1/catalogue")
    assert answer.json["needs_key"] is True
    assert "sesame" not in answer.text


def test_a_token_is_told_its_seat_and_whether_to_join_or_act(table):
    def told(who):
        answer = table.get("/seat", who).json
        return answer["seat"], answer["invited"], answer["to_act"]

    table.tokens["NO"] = table.post("/join").json["token"]
    assert [told(who) for who in ("NO", "SU", "spectator")] == [
        ("NO", False, True),
        ("SU", True, False),
        (None, False, False),
    ]


def test_the_terms_name_only_what_is_unusual(client, table, new_table):
    usual = table.get("/terms").json
    assert (usual["differences"], usual["readings"]) == ([], [])
    reading = client.get("/api/v1/catalogue").json["games"][0]["readings"][0]
    other = list(reading["choices"])[1]
    crt = bundled_files("coree1950")["crt.csv"].decode().replace("DE", "RE", 1)
    terms = new_table(readings={reading["id"]: other}, data={"crt.csv": crt}).get("/terms").json
    assert [(one["id"], one["chosen"]) for one in terms["readings"]] == [(reading["id"], other)]
    assert [(one["bundled"], one["pinned"]) for one in terms["differences"]] == [("DE", "RE")]


def test_the_orders_carry_the_hash_that_the_last_order_answered_with(table):
    head = table.order().json["head"]
    assert table.get("/orders").json["head"] == head
