"""Real ``staffride worker`` processes."""

import os
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from replay.log.redis.store import RedisStore
from tests.support.redis_server import RedisServer
from tests.workers.queue.club import API, Club, eventually
from workers.commands.handler import handle
from workers.commands.messages import BotTurn, Create, Order, Pending
from workers.commands.seats.tokens import hash_of
from workers.queue import tickets


def test_a_queued_order_is_applied_when_a_worker_returns_and_eight_twins_get_that_answer(club):
    game = club.new_game()
    queued = club.send(game)
    club.start_worker()
    answer = club.follow(queued, game.tokens[game.seat])
    with ThreadPoolExecutor(8) as pool:
        twins = list(pool.map(club.send, [game] * 8))
    assert [(twin.status_code, twin.json) for twin in twins] == [(200, answer.json)] * 8
    assert club.store.head(game.id).position == answer.json["position"] > game.position


def test_orders_go_before_bots_and_a_bot_that_a_command_leaves_due_plays(club):
    game = club.new_game()
    bots = {game.seat: "random"}
    handle(club.store, Create("early", game="coree1950", token_hashes={}, bots=bots))
    club.dispatcher.dispatch(BotTurn("early"))
    made = club.app.test_client().post(f"{API}/games", json={"game": "coree1950", "bots": bots})
    club.start_worker()
    eventually(lambda: club.log().count("(botturn)") == 2)
    assert re.findall(r"\((create|botturn)\)", club.log()) == ["create", "botturn", "botturn"]
    assert not club.store.head(made.json["id"]).bot_due


def test_a_dispute_waits_with_the_bots_and_not_with_the_orders(club):
    game = club.new_game()
    with pytest.raises(Pending):
        club.dispatcher.dispatch(Order(game.id, seat=game.seat, token_hash="", order="resign", expected=1, key="k"))
    assert club.tickets.depths() == {"orders": 0, "bots": 1, "reports": 0}


@pytest.mark.slow
def test_one_of_two_workers_is_kept_from_bots_until_it_is_alone(club):
    stuck = (
        "if type(command).__name__ == 'BotTurn' and not os.path.exists('go'): "
        "pathlib.Path('stuck').write_text(str(os.getpid())); time.sleep(600)"
    )
    games = [club.new_game() for _ in range(4)]
    club.start_worker(stuck), club.start_worker(stuck)
    time.sleep(1)  # For a heartbeat of each. Each then takes one of these orders, and chooses its queues again.
    assert [club.send(game).status_code for game in games[:3]] == [200] * 3
    for name in ("a", "b"):
        handle(club.store, Create(name, game="coree1950", token_hashes={}, bots={games[0].seat: "random"}))
        club.dispatcher.dispatch(BotTurn(name))
    thinker = eventually(lambda: (club.folder / "stuck").exists() and (club.folder / "stuck").read_text())
    assert (club.send(games[3]).status_code, club.tickets.depths()["bots"]) == (200, 1)
    (club.folder / "go").touch()
    os.kill(int(thinker), 9)
    eventually(lambda: not any(club.store.head(name).bot_due for name in ("a", "b")))


def test_jobs_are_run_again_whether_their_worker_died_in_them_or_before_starting_them(club):
    games = [club.new_game(), club.new_game()]
    queued = [club.send(game) for game in games]
    club.store.connection.lpop("rq:queue:orders")
    assert club.start_worker("os.kill(os.getpid(), 9)").wait() == -9
    club.start_worker()
    for game, response in zip(games, queued, strict=True):
        assert club.follow(response, game.tokens[game.seat]).status_code == 200


def test_a_job_that_0_2_0_left_in_the_queue_is_run_once_after_an_upgrade(club, monkeypatch):
    monkeypatch.setattr(tickets, "JOB", "workers.queue_jobs.run_ticket")
    game, ticket, token = club.new_game(), "0" * 32, "invited"
    order = club.send(game)
    # Its commands had no 'retry', so their tickets' ids are not those that they would get today.
    club.tickets.issue(ticket, Create("old", game="coree1950", token_hashes={"NO": hash_of(token)}), "orders")
    created = club.get(f"{API}/games/old/commands/{ticket}", token)
    club.start_worker()
    answers = [club.follow(order, game.tokens[game.seat]), club.follow(created, token)]
    assert ([answer.status_code for answer in answers], club.runs()) == ([200, 201], 2)


def test_a_long_job_is_not_taken_for_a_lost_one(club):
    club.start_worker("time.sleep(2)")
    assert club.send(club.new_game()).status_code == 200
    assert club.runs() == 1


def test_a_command_that_raises_fails_alone_and_leaves_no_secret_in_the_log(club):
    game = club.new_game()
    club.start_worker("if run == 1: raise ValueError(command)")
    failed = club.send(game)
    assert (failed.status_code, failed.content_type, club.runs()) == (500, "application/problem+json", 1)
    assert club.send(game).status_code == 200
    assert re.search(f"game {game.id}: command [0-9a-f]{{32}} raised ValueError", club.log())
    assert hash_of(game.tokens[game.seat]) not in club.log()
    assert repr(game.order) not in club.log()


def test_a_command_that_finds_the_store_unavailable_is_run_again(club):
    club.start_worker("if run < 3: raise StoreUnavailable('Full.')")
    assert (club.send(club.new_game()).status_code, club.runs()) == (200, 3)


def test_a_worker_that_is_told_to_stop_finishes_its_job_and_leaves_the_count(club):
    game = club.new_game()
    worker = club.start_worker("os.kill(os.getpid(), 15)")
    assert club.send(game).status_code == 200
    assert (worker.wait(30), club.tickets.workers()) == (0, 0)


def test_redis_down_is_a_503_and_the_same_worker_serves_when_it_is_back(tmp_path):
    with RedisServer(tmp_path) as redis, Club(RedisStore(redis.url), redis.url, tmp_path) as club:
        game = club.new_game()
        club.start_worker()
        redis.kill()
        assert [club.send(game).status_code, club.get(f"{API}/health").status_code] == [503, 503]
        redis.start()
        eventually(lambda: club.get(f"{API}/health").json.get("workers") == 1)
        eventually(lambda: club.send(game).status_code == 200)
