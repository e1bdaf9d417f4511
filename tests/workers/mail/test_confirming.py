"""An email address gets notices only once its owner has said so, and asking cannot be used against anyone."""

import pytest

from replay.log.redis.store import RedisStore
from replay.log.store import Append
from service.app import create_app
from tests.service.conftest import Table
from tests.workers.mail.conftest import ask_for, confirm, link_in
from tests.workers.queue.club import Club, eventually
from workers.commands.handler import InlineDispatcher
from workers.commands.seats.tokens import hash_of
from workers.notices import limits

ASKING, NOTICE = "Confirm your address", "A dispute or a proposal"


@pytest.fixture
def store(connect):
    return connect()


@pytest.fixture
def asks(inbox, posted):
    """``asks(table, address)`` gives the status once any email has gone."""

    def ask(table, address):
        status = ask_for(table, address).status_code
        posted()
        return status

    return ask


@pytest.fixture
def news(table, inbox, posted):
    """``news()`` raises a dispute, and gives what has been mailed so far."""

    def dispute():
        assert table.order("challenge 2 because no").status_code == 200
        posted()
        return [ASKING if ASKING in mail["Subject"] else mail["Subject"].partition(":")[0] for _, mail in inbox]

    return dispute


@pytest.fixture
def table(table):
    return table.join("SU")


def another_table(store, **options):
    return Table(create_app(store, InlineDispatcher(store)).test_client(), **options)


def state(table):
    return table.get("/mail", "SU").json["address_state"]


def test_notices_begin_only_once_the_link_is_used(table, inbox, asks, news):
    assert [asks(table, "su@club.example"), asks(table, "su@club.example")] == [200, 200]
    assert (state(table), news()) == ("asked", [ASKING])
    assert table.post("/mail/confirmation", "SU", json={"code": "0" * 48}).status_code == 422
    assert [confirm(table, inbox[0]).status_code for _ in range(2)] == [200, 200]
    assert (state(table), news()) == ("confirmed", [ASKING, NOTICE])


def test_the_code_is_neither_stored_nor_shown_to_the_seat(table, store, inbox, posted):
    answer = ask_for(table, "su@club.example").text
    posted()
    code = link_in(inbox[0]).partition("code=")[2]
    assert code not in answer + table.get("/mail", "SU").text + str(store.private(table.id))


def test_a_link_confirms_only_the_address_that_it_went_to(table, inbox, asks, news):
    asks(table, "mine@club.example")
    confirm(table, inbox[0])
    asks(table, "stranger@club.example")
    assert confirm(table, inbox[0]).status_code == 422
    assert (state(table), news()) == ("asked", [ASKING, ASKING])


def test_the_email_is_the_same_whatever_the_game_is_called(store, inbox, asks):
    for title in ("Ours", "Cheap watches at shop.example"):
        asks(another_table(store, title=title), "su@club.example")
    first, second = ((mail[1]["Subject"], mail[1].get_content().replace(link_in(mail), "")) for mail in inbox)
    assert first == second


def test_one_mailbox_is_asked_three_times_a_day_by_all_games_together_unless_it_answers(connect, inbox, asks):
    spellings = ["su@club.example", "SU@Club.example", "su+a@club.example", "su+b@club.example"]
    tables = [another_table(connect()) for _ in spellings]
    assert list(map(asks, tables, spellings)) == [200, 200, 200, 422]
    assert (len(inbox), state(tables[3])) == (3, None)
    confirm(tables[0], inbox[0])
    assert asks(tables[3], spellings[3]) == 200


def test_neither_a_seat_nor_the_server_writes_to_a_list_of_addresses(table, store, inbox, asks, monkeypatch):
    monkeypatch.setattr(limits, "MOST_FOR_SERVER", 6)
    assert [asks(table, f"{name}@club.example") for name in "abcdef"] == [200] * 5 + [422]
    other = another_table(store)
    assert ([asks(other, f"{name}@club.example") for name in "gh"], len(inbox)) == ([200, 422], 6)


def test_an_address_stored_before_there_was_confirming_is_asked_once_in_place_of_a_notice(table, store, inbox, news):
    stored = {"address:SU": f"{hash_of(table.tokens['SU'])} su@club.example"}
    store.append(table.id, Append(expected=None, private=stored))
    assert (state(table), news(), news()) == ("unconfirmed", [ASKING], [ASKING])
    confirm(table, inbox[0])
    assert news() == [ASKING, NOTICE]


def test_an_email_that_is_refused_can_be_asked_for_again_at_once(table, inbox, asks):
    inbox.answer = "451 Try later"
    asks(table, "su@club.example")
    assert state(table) == "unconfirmed"
    inbox.answer = "250 OK"
    asks(table, "su@club.example")
    assert confirm(table, inbox[-1]).status_code == 200


def test_workers_ask_and_confirm(redis_url, inbox, tmp_path):
    with Club(RedisStore(redis_url), redis_url, tmp_path) as club:
        club.start_worker()
        table = Table(club.app.test_client()).join("SU")
        assert ask_for(table, "su@club.example").status_code == 200
        assert (confirm(table, eventually(lambda: inbox)[0]).status_code, state(table)) == (200, "confirmed")
