"""Refuses a Redis user whose ACL lacks something that staffride or RQ needs, and names it."""

import re
from collections.abc import Iterator, Sequence

from redis import Redis
from redis.exceptions import ResponseError

from domain.errors import UnusableInput
from replay.log.redis.connection import translating_errors

PREFIXES = ("staffride:", "rq:")
RULES = "~staffride:* ~rq:* +@all -@dangerous +info +config|get"
"""ACL rules that are enough. No channel is used."""
COMMANDS = {
    "": "PING TIME INFO UNWATCH",
    "KEY": "GET MGET INCR DEL UNLINK EXISTS TYPE PERSIST WATCH HGETALL HVALS HLEN LLEN LPOP SMEMBERS XLEN ZCARD",
    "KEY 0": "SET SETNX INCRBY EXPIRE HGET HMGET HSCAN HDEL HEXISTS RPUSH LPOS BLPOP SADD SREM ZREM ZSCORE",
    "KEY 0 0": "HSET HSETNX HINCRBY HINCRBYFLOAT LRANGE LREM XRANGE ZADD ZCOUNT ZRANGE ZREVRANGE",
    "KEY 0 1": "ZRANGEBYSCORE ZREVRANGEBYSCORE ZREMRANGEBYSCORE",
    "KEY KEY": "RENAME",
    "KEY * line 0": "XADD",
    "STREAMS KEY 0": "XREAD",
    "STREAM KEY": "XINFO",
    "LOAD return": "SCRIPT",
    "0 0": "EVAL EVALSHA",
}
"""The commands that are used, in scripts too, by arguments that Redis accepts for them."""


def check_access(client: Redis) -> None:
    """Raise ``UnusableInput`` if the user may not run one of ``COMMANDS``, or use keys with one of ``PREFIXES``."""
    lacking: dict[str, None] = {}
    with translating_errors():
        for prefix in PREFIXES:
            for denial in _denials(client, list(_samples(f"{prefix}trial"))):
                command = re.search(r"'([^']+)' command", denial)
                lacking[f"+{command[1]}" if command else f"~{prefix}*"] = None
    if lacking:
        raise UnusableInput(
            f"The Redis user's ACL lacks {' '.join(lacking)}, so staffride cannot work.\n"
            f"As an administrator, give it all that is needed: ACL SETUSER NAME {RULES}"
        )


def _samples(key: str) -> Iterator[list[str]]:
    for arguments, names in COMMANDS.items():
        yield from ([name, *arguments.replace("KEY", key).split()] for name in names.split())


def _denials(client: Redis, commands: Sequence[Sequence[str]]) -> list[str]:
    """What the ACL says against these commands. None is run: they are queued in a transaction that is abandoned."""
    pool, faults = client.connection_pool, []
    connection = pool.connection_class(**pool.connection_kwargs)
    try:
        for step in ("MULTI", "EXEC", "MULTI"):
            connection.send_command(step)
            connection.read_response()
        for command in commands:
            connection.send_command(*command)
            try:
                connection.read_response()
            except ResponseError as fault:
                faults.append(str(fault))
    except ResponseError as fault:
        faults.append(str(fault))
    finally:
        connection.disconnect()
    return [fault for fault in faults if "no permissions" in fault.lower()]
