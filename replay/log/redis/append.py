"""The compare-and-append that Redis runs for the store, and the keys that it writes."""

from collections.abc import Mapping
from itertools import chain

from msgspec.json import encode

from replay.log.rows import Rows, Table
from replay.log.store import Append

FORMAT_VERSION = 1

FORMAT = "staffride:format"
LISTINGS = "staffride:listings"
"""A hash of each game's row, by its id."""
GAMES = "staffride:games"
"""Every id, scored by the order in which the games were begun."""
LISTED = "staffride:listed"
"""The ids of the games on the home page, with the same scores."""
FILE_USES = "staffride:file-uses"
"""A hash of how many labels, in all games, each file has."""
GAME_PARTS = ("log", "commentary", "receipts", "private", "files")
"""The keys that an append writes for its own game."""
TABLES: Mapping[Table, str] = {"entries": "log", "commentary": "commentary", "receipts": "receipts"}
"""Those of them that a draft may replace, in the script's order."""

DRAFT_SCRIPT = """
local draft, table, life = KEYS[1], ARGV[1], ARGV[2]
for index = 3, #ARGV, 2 do
  if table == 'receipts' then
    redis.call('HSET', draft, ARGV[index], ARGV[index + 1])
  else
    redis.call('XADD', draft, ARGV[index] .. '-0', 'line', ARGV[index + 1])
  end
end
redis.call('EXPIRE', draft, life)
"""
"""It adds one part to a draft, which lapses unless an append takes it."""

SCRIPT = """
local format, listings, games, listed, uses, log, commentary, receipts, private, labels = unpack(KEYS, 1, 10)
local version, game, expected, row, is_listed, first_comment, instance = unpack(ARGV, 1, 7)
local drafts = {
  {key = KEYS[11], rows = tonumber(ARGV[8]), count = 'XLEN', replaces = log},
  {key = KEYS[12], rows = tonumber(ARGV[9]), count = 'XLEN', replaces = commentary},
  {key = KEYS[13], rows = tonumber(ARGV[10]), count = 'HLEN', replaces = receipts},
}

local cursor = 11
local function next_pairs()
  local found = {}
  for index = 1, tonumber(ARGV[cursor]) do
    found[index] = {name = ARGV[cursor + 2 * index - 1], value = ARGV[cursor + 2 * index]}
  end
  cursor = cursor + 2 * #found + 1
  return found
end
local entries = next_pairs()
local comments = next_pairs()
local new_receipts = next_pairs()
local values = next_pairs()
local files = next_pairs()

-- Redis undoes nothing when a script fails, so all that could fail is tried before the first write.
local kept_version = redis.call('GET', format)
if kept_version and kept_version ~= version then return {'format', kept_version} end
for index, kind in ipairs({'string', 'hash', 'zset', 'zset', 'hash', 'stream', 'stream', 'hash', 'hash', 'hash'}) do
  local found = redis.call('TYPE', KEYS[index]).ok
  if found ~= kind and found ~= 'none' then return redis.error_reply('WRONGTYPE ' .. KEYS[index]) end
end
for _, receipt in ipairs(new_receipts) do
  local earlier = redis.call('HGET', receipts, receipt.name)
  if earlier then return {'used', earlier} end
end

local function last_number(stream)
  if redis.call('EXISTS', stream) == 0 then return 0 end
  local facts = redis.call('XINFO', 'STREAM', stream)
  for index = 1, #facts, 2 do
    if facts[index] == 'last-generated-id' then return tonumber(string.match(facts[index + 1], '%d+')) end
  end
end
local position = last_number(log)
local log_follows = (expected == '' and position > 0) or tonumber(expected) == position
if not log_follows or (first_comment ~= '' and tonumber(first_comment) ~= last_number(commentary) + 1) then
  return {'stale', position}
end
if instance ~= '*' and (cjson.decode(redis.call('HGET', listings, game) or '{}').instance or '') ~= instance then
  return {'stale', position}
end
for _, draft in ipairs(drafts) do
  if draft.rows > 0 and redis.call(draft.count, draft.key) ~= draft.rows then return {'lapsed', 0} end
end
for index = 14, #KEYS do
  local parts = redis.call('HGET', KEYS[index], 'parts')
  if not parts or redis.call('HLEN', KEYS[index]) ~= parts + 1 then return {'lacking', 0} end
end

-- A full Redis refuses a script's first write, if that is of a kind that takes memory, and never a later one.
redis.call('SETNX', format, version)
for _, draft in ipairs(drafts) do
  if draft.rows > 0 then
    redis.call('UNLINK', draft.replaces) -- RENAME would free it while everybody waits.
    redis.call('RENAME', draft.key, draft.replaces)
    redis.call('PERSIST', draft.replaces)
  end
end
for _, entry in ipairs(entries) do redis.call('XADD', log, entry.name .. '-0', 'line', entry.value) end
for _, comment in ipairs(comments) do redis.call('XADD', commentary, comment.name .. '-0', 'line', comment.value) end
for _, receipt in ipairs(new_receipts) do redis.call('HSET', receipts, receipt.name, receipt.value) end
for _, pair in ipairs(values) do redis.call('HSET', private, pair.name, pair.value) end
for index, file in ipairs(files) do
  if redis.call('HSETNX', labels, file.name, file.value) == 1 then
    redis.call('HINCRBY', uses, file.value, 1)
    redis.call('PERSIST', KEYS[13 + index])
  end
end
if row ~= '' then
  redis.call('HSET', listings, game, row)
  local serial = redis.call('ZSCORE', games, game)
  if not serial then
    serial = (redis.call('ZREVRANGE', games, 0, 0, 'WITHSCORES')[2] or 0) + 1
    redis.call('ZADD', games, serial, game)
  end
  if is_listed == '1' then redis.call('ZADD', listed, serial, game) else redis.call('ZREM', listed, game) end
end
return {'done', 0}
"""


def key(part: str, game: str) -> str:
    return f"staffride:{part}:{game}"


def script_keys(game: str, draft: str, named: Mapping[str, str]) -> list[str]:
    own = [key(part, game) for part in GAME_PARTS]
    drafts = [draft_key(draft, table) for table in TABLES]
    return [FORMAT, LISTINGS, GAMES, LISTED, FILE_USES, *own, *drafts, *(key("file", name) for name in named.values())]


def draft_key(draft: str, table: Table) -> str:
    return key("draft", f"{draft}:{table}")


def script_arguments(
    game: str, append: Append, rows: Rows, drafted: Mapping[Table, int], named: Mapping[str, str]
) -> list[bytes | str | int]:
    """The script's ARGV: seven single values, each draft's length, then five lists of pairs, each after its length.

    JSON is passed as opaque bytes, so Lua cannot alter it.
    """
    arguments: list[bytes | str | int] = [
        FORMAT_VERSION,
        game,
        "" if append.expected is None else append.expected,
        encode(append.listing) if append.listing else "",
        int(bool(append.listing and append.listing.listed)),
        append.comments[0].comment if append.comments else "",
        "*" if rows.instance is None else rows.instance,
        *(drafted.get(table, 0) for table in TABLES),
    ]
    for pairs in (*(rows.short.get(table, ()) for table in TABLES), append.private.items(), named.items()):
        arguments += (len(pairs), *chain.from_iterable(pairs))
    return arguments
