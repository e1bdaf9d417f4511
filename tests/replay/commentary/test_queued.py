from replay.log.redis.store import RedisStore
from tests.workers.queue.club import API, Club, bearer


def test_a_note_sent_while_no_worker_runs_is_written_once_when_one_returns(redis_url, tmp_path):
    with Club(RedisStore(redis_url), redis_url, tmp_path) as club:
        game = club.new_game()
        url, token = f"{API}/games/{game.id}/commentary", game.tokens["NO"]

        def send():
            body = {"kind": "note", "at": 1, "data": {"text": "Patience"}, "private": True}
            return club.app.test_client().post(url, json=body, headers=bearer(token) | {"Idempotency-Key": "k"})

        queued = send()
        assert club.get(queued.location, game.tokens["SU"]).status_code == 401
        club.start_worker()
        assert club.follow(queued, token).status_code == 200
        assert [send().json] == club.get(url, token).json["remarks"]
