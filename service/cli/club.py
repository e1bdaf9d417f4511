"""``games`` and ``delete``: the operator's list of every game, and removing one."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any
from unicodedata import normalize

import click
import wcwidth

from domain.errors import UnusableInput
from domain.prose import counted
from replay.log.paging import every_game
from replay.log.titles import title_of
from replay.projection.stored_game import StoredGame
from replay.views.rows import row_of
from service.cli.support.terminal import harmless, say, say_json
from service.wiring import open_store
from workers.commands.listing import complete
from workers.commands.owning import remove

Row = dict[str, Any]

HEADINGS = {
    "id": "Id",
    "title": "Title",
    "kind": "Kind",
    "players": "Players",
    "waiting": "Waiting for",
    "days_waiting": "Days",
    "disputes": "Disputes",
    "result": "Result",
}
CSV_COLUMNS = (*HEADINGS, "game", "turn", "last_order", "public")
WIDEST = 40
"""In a terminal's columns. A longer title is cut short in the table."""

FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")
"""Where a spreadsheet would begin a formula. Where semicolons part the cells, that may be after one."""
NUMBER = re.compile(r"[\d\s.,:/%eE+-]+")
"""What it would make a number or a date of."""


@click.command("games")
@click.option("--player", metavar="NAME", help="Only the games of this player: a name, or whole words of one.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
def games_command(player: str | None, as_json: bool, as_csv: bool) -> None:
    """List every game in the store, private ones too, newest first."""
    if as_json and as_csv:
        raise click.UsageError("Choose one of --json and --csv.")
    if player is not None and not player.strip():
        raise click.BadParameter("Give a name.", param_hint="--player")
    with closing(open_store()) as store:
        listings = (complete(store, head) for head in every_game(store))
        rows = [
            row_of(store, listing) | {"public": listing.public}
            for listing in listings
            if player is None or any(_is_called(name, player) for name in listing.players.values())
        ]
    if as_json:
        say_json({"games": rows})
    elif as_csv:
        click.echo(_csv(rows), nl=False)
    else:
        say(_table(rows) if rows else [f"No game has a player called {player}." if player else "There are no games."])


@click.command("delete")
@click.argument("game")
@click.option("--yes", is_flag=True, help="Delete it. Without this, the command only says what would go.")
def delete_command(game: str, yes: bool) -> None:
    """Remove a game from the store, with its notes and pictures.

    GAME is an id that 'staffride games' lists. Its forks and copies stay. This cannot be undone.
    """
    with closing(open_store()) as store:
        stored = StoredGame.open(store, game)
        held = f"{counted(stored.head.position, 'event')} and {counted(len(stored.remarks()), 'note')}"
        what = f"{game} ({title_of(store, stored.head)}), with its {held}"
        if not yes:
            raise UnusableInput(f"This would delete {what}, for good. To do so, add --yes.")
        remove(store, stored.head)
    say([f"Deleted {what}."])


def _is_called(name: str, wanted: str) -> bool:
    name, wanted = (" ".join(normalize("NFKC", text).casefold().split()) for text in (name, wanted))
    return re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", name) is not None


def _in_words(row: Row) -> Row:
    """The row with one plain value for each column, and an empty one for none."""
    players = ", ".join(name if name == seat else f"{name} ({seat})" for seat, name in row["players"].items())
    waiting = row["waiting"] if row["waiting_since"] else None
    words = {
        "players": players,
        "waiting": waiting,
        "result": row["outcome"],
        "public": "yes" if row["public"] else "no",
    }
    return {name: "" if value is None else value for name, value in (row | words).items()}


def _table(rows: Sequence[Row]) -> Iterator[str]:
    lines = [HEADINGS, *map(_in_words, rows)]
    cells = [{name: harmless(str(line[name])) for name in HEADINGS} for line in lines]
    for line in cells:
        line["title"] = _cut(line["title"])
    widths = {name: max(wcwidth.width(line[name]) for line in cells) for name in HEADINGS}
    for line in cells:
        yield "  ".join(wcwidth.ljust(cell, widths[name]) for name, cell in line.items()).rstrip()


def _cut(text: str) -> str:
    return text if wcwidth.width(text) <= WIDEST else wcwidth.clip(text, 0, WIDEST - 1) + "…"


def _csv(rows: Sequence[Row]) -> bytes:
    """With a byte order mark, without which Excel does not read UTF-8."""
    text = io.StringIO()
    lines = ([_as_text(row[name]) for name in CSV_COLUMNS] for row in map(_in_words, rows))
    csv.writer(text).writerows([CSV_COLUMNS, *lines])
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: str | int) -> str | int:
    """A cell that a spreadsheet will not compute: an apostrophe goes before whatever it would."""
    if isinstance(value, int):
        return value
    text = FORMULA.sub("'", harmless(value))
    return f"'{text}" if NUMBER.fullmatch(text) else text
