"""Reads the names of readings and options as people type them: mixed, in any letter case, and a switch alone."""

from collections.abc import Iterable, Mapping

from domain.errors import UnusableInput, did_you_mean
from domain.game import About
from domain.spelling import spelt_as


def every_seat(about: About) -> tuple[str, ...]:
    """The seats that the game has under any of its options."""
    return tuple(dict.fromkeys([*about.seats, *(seat for option in about.options for seat in option.seats)]))


def gathered(about: About, items: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each name and its value in the standard spelling. An option with one way of being taken needs no value."""
    wanted: dict[str, str] = {}
    for item in items:
        name, value = _standard(about, *item)
        if wanted.setdefault(name, value) != value:
            raise UnusableInput(f"'{name}' is already set to '{wanted[name]}'. Keep one choice.")
    return wanted


def sorted_out(about: About, items: Iterable[tuple[str, str]]) -> tuple[dict[str, str], dict[str, str]]:
    """Split typed choices into ``Setup.readings`` and ``Setup.options``. Raises ``UnusableInput``."""
    wanted = gathered(about, items)
    options = {option.id: wanted.pop(option.id) for option in about.options if option.id in wanted}
    return about.select(wanted), about.choose(options)


def in_words(options: Mapping[str, str]) -> str:
    return ", ".join(name if value == "on" else f"{name}={value}" for name, value in options.items())


def _standard(about: About, name: str, value: str) -> tuple[str, str]:
    options, readings = {one.id: one for one in about.options}, {one.id: one for one in about.readings}
    known = spelt_as(name, [*options, *readings])
    if known is None:
        lists = f"'staffride options {about.id}' and 'staffride readings {about.id}' list them."
        hint = did_you_mean(name, [*options, *readings]) or lists
        raise UnusableInput(f"{about.title} has no reading or option '{name}'. {hint}")
    if option := options.get(known):
        return known, option.read(value) if value else option.switched_on()
    choices = readings[known].choices
    if not value:
        raise UnusableInput(f"Write a reading as 'name=choice'. For '{known}', choose {', '.join(choices)}.")
    choice = spelt_as(value, choices) or value
    about.select({known: choice})
    return known, choice
