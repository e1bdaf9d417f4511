"""The commands that show what a game is refereed by: its rules, readings and options, and its data."""

from collections.abc import Iterator
from pathlib import Path

import click

from config.games import bundled_files
from domain.errors import UnusableInput
from domain.game import About, Reading
from domain.games import game_named
from domain.options import OFF, ON, Option
from domain.prose import counted
from domain.view.glossary import is_numbered
from replay.log.codec import plain
from replay.views.text import hanging
from service.cli.support.files import write_file
from service.cli.support.options import json_option
from service.cli.support.terminal import say, say_json


@click.command("rules")
@click.argument("game")
@json_option
def rules_command(game: str, as_json: bool) -> None:
    """List a game's rules, and whether each is enforced."""
    about = game_named(game).about
    if as_json:
        say_json(plain(about.rules))
    else:
        say(_rule_lines(about))


def _rule_lines(about: About) -> Iterator[str]:
    yield from (about.title, *hanging("", about.credit), "")
    if not about.rules:
        yield "It has no rules."
        return
    numbers = max(len(one.rule) for one in about.rules)
    statuses = max(len(one.status) for one in about.rules)
    for one in about.rules:
        yield from hanging(f"{one.rule:<{numbers}}  {one.status:<{statuses}}  ", one.summary)


@click.command("readings")
@click.argument("game")
@json_option
def readings_command(game: str, as_json: bool) -> None:
    """List how each unclear rule is taken, and why."""
    about = game_named(game).about
    if as_json:
        say_json([{**plain(reading), "default": reading.default} for reading in about.readings])
    else:
        say([about.title, *(line for reading in about.readings for line in _reading_lines(about, reading))])


def _reading_lines(about: About, reading: Reading) -> Iterator[str]:
    yield from ("", f"{reading.id} ({about.glossary.cite(reading.rule)})", *hanging("  ", reading.question))
    for choice, meaning in reading.choices.items():
        default = " (default)" if choice == reading.default and len(reading.choices) > 1 else ""
        yield from hanging(f"    {choice}{default}: ", meaning)
    yield from hanging("  Why: ", reading.why)


@click.command("options")
@click.argument("game")
@json_option
def options_command(game: str, as_json: bool) -> None:
    """List what may be chosen when a game is created."""
    about = game_named(game).about
    if as_json:
        say_json([{**plain(option), "default": option.default} for option in about.options])
        return
    lines = [about.title if about.options else f"{about.title} has no options."]
    for group in dict.fromkeys(option.group for option in about.options):
        lines += ["", group, "-" * len(group)] if group else []
        lines += [line for option in about.options if option.group == group for line in _option_lines(option)]
    say(lines)


def _option_lines(option: Option) -> Iterator[str]:
    cited = f" (rule {option.rule})" if is_numbered(option.rule) else ""
    yield from (
        "",
        option.id + cited,
        *hanging("  ", f"{option.title}. {option.summary}"),
    )
    if option.typed:
        usual = f" The default is {option.usual}." if option.usual else ""
        yield from hanging("    =VALUE: ", f"{option.typed.label}. {option.typed.fault('')}{usual}")
    elif list(option.choices) != [OFF, ON]:
        for choice, meaning in option.choices.items():
            yield from hanging(f"    ={choice}{' (default)' * (choice == option.default)}: ", meaning)
    for verb, others in (("Needs", option.requires), ("Excludes", option.excludes)):
        for other, why in others.items():
            yield from hanging("  ", f"{verb} {other}: {why}")
    if option.seats:
        yield f"  Seats: {', '.join(option.seats)}."


@click.command("data")
@click.argument("game")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The folder.")
@click.option("--force", is_flag=True, help="Replace files that are already there.")
def data_command(game: str, output: Path, force: bool) -> None:
    """Write out a game's data, to edit for --data."""
    about = game_named(game).about
    if not about.has.rules:
        raise UnusableInput(f"{about.title} has no rules, and so no data to edit.")
    files = {output / name: content for name, content in bundled_files(about.id).items()}
    edited = [path.name for path, content in files.items() if path.exists() and path.read_bytes() != content]
    if edited and not force:
        raise UnusableInput(
            f"'{output}' already has its own {', '.join(edited)}, so nothing was written. "
            "Choose another folder, or give --force to replace them."
        )
    for path, content in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UnusableInput(f"Cannot make the folder '{path.parent}': {error.strerror}.") from None
        write_file(path, content)
    say([f"Wrote {counted(len(files), 'file')} to {output}."])
