"""A draft's first line, which says how it was made. The names of its maps hold only for those options."""

import json
import re
from dataclasses import replace
from typing import Any

import msgspec

from domain.errors import UnusableInput
from replay.aar.options import ReportOptions

STAMP = re.compile(r"^[\ufeff \t]*<!--\s*staffride\s+draft(.*?)(?:-->|\Z)", re.DOTALL | re.MULTILINE)
CHOICES = ("first_turn", "last_turn", "depth", "authors", "sections")
VIEW = ("seat", "whole")


def fault(line: int, message: str) -> UnusableInput:
    return UnusableInput(f"Line {line} of the draft: {message}")


def stamp_of(options: ReportOptions) -> str:
    chosen, usual = msgspec.to_builtins(options), msgspec.to_builtins(ReportOptions())
    made = json.dumps({name: chosen[name] for name in (*CHOICES, *VIEW) if chosen[name] != usual[name]})
    return "<!-- staffride draft {} -->".format(made.replace(">", "\\u003e"))


def as_stamped(options: ReportOptions) -> ReportOptions:
    """The options, with those that their draft was made with. A draft never widens the point of view."""
    found = STAMP.search(options.text or "")
    if not found:
        return options
    line = found.string.count("\n", 0, found.start()) + 1
    try:
        named = msgspec.json.decode(found[1].strip() or "{}", type=dict[str, Any])
        made = msgspec.convert(named, ReportOptions)
    except msgspec.DecodeError:
        raise fault(line, "The line that says how it was made is damaged. Put it back as it was.") from None
    if made.seats != options.seats:
        view = "the whole game's" if made.whole else f"{made.seat}'s own" if made.seat else "a spectator's"
        raise fault(line, f"It was made from {view} point of view, and its maps are named for that. Choose the same.")
    return replace(options, **{name: getattr(made, name) for name in CHOICES if name in named})
