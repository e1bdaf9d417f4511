"""Notices, sent to servers that these tests start on loopback."""

import socket

import pytest

from config.errors import DataError
from replay.log.redis.store import RedisStore
from replay.log.sqlite.store import SqliteStore
from replay.projection.stored_game import StoredGame
from service.app import create_app
from tests.service.conftest import Table
from tests.workers.mail.conftest import DISCORD, SLACK, ask_for, confirm
from workers.backup.copy import restore, saved_games
from workers.commands.handler import InlineDispatcher, handle
from workers.commands.messages import Order, Reseat
from workers.commands.seats.tokens import hash_of
from workers.notices import messages
from workers.notices.addresses import addresses
from workers.notices.delivery import is_shared
from workers.queue.jobs import JobRunner
from workers.queue.tickets import Tickets


def hand_over(table):
    """NO plays until the game waits for SU. Gives the last order's text and position, to send it again."""
    while orders := table.get("/orders", "NO").json["orders"]:
        last = ("end" if "end" in orders else orders[0]), table.position
        assert table.order(last[0], "NO", last[1], key=str(last[1])).status_code == 200
    return last


@pytest.fixture
def connections(monkeypatch):
    """Stands in for the network, and lists what would have been called."""
    tried = []

    def refuse(address, *_, **__):
        tried.append(address)
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "create_connection", refuse)
    return tried


def test_a_seat_is_told_once_of_its_turn_though_the_order_is_sent_again(table, hook, posted):
    ask_for(table, f"{hook.url}/su")
    ask_for(table, f"{hook.url}/no", "NO")
    order, expected = hand_over(table)
    assert table.order(order, "NO", expected, key=str(expected)).status_code == 200
    posted()
    [(path, notice)] = hook.calls
    last = table.get(f"/events?after={table.position - 1}").json["events"][-1]
    assert (path, notice["kind"], notice["position"], notice["hash"]) == ("/su", "turn", last["position"], last["hash"])
    assert notice["link"] == f"https://club.example/games/{table.id}"
    assert set(notice) == {"kind", "game", "title", "seat", "position", "hash", "link", "question", "events", "text"}
    frames = table.get("/replay", "SU").json["frames"]
    assert notice["events"] == [f"{n}. {one['text']}" for n, one in enumerate(frames, 1) if not one.get("quiet")]


def test_a_dispute_comes_by_email_with_players_text_in_the_body_alone(table, inbox, posted):
    ask_for(table, "su@club.example")
    posted()
    confirm(table, inbox.pop())
    table.order("challenge 2 because Séoul\u2028Bcc: other@club.example", "NO")
    posted()
    [(recipients, message)] = inbox
    assert (recipients, message["Bcc"]) == (["su@club.example"], None)
    assert message["Subject"] == f"A dispute or a proposal: SU in staffride game {table.id}"
    assert "Séoul Bcc: other@club.example" in message.get_content()


def test_a_bots_move_is_notified(store, hook, posted):
    table = Table(create_app(store, InlineDispatcher(store)).test_client(), bots={"SU": "random"})
    ask_for(table, hook.url, "NO")
    while table.position < 400 and not hook.calls:
        orders = table.get("/orders").json["orders"]
        table.order("end" if "end" in orders else orders[0])
        posted()
    assert [notice["kind"] for _, notice in hook.calls] == ["turn"]


@pytest.mark.parametrize("address", ["su@club.example", "https://hooks.example/x"])
def test_notices_are_off_by_default(table, address, connections):
    assert (ask_for(table, address).status_code, table.get("/mail", "SU").json["address"]) == (422, None)


@pytest.mark.parametrize(
    "address",
    [
        "https://other.example/",
        "https://hooks.example.other.example/",
        "https://hooks.example@other.example/",
        "https://hooks.example:8443/",
        "https://hooks.example\\.other.example/",
        "ftp://hooks.example/",
        "a@club.example, b@club.example",
        "a@club.example\r\nBcc: b@club.example",
        "=?utf-8?q?=0A?=@club.example",
    ],
)
def test_a_bad_address_is_refused_with_no_connection(table, inbox, connections, monkeypatch, address):
    monkeypatch.setenv("STAFFRIDE_WEBHOOK_HOSTS", "hooks.example")
    assert (ask_for(table, address).status_code, connections) == (422, [])


def test_a_host_that_has_left_the_list_is_not_called(table, hook, posted, connections, monkeypatch, caplog):
    ask_for(table, hook.url)
    monkeypatch.setenv("STAFFRIDE_WEBHOOK_HOSTS", "hooks.example")
    table.order("challenge 2 because no")
    posted()
    assert connections == []
    assert "no longer allow" in caplog.text


def test_no_redirect_is_followed_and_no_proxy_used(table, hook, posted, monkeypatch, caplog):
    monkeypatch.setenv("http_proxy", hook.url)  # A proxy would be asked for the whole URL.
    monkeypatch.setenv("no_proxy", "")
    ask_for(table, f"{hook.url}/moved")
    table.order("challenge 2 because no")
    posted()
    assert [path for path, _ in hook.calls] == ["/moved"]
    assert "answered 307" in caplog.text


def test_play_goes_on_while_a_webhook_is_silent(table, hook, posted, caplog):
    ask_for(table, hook.url)
    hook.awake.clear()
    assert [table.order(f"challenge 2 because {why}").status_code for why in "ab"] == [200, 200]
    hook.awake.set()
    posted()
    assert len(hook.calls) == 2
    assert "failed" not in caplog.text


def test_a_failure_is_logged_without_the_address(table, hook, posted, connections, caplog):
    ask_for(table, f"{hook.url}/private-path")
    assert table.order("challenge 2 because no").status_code == 200
    posted()
    assert "ConnectionRefusedError" in caplog.text
    assert "private-path" not in caplog.text


def test_an_address_changes_no_archive_and_only_its_seat_sees_it(table, hook):
    ask_for(table, hook.url)
    assert table.get("/mail", "SU").json["address"] is None, "Others may hold an invitation."
    table.join("SU")
    archive = table.get("/export?format=archive").data
    ask_for(table, hook.url)
    assert table.get("/export?format=archive").data == archive
    assert [table.get("/mail", who).json.get("address") for who in ("SU", "NO", "spectator")] == [hook.url, None, None]


@pytest.mark.parametrize(
    "stop", [lambda table: ask_for(table, None), lambda table: table.post("/token", "SU", json={})]
)
def test_clearing_the_address_or_replacing_the_token_stops_notices(table, hook, posted, stop):
    ask_for(table, hook.url)
    assert stop(table).status_code == 200
    table.order("challenge 2 because no")
    posted()
    assert hook.calls == []


def test_a_notice_for_a_channel_or_an_invitation_is_made_without_its_seats_secrets(store, monkeypatch):
    table = Table(create_app(store, InlineDispatcher(store)).test_client(), game="pacific-storm", scenario=None).join()
    seat = table.get(who="spectator").json["waiting"]
    [other] = table.made["seats"].keys() - {seat}
    after = table.position
    table.order("challenge 2 because no", other)
    table.order("ready", seat)
    position = table.position
    monkeypatch.setattr(messages, "_told", lambda game, *span: [one for one in game.entries(*span) if one.secret])

    def secrets_in_reach(address="su@club.example"):
        game = StoredGame.open(store, table.id)
        return len(messages.notice_to(seat, game, after, position, "", is_shared(address)).events)

    assert secrets_in_reach() > 0
    assert [secrets_in_reach(f"https://chat.example{path}") for path in (DISCORD, SLACK)] == [0, 0]
    handle(store, Reseat(table.id, holder=seat, new_token_hash=hash_of("invitation")))
    assert secrets_in_reach() == 0


def test_an_address_survives_a_backup(table, store, hook, posted, tmp_path):
    ask_for(table, hook.url)
    table.order("challenge 2 because no")
    posted()
    other = SqliteStore(tmp_path / "other.sqlite3")
    assert restore(other, saved_games(store)).written == 1
    assert addresses(other.private(table.id))["SU"].text == hook.url
    other.close()


def test_on_redis_a_notice_is_a_job_behind_orders_and_is_sent_once(redis_url, hook, posted):
    store = RedisStore(redis_url)
    table, tickets = Table(create_app(store, InlineDispatcher(store)).test_client()), Tickets(store.connection)
    ask_for(table, hook.url)
    token_hash = hash_of(table.tokens["NO"])
    order = Order(table.id, seat="NO", token_hash=token_hash, order="resign", expected=table.position, key="k")
    for _ in range(2):
        tickets.issue("order", order, "orders")
        for queue in ("orders", "reports"):
            job = store.connection.lpop(f"rq:queue:{queue}").decode()
            JobRunner(store, tickets).run(job.rpartition("-")[0], job)
    posted()
    assert [notice["kind"] for _, notice in hook.calls] == ["end"]
    store.close()


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"SMTP_URL": "mail://me:hunter2@mail.example"}, "SMTP_URL"),
        ({"SMTP_URL": "smtp://mail.example"}, "MAIL_FROM"),
        ({"WEBHOOK_HOSTS": "*.example"}, "WEBHOOK_HOSTS"),
        ({"WEBHOOK_HOSTS": "hooks.example", "PUBLIC_URL": ""}, "PUBLIC_URL"),
    ],
)
def test_a_wrong_setting_stops_the_server_from_starting(store, monkeypatch, settings, named):
    for name, value in settings.items():
        monkeypatch.setenv(f"STAFFRIDE_{name}", value)
    with pytest.raises(DataError, match=named) as raised:
        create_app(store, InlineDispatcher(store))
    assert "hunter2" not in str(raised.value)
