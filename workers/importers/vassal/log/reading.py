"""Reads a whole save or log: an opening position, then one step for each of its logged commands."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import IO

from domain.errors import UnusableInput
from domain.table.facts import Acted
from domain.view.captions import Talk
from domain.view.surfaces import Tabletop
from workers.commands.limits import LONGEST_TABLE
from workers.importers.vassal.files import damaged, later_form, not_a_log, open_log
from workers.importers.vassal.log.game import Game
from workers.importers.vassal.log.traits import FlatChain
from workers.importers.vassal.module import Module
from workers.importers.vassal.splitting import COMMAND_MARK, commands, tokens

MOST_NESTED = 5000
"""Each level of nesting adds a backslash, and takes another pass over the text."""
MOST_PLACINGS = 5_000_000
"""How often one import's steps may give a piece a new spot. So many take about all the bytes that a game may have.

Taking a piece from the bottom of a stack moves all that are above it, so a short log can make a great many.
"""
_LOGGED = "LOG\t"
_STEP = re.compile(rf"{COMMAND_MARK}(?<!\\{COMMAND_MARK}){_LOGGED}")
_LENGTH_PREFIX = re.compile(r"\x1e(?<![^\x1b/\t;]\x1e)[0-9]")


@dataclass(frozen=True)
class ReadLog:
    name: str
    saved: str
    """When the file says that it was saved, in UTC, or nothing."""
    module_name: str
    """The module that the file says it is for, or nothing."""
    opening: Tabletop
    turn: str
    phase: str
    tracks: Mapping[str, int]
    notes: Sequence[Talk]
    """The notes and chat that the opening position came with."""
    steps: Sequence[Acted]
    closing: Tabletop
    players: Mapping[str, str]
    """Each player's last side, or nothing, by name."""
    skipped: Counter[str]
    """What was not understood, with how many."""


def read_log(file: IO[bytes], module: Module, reveal: bool, name: str, placed: int = 0) -> ReadLog:
    """One file as an outsider saw it, or with ``reveal`` as it really was.

    ``placed`` is how many of ``MOST_PLACINGS`` the import's earlier files have used.
    """
    opened = open_log(file, name)
    steps_begin = _checked(opened.text, name)
    module.expect(opened.text)
    game = Game(module, reveal)
    parts = tokens(opened.text, COMMAND_MARK)
    try:
        start = game.step(_commands(takewhile(lambda part: not part.startswith(_LOGGED), parts)))
        opening = Tabletop()
        opening.apply(start.change)
        steps = list(_steps(game, opened.text[steps_begin:], name, placed))
    except FlatChain:
        raise later_form(name, "flat trait chains") from None
    return ReadLog(
        name=name,
        saved=opened.saved,
        module_name=opened.module_name,
        opening=opening,
        turn=start.turn or "",
        phase=start.phase or "",
        tracks=start.tracks,
        notes=start.talk,
        steps=steps,
        closing=game.view.tabletop,
        players=game.players.sides,
        skipped=game.skipped + game.view.skipped,
    )


def _steps(game: Game, text: str, name: str, placed: int) -> Iterator[Acted]:
    for number, part in enumerate(filter(None, tokens(text, COMMAND_MARK)), 1):
        step = game.step(_commands([part]))
        if (placed := placed + len(step.change.spots)) > MOST_PLACINGS:
            raise UnusableInput(
                f"By step {number:,} of {name}, pieces have moved or shifted in their stacks more than "
                f"{MOST_PLACINGS:,} times, the most for one import. "
                "Keep it as two games, with the later logs in the second."
            )
        yield step


def _checked(text: str, name: str) -> int:
    """Refuses a text that is not a whole log of a size that can be kept, and gives the index of its first step."""
    if _LENGTH_PREFIX.search(text):
        raise later_form(name, "length-prefixed commands")
    if "begin_save" not in text:
        raise not_a_log(name)
    if f"{COMMAND_MARK}end_save" not in text:
        raise damaged(name)
    if text.count(COMMAND_MARK + _LOGGED) - text.count("\\" + COMMAND_MARK + _LOGGED) > LONGEST_TABLE:
        raise UnusableInput(f"{name} has more than {LONGEST_TABLE:,} steps, the most for one game.")
    if "\\" * MOST_NESTED in text:
        raise UnusableInput(f"{name} nests its commands or traits {MOST_NESTED:,} deep, which is too deep to read.")
    first = _STEP.search(text)
    return first.start() if first else len(text)


def _commands(parts: Iterable[str]) -> Iterator[str]:
    for part in parts:
        for command in commands(part):
            yield from commands(command.removeprefix(_LOGGED))
