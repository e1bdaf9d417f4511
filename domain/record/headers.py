"""Reads the ``Key: value`` lines that open a record."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from domain.errors import UnusableInput, did_you_mean
from domain.game import About
from domain.option_names import every_seat, gathered, sorted_out
from domain.record.escapes import unescape
from domain.record.model import LONGEST_NAME, Headers, Line, RecordError, quoted
from domain.record.scanner import tidy
from domain.seating.sides import check_sides
from domain.spelling import spelt_as

KEYS = ("Game", "Scenario", "Title", "Dice", "Options", "Data", "Bots", "Date", "Annotator")
TABLE_KEYS = ("Name", "Sides", "Map")
"""For a game with no seats of its own. A table-side game may have a map too."""
DICE = ("declared", "server")
OWNERS_DATA = "with an owner's values"
MOST_TITLE_LINES = 4
LONGEST_HEADER = 4000

_REMARK = re.compile(r"(\\.)|#.*")
# A title or a name may well hold "#3", so there only a "#" that stands alone begins a remark.
_REMARK_IN_PROSE = re.compile(r"(?<!\S)#(?!\S).*")


def key_of(line: Line, keys: Iterable[str] = KEYS) -> str | None:
    key, colon, _ = line.text.partition(":")
    return spelt_as(tidy(key), keys) if colon else None


def second_record(line: Line) -> RecordError:
    message = f"Found {quoted(line.text)}, which seems to begin a second record. Put each game in a file of its own."
    return RecordError(line.line, message)


def read_headers(lines: Sequence[Line], about_of: Callable[[str], About]) -> tuple[Headers, tuple[str, ...]]:
    """The headers, and the seats that the game has with their options."""
    lines = [line for line in lines if tidy(line.text) and not line.text.startswith("#")]
    if long := next((line for line in lines if len(line.text) > LONGEST_HEADER), None):
        message = f"Found {quoted(long.text)}, which is over {LONGEST_HEADER:,} letters long. Write one header a line."
        raise RecordError(long.line, message)
    about = _game(lines, about_of)
    sides = () if about.seats else _sides(lines)
    keys = (*KEYS, *(TABLE_KEYS if sides else ("Map",) if about.has.table_side else ()), *every_seat(about), *sides)
    first = next(index for index, line in enumerate(lines) if key_of(line, keys))
    title = _title_above(lines[:first], about)
    found = _by_key(lines[first:], keys)
    _check_dice(found.get("Dice"))
    version, owners_data = _data(found.get("Data"))
    readings, options = _options([line for line in lines if key_of(line) == "Options"], about)
    seats = about.seats_for(options) or sides
    _check_players(found, seats)
    name = _prose(found["Name"]) if "Name" in found else ""
    headers = Headers(
        game=about.id,
        scenario=_scenario(found.get("Scenario"), about),
        title=_prose(found["Title"]) if "Title" in found else title or name,
        options=readings | options,
        data_version=version,
        owners_data=owners_data,
        data_line=found.get("Data", found["Game"]).line,
        options_line=found.get("Options", found["Game"]).line,
        players={seat: player for seat in seats if seat in found and (player := _prose(found[seat]))},
        bots=_bots(found.get("Bots"), seats),
        name=name,
        sides=sides,
        map=_prose(found["Map"]) if "Map" in found else "",
        map_line=found["Map"].line if "Map" in found else 0,
        date=_short(found.get("Date")),
        annotator=_short(found.get("Annotator")),
    )
    return headers, seats


def _game(lines: Sequence[Line], about_of: Callable[[str], About]) -> About:
    named = next((line for line in lines if key_of(line) == "Game"), None)
    if named is None:
        found = f"Found {quoted(lines[0].text)}, but no header names the game." if lines else "No game is named."
        raise RecordError(lines[0].line if lines else 1, f"{found} A record begins with a line 'Game: NAME'.")
    with _errors_on(named):
        return about_of(_value(named))


def _sides(lines: Sequence[Line]) -> tuple[str, ...]:
    line = next((line for line in lines if key_of(line, TABLE_KEYS) == "Sides"), None)
    if line is None:
        raise RecordError(lines[0].line, "No header names the sides. Add a line like 'Sides: Central, Allies'.")
    sides = tuple(filter(None, map(str.strip, re.split("[,;]", _value(line)))))
    with _errors_on(line):
        check_sides(sides, (*KEYS, *TABLE_KEYS))
    return sides


def _title_above(lines: Sequence[Line], about: About) -> str:
    """The title: the first line above the headers. A line there that looks like a header or an order is refused."""
    for count, line in enumerate(lines, 1):
        first, *rest = re.split(r"\s*[:=]\s*|\s", tidy(line.text))
        # "Annotated game" is a title.
        near_a_key = get_close_matches(first.title(), set(KEYS) - {"Annotator"}, cutoff=0.75)
        like_a_header = near_a_key and (len(rest) == 1 or key_of(line, [first]) or "=" in line.text)
        if like_a_header or first in about.seats or count > MOST_TITLE_LINES:
            raise _no_header(line, (*KEYS, *about.seats))
    return lines[0].text if lines else ""


def _by_key(lines: Sequence[Line], keys: Sequence[str]) -> dict[str, Line]:
    found: dict[str, Line] = {}
    for line in lines:
        key = key_of(line, keys)
        if key is None:
            raise _no_header(line, keys)
        if key == "Game" and key in found:
            raise second_record(line)
        if key in found and key != "Options":
            message = f"Found {quoted(line.text)}, but line {found[key].line} already gives '{key}'. Keep one of them."
            raise RecordError(line.line, message)
        found[key] = line
    return found


def _no_header(line: Line, keys: Sequence[str]) -> RecordError:
    sentences = [
        f"Found {quoted(line.text)}, which is not a header.",
        did_you_mean(re.split(r"[\s:=]", line.text)[0], keys),
        f"Write 'Key: value', where the key is one of {', '.join(keys)}. Orders go under a line '[play]'.",
    ]
    return RecordError(line.line, " ".join(filter(None, sentences)))


def _scenario(line: Line | None, about: About) -> str:
    if line is None:
        return about.scenario(None)
    with _errors_on(line):
        return about.scenario(spelt_as(_value(line), about.scenarios) or _value(line))


def _check_dice(line: Line | None) -> None:
    if line and not spelt_as(_value(line), DICE):
        raise RecordError(line.line, f"Found {quoted(line.text)}. The dice are {' or '.join(DICE)}.")


def _data(line: Line | None) -> tuple[str | None, bool]:
    if line is None:
        return None, False
    version, _, rest = _value(line).partition(" ")
    if not version or rest.casefold() not in ("", OWNERS_DATA):
        message = f"Found {quoted(line.text)}. Give a version of the bundled data, alone or followed by: {OWNERS_DATA}"
        raise RecordError(line.line, message)
    return unescape(version), bool(rest)


def _options(lines: Sequence[Line], about: About) -> tuple[dict[str, str], dict[str, str]]:
    """Every reading, and the options that are taken. One option may need another that a later line gives."""
    wanted: dict[str, str] = {}
    for line in lines:
        with _errors_on(line):
            wanted = gathered(about, [*wanted.items(), *_pairs(line)])
    if not lines:
        return sorted_out(about, ())
    with _errors_on(lines[-1]):
        return sorted_out(about, wanted.items())


def _check_players(found: Mapping[str, Line], seats: Sequence[str]) -> None:
    for key, line in found.items():
        if key not in (*KEYS, *TABLE_KEYS, *seats):
            message = f"Found {quoted(line.text)}, but with these options the seats are {', '.join(seats)}."
            raise RecordError(line.line, f"{message} Add the option that seats {key}, or drop this line.")


def _bots(line: Line | None, seats: Sequence[str]) -> dict[str, str]:
    if line is None:
        return {}
    with _errors_on(line):
        bots = {spelt_as(seat, seats) or seat: kind for seat, kind in _pairs(line)}
        if not all(bots.values()):
            raise UnusableInput("Write each item as 'SEAT=KIND', with commas between them.")
        if not bots.keys() <= set(seats):
            raise UnusableInput(f"The seats are {', '.join(seats)}.")
    return bots


def _pairs(line: Line) -> Iterator[tuple[str, str]]:
    """A header's ``name=value`` items. A name that stands alone has an empty value."""
    for item in filter(str.strip, re.split(r"[,;]", _value(line))):
        name, equals, value = (unescape(part.strip()) for part in item.partition("="))
        if not name or (equals and not value):
            raise UnusableInput("Write each item as 'name=choice', with commas between them.")
        yield name, value


def _value(line: Line) -> str:
    return tidy(_REMARK.sub(lambda found: found[1] or "", line.text.partition(":")[2]))


def _prose(line: Line) -> str:
    return unescape(_REMARK_IN_PROSE.sub("", line.text.partition(":")[2]).strip())


def _short(line: Line | None) -> str:
    if line and len(_prose(line)) > LONGEST_NAME:
        raise RecordError(line.line, f"Found {quoted(line.text)}. Shorten its value to {LONGEST_NAME} letters.")
    return _prose(line) if line else ""


@contextmanager
def _errors_on(line: Line) -> Iterator[None]:
    """Report any ``UnusableInput`` as an error on this line."""
    try:
        yield
    except UnusableInput as fault:
        raise RecordError(line.line, f"In {quoted(line.text)}: {fault}") from None
