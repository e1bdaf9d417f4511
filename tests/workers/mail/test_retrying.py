"""What follows a notice that fails, and the test notice."""

import time
from email.utils import formatdate

import pytest

from replay.log.redis.store import RedisStore
from tests.service.conftest import Table
from tests.workers.mail.conftest import DISCORD, ask_for, confirm, last_notice
from tests.workers.queue.club import Club, eventually
from workers.notices import outbox


@pytest.fixture
def table(table, hook, later):
    ask_for(table.join("SU"), hook.url + DISCORD)
    return table


def dispute(table):
    assert table.order("challenge 2 because no").status_code == 200


def ask_for_test(table, who="SU"):
    return table.post("/mail/test", who, json={}).status_code


def test_a_passing_failure_is_tried_again_no_sooner_than_the_receiver_asks(table, hook, posted, later):
    hook.answers = [503, 429]
    dispute(table)
    posted()
    assert (last_notice(table)["outcome"], bool(last_notice(table)["next_try"])) == ("unavailable", True)
    assert [later(), later(), later()] == pytest.approx([2, 30, None], abs=1)
    assert (len(hook.calls), last_notice(table)["outcome"], last_notice(table)["next_try"]) == (3, "sent", None)


def test_a_new_notice_also_waits_out_a_pause(table, hook, posted, later):
    hook.answers, hook.retry_after = [429], formatdate(time.time() + 600, usegmt=True)
    dispute(table)
    dispute(table)
    posted()
    assert len(hook.calls) == 1
    assert [later(), later(), later()] == pytest.approx([600, 0, None], abs=5)
    assert len(hook.calls) == 3


def test_a_notice_is_given_up_after_six_tries(table, hook, later):
    hook.answers = [500] * 9
    dispute(table)
    assert list(iter(later, None)) == pytest.approx([2, 15, 120, 900, 3600], abs=1)
    assert (len(hook.calls), last_notice(table)["next_try"]) == (6, None)


@pytest.mark.parametrize(("answer", "outcome"), [(None, "unanswered"), (504, "unanswered"), (400, "refused")])
def test_what_may_have_arrived_or_never_will_is_not_sent_again(table, hook, later, answer, outcome):
    hook.answers = [answer]
    dispute(table)
    assert (later(), len(hook.calls), last_notice(table)["outcome"]) == (None, 1, outcome)


def test_a_deleted_discord_webhook_is_left_alone_until_it_is_saved_again(table, hook, posted):
    hook.answers = [404]
    dispute(table)
    dispute(table)
    posted()
    assert (len(hook.calls), last_notice(table)["outcome"]) == (1, "refused")
    ask_for(table, hook.url + DISCORD)
    dispute(table)
    posted()
    assert last_notice(table)["outcome"] == "sent"


def test_a_retry_lapses_with_its_address(table, hook, posted, later):
    hook.answers = [503]
    dispute(table)
    posted()
    ask_for(table, None)
    later()
    assert len(hook.calls) == 1


def test_processes_that_start_take_up_a_retry_and_only_one_sends_it(table, store, hook, later):
    hook.answers = [503]
    dispute(table)
    for _ in range(2):
        outbox.resume_retries(store)
    assert (len(list(iter(later, None))), len(hook.calls)) == (3, 2)


def test_an_email_that_is_put_off_is_sent_later(table, inbox, posted, later):
    ask_for(table, "su@club.example")
    posted()
    assert ask_for_test(table) == 422, "It is not confirmed."
    confirm(table, inbox.pop())
    inbox.answer = "451 Greylisted"
    dispute(table)
    posted()
    inbox.answer = "250 OK"
    assert (len(list(iter(later, None))), len(inbox), last_notice(table)["outcome"]) == (1, 2, "sent")


def test_a_test_notice_is_limited_and_tells_nothing_of_the_receivers_answer(table, hook, posted, later):
    assert [ask_for_test(table, who) for who in ("NO", "spectator")] == [422, 403]
    ask_for(table, hook.url)
    hook.answers, shown = [301, 401, 403, 404, 405, 503], []
    for _ in range(10):
        assert ask_for_test(table) == 200
        posted()
        shown.append(last_notice(table))
    assert [one["outcome"] for one in shown] == ["refused"] * 5 + ["unavailable"] + ["sent"] * 4
    assert set(shown[0]) == {"outcome", "at", "next_try"}
    assert (ask_for_test(table), later()) == (422, None)
    assert [body["kind"] for _, body in hook.calls] == ["test"] * 10


def test_on_redis_another_worker_sends_what_a_dead_one_left(redis_url, hook, tmp_path):
    with Club(RedisStore(redis_url), redis_url, tmp_path) as club:
        first = club.start_worker()
        table = Table(club.app.test_client()).join("SU")
        ask_for(table, hook.url + DISCORD)
        hook.answers = [503]
        dispute(table)
        eventually(lambda: last_notice(table))
        first.kill()
        club.start_worker()
        eventually(lambda: last_notice(table)["outcome"] == "sent")
        assert ask_for_test(table) == 200
        eventually(lambda: last_notice(table)["outcome"] == "sent")
        assert [body["kind"] for _, body in hook.calls] == ["dispute", "dispute", "test"]
