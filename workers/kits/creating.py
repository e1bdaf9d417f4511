"""Creates a game with a kit. A job does this itself, as it does an import, since no command can carry the pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import msgspec

from domain.errors import UnusableInput
from domain.games import game_named
from domain.match import Edition
from domain.seating.disputes.state import UMPIRE
from domain.seating.state import Created
from domain.table.kit import Kit
from replay.log.codec import edition_of
from replay.log.files import pictures_of
from replay.log.lazy import LazyFiles
from replay.log.store import Store
from replay.pictures.served import named_in
from replay.projection.stored_game import StoredGame
from workers.commands.messages import Create
from workers.commands.playing import begin
from workers.commands.seats.retries import issue_once
from workers.commands.seats.tokens import SPECTATOR, hash_of, new_token
from workers.engine.new_game import founded
from workers.jobs.work import Work
from workers.kits.building import build_kit
from workers.kits.carrying_on import kit_from
from workers.kits.design import Design, Files
from workers.kits.founding import OPEN_TABLE, on_owners_map, open_table


@dataclass(frozen=True)
class Begun:
    position: int
    tokens: Mapping[str, str]
    """By holder. They are made here, since only the kit says what the seats are."""
    remarks: tuple[str, ...] = ()


def create_table(store: Store, command: Create, design: Design, files: Files) -> Begun:
    if command.game == OPEN_TABLE:
        if command.bots or command.options or command.readings or command.data:
            raise UnusableInput("The open table has no rules, so it takes no bots, options, readings or data.")
        kit, pictures = build_kit(design, files)
        return _begun(store, command, open_table(kit), pictures)
    overlay = {name: text.encode() for name, text in command.data.items()}
    choices = [*command.readings.items(), *command.options.items()]
    founding = founded(command.game, command.scenario, choices, overlay, command.data_version)
    edition = Edition(game_named(founding.game), founding.setup)
    kit, pictures = build_kit(replace(design, sides=edition.seats), files)
    return _begun(store, command, on_owners_map(founding, kit), pictures)


def play_again(work: Work, command: Create, earlier: str) -> Begun:
    """Begin a game with the set-up of an earlier one."""
    edition = edition_of(StoredGame.open(work.store, earlier, seats=()).entries(0, 1)[0])
    setup = edition.setup
    if not edition.playable:
        raise UnusableInput("An import has no set-up to use again. Play on from one of its positions.")
    if setup.rules_version != edition.game.about.rules_version:
        raise UnusableInput("That game was set up for an earlier version of the rules. Create a new one.")
    founding = Created(
        setup.game, setup.scenario, setup.rules_version, setup.data, setup.readings, setup.options, setup.position
    )
    return _begun(work.store, command, founding, _pictures_for(founding, work.store, earlier))


def outlook(work: Work, imported: str, at: int | None) -> dict[str, Any]:
    """Describe the game that playing on from an import would begin. By default it begins at the last position."""
    match = StoredGame.open(work.store, imported, seats=()).match(at)
    kit = kit_from(match)
    return {"position": match.position, "name": kit.name, "sides": kit.sides, "lacks": kit.remarks}


def play_on(work: Work, command: Create, imported: str, at: int | None, sides: Sequence[str]) -> Begun:
    kit = kit_from(StoredGame.open(work.store, imported, seats=()).match(at), sides)
    founding = open_table(kit)
    begun = _begun(work.store, command, founding, _pictures_for(founding, work.store, imported))
    return replace(begun, remarks=tuple(kit.remarks))


def _pictures_for(founding: Created, store: Store, game_id: str) -> LazyFiles:
    """Those of a stored game's pictures that the new one uses. The store has them, so they are not read."""
    held = pictures_of(store.files, game_id)
    return replace(held, names={name: held.names[name] for name in named_in([founding.data], held)})


def _begun(store: Store, command: Create, founding: Created, pictures: Mapping[str, bytes]) -> Begun:
    seats = [seat for seat in Edition(game_named(founding.game), founding.setup).seats if seat not in command.bots]
    tokens = {holder: new_token() for holder in (*seats, *[UMPIRE] * command.umpire, SPECTATOR)}
    hashes = {holder: hash_of(token) for holder, token in tokens.items()}
    retry = command.retry and msgspec.structs.replace(command.retry, token_hashes=hashes)
    title = command.title or (Kit.from_data(founding.data).name if founding.game == OPEN_TABLE else "")
    command = msgspec.structs.replace(command, title=title, token_hashes=hashes, retry=retry)
    accepted = issue_once(store, command, partial(begin, store, command, founding, pictures))
    return Begun(accepted.position, tokens)
