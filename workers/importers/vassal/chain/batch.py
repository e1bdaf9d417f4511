"""Reads the files of one import. What comes out holds no password and none of the files."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from hashlib import sha256

import msgspec

from domain.errors import UnusableInput
from domain.prose import counted
from domain.table.facts import LogOpened
from domain.view.surfaces import Tabletop
from replay.log.codec import FactReader
from replay.projection.stored_game import StoredGame
from workers.commands.limits import check_table_length
from workers.importers.uploads import Upload, some
from workers.importers.vassal.chain.logs import Log
from workers.importers.vassal.files import Kind
from workers.importers.vassal.log import ReadLog, read_log
from workers.importers.vassal.module import Module

KEPT_MODULE = "module"
"""The label of the attachment from which later logs are read."""
MOST_LOGS = 1_000
_USED = (Kind.LOG, Kind.MODULE, Kind.EXTENSION)

Progress = Callable[[str, int, int], None]
"""Is told what is being done, how many files are done, and how many there are."""


@dataclass(frozen=True)
class Batch:
    logs: Sequence[Log]
    module_name: str
    reveal: bool
    into: str | None
    """The id of the game that it adds to."""
    pictures: Mapping[str, bytes]
    attachments: Mapping[str, bytes]
    remarks: Sequence[str]


def read_batch(
    files: Sequence[Upload],
    *,
    reveal: bool = False,
    into: StoredGame | None = None,
    progress: Progress = lambda *_: None,
) -> Batch:
    """Read a game's logs, or the next ones of a stored game. Raises ``UnusableInput``, which names the file."""
    logs = [file for file in files if file.kind is Kind.LOG]
    if not logs:
        raise UnusableInput(f"There is no VASSAL log or save in {some(file.name for file in files)}. Give one too.")
    if len(logs) > MOST_LOGS:
        raise UnusableInput(f"One import takes {MOST_LOGS:,} logs, and here are {len(logs):,}. Add the rest later.")
    first = _first_log(into) if into else None
    if first and reveal and not first.revealed:
        raise UnusableInput(
            "This game was imported with its secrets left out, and that holds for every later log. "
            "To reveal them, import all of its logs as a new game."
        )
    reveal = first.revealed if first else reveal
    with ExitStack() as stack:
        progress("Reading the module", 0, len(logs) + 1)
        sent = _sent_module(files, stack)
        module = stack.enter_context(closing(_module_for(into, first, sent) if into and first else sent or Module()))
        reader = _Reader(module, reveal)
        for done, (file, name) in enumerate(zip(logs, _distinct_names(logs), strict=True), 1):
            progress(f"Reading {name}", done, len(logs) + 1)
            reader.read(file, name)
        attachments = {KEPT_MODULE: sent.kept()} if sent else {}
        remarks = reader.remarks([file.name for file in files if file.kind not in _USED])
        game_id = into.head.id if into else None
        return Batch(reader.logs, reader.game_name(), reveal, game_id, module.pictures, attachments, remarks)


def _first_log(game: StoredGame) -> LogOpened:
    opening = [FactReader.of(game.edition()).fact(entry) for entry in game.entries(1, 2)]
    if not (game.head.read_only and opening and isinstance(opening[0], LogOpened)):
        raise UnusableInput(f"The game {game.head.id} was not imported from VASSAL, so no log can be added to it.")
    return opening[0]


def _sent_module(files: Sequence[Upload], stack: ExitStack) -> Module | None:
    modules = [file for file in files if file.kind is Kind.MODULE]
    extensions = [file for file in files if file.kind is Kind.EXTENSION]
    if len(modules) > 1:
        names = some(file.name for file in modules)
        raise UnusableInput(f"A game has one module, and here are {names}. Give only the one that it was played with.")
    if not modules:
        if extensions:
            raise UnusableInput(f"{extensions[0].name} is an extension. Give its module with it.")
        return None
    module, *additions = (stack.enter_context(file.open()) for file in (*modules, *extensions))
    return Module.open(module, additions, modules[0].name)


def _module_for(game: StoredGame, first: LogOpened, sent: Module | None) -> Module:
    """The module with which to read a stored game's next logs."""
    if sent and not first.module:
        raise UnusableInput(
            "This game was imported with no module, so its pieces would not match. "
            "Send the logs alone, or import them all with the module as a new game."
        )
    if sent and not _same_name(sent.definition.name, first.module):
        raise UnusableInput(f"This game is of {first.module}, and the module given is {sent.definition.name}.")
    if sent or not first.module:
        return sent or Module()
    if kept := game.attachments().get(KEPT_MODULE):
        return Module.from_kept(kept)
    raise UnusableInput(f"This game came here without its module, {first.module}. Send it once, with the log.")


def _same_name(one: str, other: str) -> bool:
    """Whether two names are of one module. A later version often adds to the name."""
    one, other = ("".join(filter(str.isalnum, name.casefold())) for name in (one, other))
    return one in other or other in one


def _distinct_names(files: Sequence[Upload]) -> list[str]:
    """Each file's name, with its folder's where two would be the same, and failing that a number."""
    bare = Counter(file.name for file in files)
    names = [file.name if bare[file.name] == 1 else "/".join(file.path.parts[-2:]) for file in files]
    return [name + (f" ({seen + 1})" if (seen := names[:at].count(name)) else "") for at, name in enumerate(names)]


class _Reader:
    def __init__(self, module: Module, reveal: bool) -> None:
        self.module, self.reveal = module, reveal
        self.logs: list[Log] = []
        self._claims: dict[str, str] = {}
        """The module that each file says it was saved with."""
        self._skipped = Counter[str]()
        self._placed = 0

    def read(self, upload: Upload, name: str) -> None:
        with upload.open() as file:
            read = read_log(file, self.module, self.reveal, name, self._placed)
        self._placed += sum(len(step.change.spots) for step in read.steps)
        self._check_module(read)
        self._skipped += read.skipped
        self.logs.append(self._log_of(read))
        check_table_length(1 + sum(1 + len(log.steps) for log in self.logs))

    def game_name(self) -> str:
        return self.module.definition.name or next(iter(self._claims.values()), "")

    def remarks(self, unused: Sequence[str]) -> list[str]:
        remarks = []
        if not self.module.definition.maps:
            remarks.append("There is no module, so pieces are shown by name on a plain surface.")
        for claim in dict.fromkeys(self._claims.values()):
            if not _same_name(claim, self.game_name()):
                files = some(file for file, its in self._claims.items() if its == claim)
                remarks.append(f"The module is {self.game_name()}, but {claim} is named in {files}.")
        if unused:
            remarks.append(
                f"Left out {counted(len(unused), 'file')}, as no VASSAL module, save or log: {some(unused)}."
            )
        skipped = self._skipped + self.module.skipped
        return remarks + [f"Skipped {what}: {count:,}." for what, count in sorted(skipped.items())]

    def _check_module(self, read: ReadLog) -> None:
        """Refuse a log of another game. A name alone proves nothing, since modules are renamed between versions."""
        if read.module_name:
            self._claims[read.name] = read.module_name
        maps = {spot.surface for table in (read.opening, read.closing) for spot in table.spots.values()}
        if not (maps and self.module.definition.maps):
            return
        lacking = sorted(name for name in maps if self.module.map(name) is None)
        renamed = not _same_name(read.module_name, self.game_name())
        drawn = any(image.picture for face in read.closing.faces.values() for image in face.images)
        if renamed and (lacking or not drawn):
            reason = f"It was saved with {read.module_name}"
        elif len(lacking) == len(maps):
            reason = f"It uses {some(lacking)}, which the module lacks"
        elif not (read.module_name or drawn) and self.module.skipped:
            reason = "The module has none of its pieces' images"
        else:
            return
        raise UnusableInput(
            f"{read.name} does not belong to the module {self.game_name()}. {reason}. "
            "Give the module that it was played with, or leave the file out."
        )

    def _log_of(self, read: ReadLog) -> Log:
        content = msgspec.json.encode([read.saved, read.opening.spots, read.steps], order="deterministic")
        opened = LogOpened(
            file=read.name,
            saved=read.saved,
            change=Tabletop().change_to(read.opening),
            turn=read.turn,
            phase=read.phase,
            tracks=read.tracks,
            sides=read.players,
            notes=read.notes,
            revealed=self.reveal,
            module=self.module.definition.name,
            digest=sha256(content).hexdigest(),
        )
        return Log(opened, read.steps)
