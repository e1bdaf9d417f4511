"""The script that removes a game from Redis in one step."""

from replay.log.redis.append import FILE_USES, GAME_PARTS, GAMES, LISTED, LISTINGS, key

SCRIPT = """
local listings, games, listed, uses, log, commentary, receipts, private, labels, snapshots = unpack(KEYS)
local game, file_prefix = unpack(ARGV)

-- The first write frees memory, so a Redis that is full runs the whole script.
redis.call('HDEL', listings, game)
redis.call('ZREM', games, game)
redis.call('ZREM', listed, game)
for _, name in ipairs(redis.call('HVALS', labels)) do
  if redis.call('HINCRBY', uses, name, -1) == 0 then
    redis.call('HDEL', uses, name)
    redis.call('UNLINK', file_prefix .. name)
  end
end
redis.call('UNLINK', log, commentary, receipts, private, labels, snapshots)
"""


def script_keys(game: str) -> list[str]:
    return [LISTINGS, GAMES, LISTED, FILE_USES, *(key(part, game) for part in (*GAME_PARTS, "snapshots"))]


def script_arguments(game: str) -> list[str]:
    return [game, key("file", "")]
