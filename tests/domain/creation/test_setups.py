"""The set-up that is shown before a game is created."""

from domain.events import Event, Secret
from tests.domain.creation import patrol
from workers.importers.record import transcribe


def setup(client, **wanted):
    return client.post("/api/v1/setups", json=wanted)


def test_it_lists_what_a_game_made_so_would_have_and_stores_nothing(client):
    shown = setup(client, game="coree1950", scenario=2).json
    assert client.get("/api/v1/games").json["games"] == []
    made = client.post("/api/v1/games", json={"game": "coree1950", "scenario": 2, "dice": "declared", "public": True})
    pieces = client.get(made.location).json["pieces"]
    places = {one["id"]: area["id"] for side in shown["sides"] for area in side["areas"] for one in area["pieces"]}
    assert places == {name: piece["at"] for name, piece in pieces.items()}
    north = {one["id"][:2] for area in shown["sides"][0]["areas"] for one in area["pieces"]}
    assert (shown["sides"][0]["seat"], "NK" in north, "US" in north) == ("NO", True, False)


def test_it_names_the_options_and_seats_or_gives_the_conflict(client):
    shown = setup(client, game="patrol", options={"rival": True}).json
    assert ([one["title"] for one in shown["options"]], shown["seats"]) == (["A rival"], ["A", "B"])
    assert "Nobody could read it." in setup(client, game="patrol", options={"fog": True, "map": True}).json["detail"]


def test_it_holds_no_secret(client, monkeypatch):
    events = [Event(patrol.Said("rain")), Event(patrol.Began(4), secret=Secret(("A",), patrol.Said("ambush")))]
    monkeypatch.setattr(patrol.PatrolRules, "open", lambda _: events)
    monkeypatch.setattr(
        patrol.PatrolPresenter,
        "scene",
        lambda _, state: patrol.Scene(patrol.Patrol().summary(state), {"Said": state.said}),
    )
    assert setup(client, game="patrol").json["panels"] == {"Said": ["rain"]}


def test_a_value_that_only_the_rules_can_fault_is_refused_everywhere(client):
    for route in ("setups", "games"):
        answer = client.post(f"/api/v1/{route}", json={"game": "patrol", "options": {"motto": "Retreat"}})
        assert (answer.status_code, "that motto" in answer.json["detail"]) == (422, True)
    assert transcribe(b"Game: patrol\n\nOptions: motto=Retreat").error.line == 3
