"""What an import would store, for its uploader to see and change first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from domain.errors import UnusableInput, did_you_mean
from replay.log.entry import Entry
from replay.log.store import Store
from replay.log.titles import title_of
from replay.projection.stored_game import StoredGame
from workers.importers.uploads import some
from workers.importers.vassal.chain.batch import Batch
from workers.importers.vassal.chain.lines import START, Chapter, Lines
from workers.importers.vassal.chain.logs import Log, distance
from workers.importers.vassal.chain.order import suggested
from workers.importers.vassal.chain.players import roster

LONGEST_TITLE = 200


class Choices(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the uploader may change. Whatever is left empty is worked out."""

    order: list[str] = []
    """Every new file. When adding to a game, its stored files may be placed too; if none is, they come first."""
    names: dict[str, str] = {}
    """The name to keep, by each other name of the same person."""
    sides: dict[str, str] = {}
    title: str = ""


class PlannedLog(Struct, frozen=True, kw_only=True):
    file: str
    saved: str
    steps: int
    copied: int
    """How many more steps it repeats from other logs."""
    follows: str
    """Where it goes on from, in words. Empty if that is the end of the log before it."""
    changed: int
    """About how many pieces are not as they were there."""
    dropped: bool
    stored: bool


class Player(Struct, frozen=True):
    name: str
    side: str
    aliases: list[str]


class Plan(Struct, frozen=True, kw_only=True):
    title: str
    reveal: bool
    logs: list[PlannedLog]
    players: list[Player]
    remarks: list[str]
    added: int
    """How many events are new."""
    position: int
    """The game's last position, once it is stored."""
    id: str | None


@dataclass(frozen=True)
class Layout:
    plan: Plan
    lines: Lines
    stored: Sequence[Entry]


def plan(store: Store, batch: Batch, choices: Choices | None = None) -> Plan:
    """What ``store_batch`` would do. Nothing is stored."""
    return lay_out(store, batch, choices or Choices()).plan


def lay_out(store: Store, batch: Batch, choices: Choices) -> Layout:
    game = StoredGame.open(store, batch.into) if batch.into else None
    entries = game.entries(0, game.head.position) if game else []
    lines = Lines.of(entries) if game else Lines()
    live, earlier = lines.live(), [chapter.log for chapter in lines.chapters]
    dropped = _dropped_files(lines.chapters, live)
    players = roster(earlier, batch.logs, choices.names, choices.sides)
    new = [log.renamed(players.aliases, players.sides) for log in _unseen(batch.logs, earlier)]

    items = _by_name(live, new)
    if choices.order:
        order = _chosen(choices.order, items, [log.file for log in batch.logs])
    else:
        names = {item.log if isinstance(item, Chapter) else item: name for name, item in items.items()}
        order = [names[log] for log in suggested([chapter.log for chapter in live], new)]
    placed = zip(order, lines.lay([items[name] for name in order]), strict=True)
    laid = {name: chapter for name, chapter in placed if chapter}

    remarks = list(batch.remarks)
    if idle := [log.file for log in batch.logs if not isinstance(items.get(log.file), Log) or log.file not in laid]:
        remarks.insert(0, f"Nothing is new in {some(idle)}: the game already has all of it.")
    if dropped:
        remarks.append(f"The game also keeps {some(dropped)}, dropped in an earlier import.")
    standing = lines.live()
    sides = {name: "" for chapter in laid.values() for name in chapter.log.names()} | lines.state_at(lines.tip).sides
    return Layout(
        Plan(
            title=title_of(store, game.head) if game else _title(choices.title, batch.module_name or order[0]),
            reveal=batch.reveal,
            logs=_planned(laid, items, lines, {chapter.first for chapter in standing}),
            players=[
                Player(name, side, [alias for alias, kept in players.aliases.items() if kept == name])
                for name, side in sides.items()
            ],
            remarks=remarks,
            added=lines.position - len(entries),
            position=lines.position,
            id=batch.into,
        ),
        lines,
        entries,
    )


def _dropped_files(stored: Sequence[Chapter], live: Sequence[Chapter]) -> list[str]:
    """The stored logs that are off the line that stands. A plan has no row for them, since they cannot be ordered."""
    standing = {chapter.first for chapter in live}
    return [chapter.log.file for chapter in stored if chapter.first not in standing]


def _unseen(logs: Sequence[Log], earlier: Sequence[Log]) -> list[Log]:
    """The logs without those that are stored, and without copies of one another. Of two names, the shorter is kept."""
    known = {log.opened.digest for log in earlier}
    longest_first = sorted(logs, key=lambda log: (len(log.file), log.file), reverse=True)
    return list({log.opened.digest: log for log in longest_first if log.opened.digest not in known}.values())


def _by_name(live: Sequence[Chapter], new: Sequence[Log]) -> dict[str, Chapter | Log]:
    """The stored chapters, then the new logs. A stored name that is used again is told apart by its position."""
    names = [chapter.log.file for chapter in live] + [log.file for log in new]
    stored = {
        name if names.count(name) == 1 else f"{name} (stored at {chapter.first})": chapter
        for name, chapter in zip(names, live, strict=False)
    }
    return {**stored, **{log.file: log for log in new}}


def _chosen(order: Sequence[str], items: Mapping[str, Chapter | Log], given: Sequence[str]) -> list[str]:
    for name in order:
        if name not in items and name not in given:
            raise UnusableInput(
                f"The order names '{name}', and there is no such log. {did_you_mean(name, items)}".strip()
            )
        if order.count(name) > 1:
            raise UnusableInput(f"The order names {name} twice.")
    stored = [name for name, item in items.items() if isinstance(item, Chapter)]
    if set(order) <= set(given):
        order = [*stored, *(name for name in order if name not in stored)]
    if missing := [name for name in items if name not in order]:
        raise UnusableInput(f"The order leaves out {some(missing)}. Name every log, or do not give that file.")
    return [name for name in order if name in items]


def _title(chosen: str, default: str) -> str:
    if len(chosen) > LONGEST_TITLE or not chosen.isprintable():
        raise UnusableInput(f"A title is one line of up to {LONGEST_TITLE} characters.")
    return " ".join((chosen.strip() or default).split())[:LONGEST_TITLE]


def _planned(
    laid: Mapping[str, Chapter], items: Mapping[str, Chapter | Log], lines: Lines, standing: set[int]
) -> list[PlannedLog]:
    logs, reached = [], START
    for name, chapter in laid.items():
        log, follows = chapter.log, chapter.follows
        logs.append(
            PlannedLog(
                file=name,
                saved=log.opened.saved,
                steps=len(log.steps),
                copied=log.opened.copied,
                follows="" if follows == reached else lines.in_words(follows),
                changed=0 if follows == START else distance(lines.outline_at(follows), log.opening),
                dropped=chapter.first not in standing,
                stored=isinstance(items[name], Chapter),
            )
        )
        reached = chapter.last
    return logs
