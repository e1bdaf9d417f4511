"""Refuses a Redis that is set to lose data.

The settings are never changed from here. The server may be shared, and ``CONFIG SET`` lasts only until it restarts.
"""

from redis import Redis, exceptions

from replay.log.redis.connection import translating_errors
from replay.log.store import StoreUnavailable

SAFE_SETTINGS = {
    "appendonly": ("yes", "a crash loses every order since its last dump"),
    "appendfsync": ("always", "a power cut can lose orders that were acknowledged"),
    "no-appendfsync-on-rewrite": ("no", "a power cut while it rewrites its file can lose acknowledged orders"),
    "maxmemory-policy": ("noeviction", "it drops keys when it is full"),
}


class NotDurable(StoreUnavailable):
    """Redis could lose what it is given. Only its operator can mend that, and the message says how."""


def check_durable(connection: Redis, vouched: bool, *others: str) -> dict[str, str]:
    """Raise ``NotDurable`` unless Redis has the safe settings. Give those that it shows, with any ``others``.

    ``vouched`` is the operator's word for the settings that Redis hides. It excuses none that Redis shows.
    """
    shown = _settings(connection, [*SAFE_SETTINGS, *others])
    safe = {name: value for name, (value, _) in SAFE_SETTINGS.items()}
    if unsafe := [name for name in safe if shown.get(name, safe[name]) != safe[name]]:
        lines = [
            "Redis is set to lose data, so staffride will not write to it.",
            *(f"It has '{name} {shown[name]}', so {SAFE_SETTINGS[name][1]}." for name in unsafe),
            "Run these in redis-cli, without restarting Redis:",
            *(f"  CONFIG SET {name} {safe[name]}" for name in unsafe),
            "  CONFIG REWRITE",
            "The last keeps them after a restart. If Redis has no configuration file, add this to its command instead:",
            "  " + " ".join(f"--{name} {safe[name]}" for name in unsafe),
        ]
        raise NotDurable("\n".join(lines))
    if not vouched and (hidden := [f"'{name} {safe[name]}'" for name in safe if name not in shown]):
        raise NotDurable(
            "Redis hides its settings from CONFIG GET, so staffride cannot tell whether it can lose data. "
            f"See that it has {', '.join(hidden)}, or its provider's equivalent. Then set STAFFRIDE_REDIS_DURABLE=yes."
        )
    return shown


def _settings(connection: Redis, names: list[str]) -> dict[str, str]:
    with translating_errors(), connection.pipeline(transaction=False) as pipeline:
        # Redis 6.2 takes one name at a time.
        for name in names:
            pipeline.config_get(name)
        answers = pipeline.execute(raise_on_error=False)
        for answer in answers:
            if isinstance(answer, Exception) and not _is_hiding(answer):
                raise answer
    return {name: value for answer in answers if isinstance(answer, dict) for name, value in answer.items()}


def _is_hiding(fault: Exception) -> bool:
    """Whether an error means that Redis hides its settings. One that is only busy will show them later."""
    return isinstance(fault, exceptions.ResponseError) and not str(fault).startswith("BUSY")
