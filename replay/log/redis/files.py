"""Games' pictures and attachments in Redis. ``replay.log.files`` says how they are written.

A file is a hash of its parts by number, with their count under ``parts``. It expires until a game has it.
"""

from collections.abc import Collection, Sequence

from redis import Redis

from replay.log.files import UNCLAIMED_LIFE
from replay.log.redis.append import FILE_USES, key
from replay.log.redis.connection import translating_errors
from replay.log.store import Part

WRITE = """
local uses, file = unpack(KEYS)
local name, number, parts, content, life = unpack(ARGV)
redis.call('HSET', file, 'parts', parts, number, content)
if redis.call('HEXISTS', uses, name) == 0 then redis.call('EXPIRE', file, life) end
"""
DISCARD = """
local uses, file = unpack(KEYS)
if redis.call('HEXISTS', uses, ARGV[1]) == 0 then redis.call('UNLINK', file) end
"""


class RedisFiles:
    def __init__(self, connection: Redis) -> None:
        self._connection = connection
        self._write, self._discard = map(connection.register_script, (WRITE, DISCARD))

    def names(self, game: str) -> dict[str, str]:
        with translating_errors():
            named = self._connection.execute_command("HGETALL", key("files", game))  # type: ignore[no-untyped-call]
        return {label.decode(): name.decode() for label, name in named.items()}

    def read(self, name: str, number: int) -> Part | None:
        with translating_errors():
            parts, content = self._connection.hmget(key("file", name), ["parts", str(number)])
        return Part(name, number, int(parts), content) if parts and isinstance(content, bytes) else None

    def lacking(self, names: Collection[str]) -> list[str]:
        with translating_errors(), self._connection.pipeline(transaction=False) as pipeline:
            for name in names:
                pipeline.hget(key("file", name), "parts")
                pipeline.hlen(key("file", name))
            found = pipeline.execute()
        counts = zip(names, found[::2], found[1::2], strict=True)
        return [name for name, parts, fields in counts if fields != int(parts or 0) + 1]

    def write(self, parts: Sequence[Part]) -> None:
        with translating_errors(), self._connection.pipeline(transaction=False) as pipeline:
            for part in parts:
                self._write([FILE_USES, key("file", part.name)], [*part, UNCLAIMED_LIFE], pipeline)
            pipeline.execute()

    def discard(self, names: Collection[str]) -> None:
        with translating_errors(), self._connection.pipeline(transaction=False) as pipeline:
            for name in names:
                self._discard([FILE_USES, key("file", name)], [name], pipeline)
            pipeline.execute()
