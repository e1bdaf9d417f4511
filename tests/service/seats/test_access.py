"""Who may read and who may act."""

import re
from dataclasses import replace

import msgspec
import pytest

from domain.events import Event, Secret
from domain.seating.state import Joined
from replay.log.archive_file import read_archive
from replay.log.store import Append
from replay.log.verify import verify
from replay.projection.stored_game import StoredGame, stored_archive
from workers.commands.importing import import_archive
from workers.commands.listing import listing_of
from workers.engine.log_writer import LogWriter

READS = [
    "",
    "?at=1",
    "/orders",
    "/events",
    "/replay",
    "/export?format=archive",
    "/export?format=record",
    "/export?format=replay",
]
ACTS = [("/join", {}), ("/token", {}), ("/commands", {"order": "end", "expected": 1})]


@pytest.mark.parametrize(("path", "body"), ACTS)
def test_an_imported_game_is_read_by_anyone_and_played_by_nobody(table, store, path, body):
    table.id = import_archive(store, replace(stored_archive(store, table.id), id="imported"))
    assert table.get("/orders", None).json["orders"] == []
    assert [table.post(path, who, json=body).status_code for who in (None, "NO")] == [403, 403]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://localhost:81"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost"}, 201),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "https://behind-a-proxy.example"}, 201),
    ],
)
@pytest.mark.parametrize("connect", ["sqlite"], indirect=True)
def test_only_this_site_s_pages_can_create_a_game(client, headers, status):
    assert client.post("/api/v1/games", json={"game": "coree1950"}, headers=headers).status_code == status


def test_no_route_takes_a_write_from_another_site(client):
    for rule in client.application.url_map.iter_rules():
        for method in rule.methods - {"GET", "HEAD", "OPTIONS"}:
            url = re.sub("<.*?>", "1", rule.rule)
            assert "another site" in client.open(url, method=method, headers={"Origin": "http://x.example"}).text


def test_no_answer_holds_a_token_its_hash_or_a_dice_seed(table, store):
    assert table.order().status_code == 200
    answers = "".join(table.get(path).text for path in READS)
    assert len(store.private(table.id)) == 4
    assert [value for value in [*table.tokens.values(), *store.private(table.id).values()] if value in answers] == []


def seal(store, game_id, events, **row):
    """Corée has no secrets, so these events borrow facts of the table: a public name, and a sealed one for SU."""
    game = StoredGame.open(store, game_id)
    log_writer = LogWriter(game.match(), game.hash_at(game.head.position))
    for _ in range(events):
        log_writer._write(Event(Joined("NO", "", "x"), secret=Secret(("SU",), Joined("SU", "Chromite", "y"))), "SU")
    listing = listing_of(game_id, log_writer.match, log_writer.entries, public=True, listed=True)
    listing = msgspec.structs.replace(listing, **row)
    store.append(game_id, Append(expected=game.head.position, entries=log_writer.entries, listing=listing))


@pytest.mark.parametrize("path", ["", "?at=100", "/events"])
def test_a_secret_is_shown_to_its_seat_alone_even_past_a_snapshot(table, store, path):
    table.join("SU")
    seal(store, table.id, 110)
    shown = ["Chromite" in table.get(path, who).text for who in ("SU", "NO", "spectator", None)]
    assert shown == [True, False, False, False]


def test_an_archive_verifies_with_its_secrets_withheld(table, store):
    seal(store, table.id, 2)
    assert verify(read_archive(table.get("/export").data).entries).withheld == 2
    assert verify(stored_archive(store, table.id).entries).opened == 2


def test_the_end_of_a_game_opens_its_secrets(table, store):
    seal(store, table.id, 1, result={"winner": "NO"})
    assert "Chromite" in table.get("/events", None).text
