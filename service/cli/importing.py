"""``import`` and ``open``: store a game from files, and show it."""

import secrets
import shutil
import sys
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import click

from domain.errors import UnusableInput
from domain.prose import counted
from replay.audit.findings import is_import
from replay.log.store import Store
from replay.projection.stored_game import StoredGame
from replay.views.failure import Failure
from service.cli.support.files import STREAM, seekable_file
from service.cli.support.options import data_option, overlay_in
from service.cli.support.terminal import FOUND, harmless, say
from service.wiring import open_store
from workers.commands.importing import import_archive, remarks_on
from workers.commands.seats.tokens import hash_of, new_token
from workers.importers.detect import ALLOW_HINT, Source
from workers.importers.reopening import admit, check_choices, earlier_game, earlier_import, extend
from workers.importers.uploads import Given, Upload, holds_play, one_game, unpacked

if TYPE_CHECKING:
    from workers.importers.vassal.chain import Plan

REVEALED = "Hands, decks and hidden pieces are stored as they really were, and every reader of this game sees them."
REOPENED = "This is the game that you opened before, with its notes. For a new one, give --new."


def _pairs(context: click.Context, option: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    if wrong := [text for text in given if "=" not in text]:
        raise click.BadParameter(f"'{wrong[0]}' is not of the form {option.metavar}.")
    return {name.strip(): value.strip() for name, _, value in (text.rpartition("=") for text in given)}


def _import_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.argument("paths", metavar="PATH...", nargs=-1, required=True),
        click.option("--reveal", is_flag=True, help="Store hands, decks and hidden pieces, for every reader to see."),
        click.option("--public", is_flag=True, help="List a VASSAL game on the home page."),
        click.option("--order", multiple=True, metavar="FILE", help="The next log in order. Repeat it for each log."),
        click.option("--merge", multiple=True, metavar="OTHER=NAME", callback=_pairs, help="Two names of one player."),
        click.option("--side", multiple=True, metavar="NAME=SIDE", callback=_pairs, help="A player's side."),
        click.option("--title", default="", help="A VASSAL game's title; by default, its module's name."),
        data_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command("import")
@_import_options
@click.option("--into", metavar="ID", help="Add VASSAL logs to this game.")
@click.option("--dry-run", is_flag=True, help="Show the order of the logs and the players, and store nothing.")
def import_command(**wanted: Any) -> None:
    """Store a game, read-only, and print its id.

    Each PATH is a file, a folder or a zip. Together they hold a VASSAL game's logs and module, or one record,
    archive or bundle.

    A longer archive of an imported game extends it; one that diverges is refused at the first difference.
    A record with an illegal order is stored up to that line, and the exit status is 1.
    """
    done = _Import(**wanted).run()
    if done.id:
        say([done.id])
    if done.report:
        say(done.report, err=bool(done.id))
    if done.token:
        say(
            [f"To write notes, run 'staffride serve' and open {done.address} there. Keep it: it is shown once."],
            err=True,
        )
    if done.stopped:
        sys.exit(FOUND)


@click.command("open")
@_import_options
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free port.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--new", is_flag=True, help="Store a new game, even if these files were opened before.")
def open_command(port: int, no_browser: bool, new: bool, **wanted: Any) -> None:
    """Import a game, serve it on this computer, and open it in the browser.

    It takes the same files as import. The address that it prints lets you write notes. Files that were opened
    before give the same game with its notes, and whatever is new in them is added.
    """
    from service.server import serve  # Imported here so that no other command waits for Flask and Plotly to load.

    def ready(server: str) -> None:
        done = _Import(**wanted, own_copy=True, reopen=not new).run()
        if done.report:
            say(done.report, err=True)
        say([address := server.removesuffix("/") + done.address])
        if not no_browser:
            # A browser that runs in the terminal would wait for the server, which has yet to start.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve("127.0.0.1", port, ready=ready)


@dataclass(frozen=True)
class _Done:
    id: str | None
    report: list[str]
    token: str | None = None
    """The annotator's, if the game is new and has one, or is being opened."""
    stopped: bool = False

    @property
    def address(self) -> str:
        return f"/games/{self.id}#token={self.token}"


@dataclass(frozen=True)
class _Import:
    paths: Sequence[str]
    reveal: bool
    public: bool
    order: Sequence[str]
    merge: dict[str, str]
    side: dict[str, str]
    title: str
    data: Path | None
    into: str | None = None
    dry_run: bool = False
    own_copy: bool = False
    """Store even an archive under a new id, with its user as the annotator."""
    reopen: bool = False
    """Add to the game that was opened from these files before, if there is one."""

    def run(self) -> _Done:
        with ExitStack() as stack:
            files = stack.enter_context(unpacked(map(_given, self.paths)))
            if holds_play(files):
                store = stack.enter_context(closing(open_store()))
                return self._admitted(store, self._logs(store, files))
            source = stack.enter_context(one_game(files, overlay_in(self.data)))
            source.as_far_as_legal()
            if self.into or self.dry_run or self.order or self.merge or self.side or self.title:
                raise UnusableInput("--into, --dry-run, --order, --merge, --side and --title are only for VASSAL logs.")
            store = stack.enter_context(closing(open_store()))
            return self._admitted(store, self._game(store, source))

    def _admitted(self, store: Store, done: _Done) -> _Done:
        return replace(done, token=admit(store, done.id)) if self.own_copy and done.id else done

    def _logs(self, store: Store, files: Sequence[Upload]) -> _Done:
        # Imported here so that no other command waits for the image libraries to load.
        from workers.importers.vassal.chain import Choices, plan, read_batch, store_batch

        if self.into and (self.public or self.title):
            raise UnusableInput("--public and --title are for a new game. Adding a log changes neither.")
        into = StoredGame.open(store, self.into) if self.into else None
        try:
            batch = read_batch(files, reveal=self.reveal, into=into, progress=_show_progress)
        finally:
            _show_progress()
        choices = Choices(order=list(self.order), names=self.merge, sides=self.side, title=self.title)
        if self.dry_run:
            return _Done(None, [*_plan_lines(plan(store, batch, choices)), "Nothing was stored."])
        if earlier := self.reopen and earlier_import(store, batch):
            batch = replace(batch, into=earlier.head.id)
            check_choices(earlier, batch, choices, self.public)
        token = new_token()
        stored = store_batch(
            store, batch, choices, game_id=_new_id(), listed=self.public, annotator_hash=hash_of(token)
        )
        return _Done(stored.id, [*_plan_lines(stored), *[REOPENED] * bool(earlier)], None if into else token)

    def _game(self, store: Store, source: Source) -> _Done:
        archive = source.as_far_as_legal()
        report = [f"Note: {remark}" for remark in source.remarks + remarks_on(archive)]
        if source.error:
            report += [str(Failure.of(source.error)), ALLOW_HINT]
        if earlier := self.reopen and earlier_game(store, source):
            if extend(store, earlier, self.public, source.typed):
                return _Done(earlier.id, [*report, REOPENED])
            report.append(f"Note: This is a new game, since its notes or secrets do not fit those of {earlier.id}.")
        archive = replace(archive, id=_new_id()) if self.own_copy else archive
        from_logs, head = is_import(archive.entries), store.head(archive.id)
        token = new_token() if (self.own_copy or from_logs) and not head else None
        listed = head.listed if head and from_logs else self.public or not (from_logs or self.own_copy)
        import_archive(store, archive, listed=listed, annotator_hash=token and hash_of(token), refereed=source.typed)
        return _Done(archive.id, report, token, stopped=source.error is not None)


def _new_id() -> str:
    """Unguessable, since an unlisted game has no other guard."""
    return secrets.token_hex(8)


def _given(name: str) -> Given:
    if name == STREAM or Path(name).is_fifo() or Path(name).is_char_device():
        return "standard input" if name == STREAM else name, seekable_file(name)
    return Path(name)


def _show_progress(doing: str = "", done: int = 0, total: int = 0) -> None:
    """Rewrite one line of a terminal, or with no words clear it. Windows's console would print an escape code."""
    if sys.stderr.isatty():
        line = f"{harmless(doing)} ({done + 1} of {total})" if doing else ""
        width = shutil.get_terminal_size().columns - 1
        click.echo(f"\r{line[:width]:<{width}}\r", nl=False, err=True)


def _plan_lines(plan: "Plan") -> Iterator[str]:
    yield f"{plan.title}: {counted(len(plan.logs), 'log')}, {counted(plan.added, 'new event')}."
    width = max(len(log.file) for log in plan.logs)
    for number, log in enumerate(plan.logs, 1):
        facts = [
            counted(log.steps, "step") if log.steps else "a position",
            log.copied and f"{log.copied} more repeated from another log",
            log.follows and f"goes on from {log.follows}",
            log.changed and f"{counted(log.changed, 'piece')} changed before it",
            log.dropped and "dropped",
            log.stored and "already stored",
        ]
        date = log.saved[:16].replace("T", " ")
        yield f"{number:>4}  {log.file:<{width}}  {date:<16}  {'; '.join(fact for fact in facts if fact)}"
    for player in plan.players:
        also = f", also called {' and '.join(player.aliases)}" if player.aliases else ""
        yield f"Player: {player.name}{f' ({player.side})' if player.side else ''}{also}"
    yield from (f"Note: {remark}" for remark in [*plan.remarks, *[REVEALED] * plan.reveal])
