import pytest

from replay.log.redis.store import RedisStore
from tests.workers.queue.club import Club


@pytest.fixture
def club(redis_url, tmp_path):
    with Club(RedisStore(redis_url), redis_url, tmp_path) as club:
        yield club
