"""The commands that examine one game: audit, verify and state."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from config.games import load_data
from domain.match import Match
from replay.audit import Audit, assumed_by_position, audit, audit_lines, audit_view
from replay.log.codec import edition_of
from replay.log.titles import given_title
from replay.log.verify import find_head, verify
from replay.projection.untrusted import blaming
from replay.views.failure import Failure
from replay.views.names import players_at
from replay.views.state import checked_match, state_view
from replay.views.text import hanging, shown
from replay.views.verification import verified_lines
from service.cli.support.files import names_file, open_source, stored_game
from service.cli.support.options import data_option, json_option, overlay_in
from service.cli.support.terminal import EXPECTED, FOUND, fail, say, say_json, status_of


@click.command("audit")
@click.argument("source")
@json_option
@data_option
def audit_command(source: str, as_json: bool, data: Path | None) -> None:
    """Judge every order again and print each ruling.

    The recorded dice are used, and each difference between the log and the rules is listed.
    For a typed position, the assumptions that would change a result come first.
    """
    try:
        report = _audit(source, data)
    except EXPECTED as error:
        report = Audit(error=Failure.of(error))
    if as_json:
        say_json(audit_view(report))
    elif report.heading:
        say(audit_lines(report))
    if report.error and not as_json:
        fail(report.error)
    if not report.ok:
        sys.exit(status_of(report.error) if report.error else FOUND)


def _audit(name: str, data: Path | None) -> Audit:
    overlay = overlay_in(data)
    source = open_source(name, overlay)
    report = Audit()
    if source.archive:
        log = source.archive.entries
        # A record has just been played with the overlay. A log was played with data of its own.
        other = None if overlay is None or source.typed else load_data(edition_of(log[0]).setup.game, overlay)
        report = audit(log, other)
        if report.ok and other is None:
            report.assumed = assumed_by_position(log, source.error.order if source.error else "")
    if source.error:
        report.error = Failure.of(source.error)
    else:
        report.remarks += source.remarks
    return report


@click.command("verify")
@click.argument("source")
@click.option("--head", metavar="HASH", help="A hash that you were given earlier, which must be in the chain.")
def verify_command(source: str, head: str | None) -> None:
    """Check the hash chain and the dice proofs.

    No rule is run on an archive or a stored game. A cut tail shows only with --head.
    """
    opened = open_source(source)
    log = opened.whole().entries
    lines = list(verified_lines(verify(log)))
    if head is not None:
        lines.append(f"The hash that you gave is that of position {find_head(log, head)}.")
    lines += [f"Note: {remark}" for remark in opened.remarks]
    if opened.whole().commentary:
        lines.append("Note: the notes are outside the chain, so this proves neither their words nor who wrote them.")
    if opened.typed:
        lines.append("Note: a typed record holds no hashes or proofs. This chain was made just now, by playing it.")
    say(lines)


@click.command("state")
@click.argument("source")
@click.option("--at", type=int, metavar="POSITION", help="The position to show; by default, the last.")
@json_option
@data_option
def state_command(source: str, at: int | None, as_json: bool, data: Path | None) -> None:
    """Show the game at a position.

    --data bears only on a typed record: an archive's state comes from its events alone.
    """
    match, last, title = _match_in_file(source, at, data) if names_file(source) else _match_in_store(source, at)
    with blaming(match.position, "the game cannot be shown here"):
        view = state_view(match, title)
    if as_json:
        say_json(view)
    elif match.edition.game.about.has.surfaces:
        say(_tabletop_lines(view, match, last))
    else:
        say(_state_lines(view, match, last))


def _match_in_file(name: str, at: int | None, data: Path | None) -> tuple[Match, int, str]:
    """The match at a position, the log's last position, and any title that an owner has given."""
    opened = open_source(name, overlay_in(data))
    log = opened.whole().entries
    for remark in opened.remarks:
        say([f"Note: {remark}"], err=True)
    verify(log)
    return checked_match(log, at), len(log), ""


def _match_in_store(game_id: str, at: int | None) -> tuple[Match, int, str]:
    """The same from a snapshot. A stored log was checked as it came in."""
    with stored_game(game_id) as game:
        return game.match(at), game.head.position, given_title(game.store, game.head)


def _state_lines(view: Mapping[str, Any], match: Match, last: int) -> Iterator[str]:
    yield view["title"] or view["game"]
    if not view["turn"]:
        yield f"Position {view['position']} of {last}: nothing is set up yet."
        return
    yield f"Position {view['position']} of {last}: {match.summary().turn_label}, {view['phase']}."
    yield _outlook(view, match)
    yield ""
    yield from hanging("Tracks: ", shown(view["tracks"]))
    held, stacks = defaultdict(list), defaultdict(list)
    for area in sorted(view["control"], key=_in_number_order):
        held[view["control"][area]].append(area)
    for seat, areas in sorted(held.items()):
        yield from hanging(f"{seat} controls: ", " ".join(areas))
    for name, piece in view["pieces"].items():
        stacks[piece["at"]].append(_marked(name, piece["marks"]))
    yield ""
    for place in sorted(stacks, key=_in_number_order):
        yield from hanging(f"{place:>10}: ", shown(stacks[place]))


def _outlook(view: Mapping[str, Any], match: Match) -> str:
    if result := match.summary().result:
        return f"The game is over. {match.edition.game.about.glossary.outcome(result)}"
    return f"Waiting for {view['waiting'] or 'nobody'}."


def _tabletop_lines(view: Mapping[str, Any], match: Match, last: int) -> Iterator[str]:
    when = ", ".join(filter(None, [view["turn"], view["phase"]]))
    yield view["title"] or view["game"]
    yield f"Position {view['position']} of {last}{when and ': '}{when}."
    if view["waiting"] or view["result"]:
        yield _outlook(view, match)
    yield from hanging("Players: ", shown(players_at(match)))
    if view["tracks"]:
        yield from hanging("Tracks: ", shown(view["tracks"]))
    maps = defaultdict[str, defaultdict[str, list[str]]](lambda: defaultdict(list))
    for piece in view["pieces"].values():
        maps[piece["map"]][piece["at"] or "no place"].append(_marked(piece["name"] or "a piece", piece["marks"]))
    for name, stacks in sorted(maps.items()):
        yield from ("", name)
        for place in sorted(stacks, key=_in_number_order):
            yield from hanging(f"{place:>10}: ", shown(stacks[place]))


def _marked(name: str, marks: list[str]) -> str:
    return f"{name} ({shown(marks)})" if marks else name


def _in_number_order(place: str) -> tuple[bool, str]:
    return not place.isdigit(), place.zfill(9) if place.isdigit() else place
