"""What the service does while no worker answers."""

import json
import zlib
from dataclasses import replace

import pytest

from service.app import create_app
from tests.workers.queue.club import API, bearer
from workers.commands.handler import handle
from workers.commands.messages import Accepted, BotTurn, Create, Refused, Reseat
from workers.queue.jobs import MOST_STARTS, JobRunner
from workers.queue.tickets import TICKET


def take(club, queue="orders"):
    """Pop a job as a worker would, and give its ticket and its id."""
    job = club.store.connection.lpop(f"rq:queue:{queue}").decode()
    return job.rpartition("-")[0], job


def run_next(club, queue="orders"):
    JobRunner(club.store, club.tickets).run(*take(club, queue))


def test_with_no_worker_the_answer_is_a_202_that_says_so(club):
    queued = club.send(club.new_game())
    assert (queued.status_code, queued.json["status"], queued.json["no_worker"]) == (202, "queued", True)
    assert "No worker is running" in queued.json["detail"]


def test_a_deletion_waits_for_a_worker_and_only_its_sender_can_follow_it(club):
    game, client = club.new_game(), club.app.test_client()
    copy = client.post(f"{API}/games/{game.id}/copies", headers=bearer(game.tokens["NO"])).json
    queued = client.delete(f"{API}/games/{copy['id']}", headers=bearer(copy["token"]))
    assert (queued.status_code, club.store.head(copy["id"]).kind) == (202, "copy")
    run_next(club)
    assert [club.get(queued.location, token).status_code for token in (copy["token"], game.tokens["NO"])] == [200, 401]
    assert (club.store.head(copy["id"]), club.store.head(game.id).position) == (None, game.position)


def test_a_busy_worker_is_waited_for_and_then_the_answer_is_a_202(club):
    game = club.new_game()
    club.tickets.beat("busy", lasts=60)
    club.app = create_app(club.store, replace(club.dispatcher, timeout=0.05))
    queued = club.send(game)
    assert (queued.status_code, queued.json["no_worker"]) == (202, False)


def test_retries_of_a_queued_order_share_one_job_and_one_address(club):
    game = club.new_game()
    assert len({club.send(game).location for _ in range(3)}) == 1
    assert club.tickets.depths() == {"orders": 1, "bots": 0, "reports": 0}


def test_no_job_is_left_in_redis_whether_it_was_run_taken_back_or_lost(club):
    game = club.new_game()
    club.send(game), club.send(game)
    assert len(club.store.connection.keys("rq:job:*")) == 1
    take(club)
    assert club.tickets.rescue(after=0)
    run_next(club)
    assert club.store.head(game.id).position > game.position
    assert club.store.connection.keys("rq:job:*") == []


@pytest.mark.parametrize("answered", [False, True])
def test_only_the_senders_token_can_follow_an_order(club, answered):
    game, other = club.new_game(), club.new_game()
    location = club.send(game).location
    if answered:
        run_next(club)
    strangers = [None, other.tokens[game.seat], *(token for seat, token in game.tokens.items() if seat != game.seat)]
    assert {club.get(location, token).status_code for token in strangers} == {401, 403}
    assert club.get(location.replace(game.id, other.id), other.tokens[game.seat]).status_code == 404
    assert club.get(location, game.tokens[game.seat]).status_code == (200 if answered else 202)


def test_a_queued_game_and_a_queued_join_hand_over_their_tokens_at_once(club):
    client = club.app.test_client()
    made = client.post(f"{API}/games", json={"game": "coree1950"})
    invitation = made.json["seats"]["NO"]
    run_next(club)
    assert club.get(made.location).status_code == 401
    assert club.follow(made, invitation).status_code == 201
    joined = client.post(f"{API}/games/{made.json['id']}/join", json={}, headers=bearer(invitation))
    run_next(club)
    assert club.get(joined.location, made.json["seats"]["SU"]).status_code == 401
    assert club.follow(joined, joined.json["token"]).status_code == 200


def test_an_old_refusal_is_not_served_for_a_later_retry(club):
    game = club.new_game()
    first = club.send(game)
    club.tickets.answer(club.tickets.claim(*take(club)), Refused("stale", "Not yet."))
    assert club.follow(first, game.tokens[game.seat]).status_code == 409
    retry = club.send(game)
    assert club.get(retry.location, game.tokens[game.seat]).status_code == 202
    run_next(club)
    assert club.follow(retry, game.tokens[game.seat]).status_code == 200


def test_a_worker_that_was_taken_for_dead_cannot_answer_late(club):
    club.send(club.new_game())
    late = club.tickets.claim(*take(club))
    assert club.tickets.rescue(after=0) == [late.ticket]
    club.tickets.answer(late, Refused("stale", "Long ago."))
    assert club.tickets.answer_to(late.ticket) is None


def test_a_job_that_is_still_in_its_queue_is_not_rescued(club):
    club.send(club.new_game())
    assert club.tickets.rescue(after=0) == []


def test_a_command_that_keeps_killing_its_workers_is_given_up(club):
    game = club.new_game()
    queued = club.send(game)
    for _ in range(MOST_STARTS):
        club.tickets.claim(*take(club))
        club.tickets.rescue(after=0)
    run_next(club)
    assert club.follow(queued, game.tokens[game.seat]).status_code == 500
    assert club.store.head(game.id).position == game.position


def test_an_answer_that_was_promised_is_kept_for_a_week(club):
    ticket = club.send(club.new_game()).json["command"]
    run_next(club)
    assert round(club.store.connection.ttl(TICKET + ticket) / 86400) == 7


def test_a_job_is_json_and_names_only_its_ticket(club):
    club.send(club.new_game())
    ticket, job = take(club)
    data = zlib.decompress(club.store.connection.hget(f"rq:job:{job}", "data"))
    assert json.loads(data) == ["workers.queue.jobs.run_ticket", None, [ticket, job], {}]


def test_nudging_a_bot_never_waits_and_does_not_pile_up(club):
    seat = club.new_game().seat
    handle(club.store, Create("g", game="coree1950", token_hashes={}, bots={seat: "random"}))
    head = club.store.head("g")
    assert head.bot_due
    assert {club.dispatcher.dispatch(BotTurn("g")) for _ in range(5)} == {Accepted(head.position, head.position)}
    assert club.tickets.depths() == {"orders": 0, "bots": 1, "reports": 0}


def test_a_bots_turn_that_loses_a_race_is_queued_again(club, monkeypatch):
    seat = club.new_game().seat
    handle(club.store, Create("g", game="coree1950", token_hashes={}, bots={seat: "random"}))
    club.dispatcher.dispatch(BotTurn("g"))

    def overtaken(game, append):
        monkeypatch.undo()
        handle(club.store, Reseat("g", holder="spectator", new_token_hash="new"))
        club.store.append(game, append)

    monkeypatch.setattr(club.store, "append", overtaken)
    run_next(club, "bots")
    assert club.store.head("g").bot_due
    run_next(club, "bots")
    assert not club.store.head("g").bot_due


def test_health_counts_workers_and_queued_commands(club):
    club.send(club.new_game())
    queues = {"orders": 1, "bots": 0, "reports": 0}
    assert club.get(f"{API}/health").json == {"status": "no-worker", "store": "redis", "workers": 0, "queues": queues}
