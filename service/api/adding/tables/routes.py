"""The routes that set up a table. The server keeps nothing of a set-up until the request that creates its game."""

from collections.abc import Callable
from tempfile import TemporaryFile
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from domain.table.opening import COLOURS
from service.api.adding.tables import designs, forms
from service.api.adding.uploads import form_boundary, received
from service.api.answers.adding import (
    CreatedGame,
    DrawnCounters,
    FittedGrid,
    LaidAreas,
    Outlook,
    PlayedOn,
    Symbols,
    UprightMap,
    located,
)
from service.api.support import schemas
from service.api.support.access import visit
from service.api.support.backend import run_job, start_bot
from service.api.support.creation import added, invitations, new_id
from service.api.support.gate import gate
from service.api.support.idempotency import retry
from service.api.support.operations import operation, operation_of, sent_body, sent_query
from workers.commands.messages import Create
from workers.jobs.queue import Result
from workers.kits import creating, faces
from workers.kits.counter_list import COLUMNS
from workers.kits.design import GridDesign
from workers.kits.founding import OPEN_TABLE

routes = Blueprint("tables", __name__)


@routes.get("/tables/symbols")
@operation(Symbols)
def symbols() -> dict[str, Any]:
    """What a counter can be drawn with."""
    return {"symbols": faces.SYMBOLS, "sizes": faces.ECHELONS, "colours": COLOURS, "columns": COLUMNS}


@routes.post("/tables/maps")
@operation(UprightMap, body=designs.MapPreview, takes_files=True, needs_key=True)
def preview_map() -> dict[str, Any]:
    """A map, upright and straightened."""
    gate().check_create_key()
    return _form_job(forms.preview_map)


@routes.post("/tables/grids")
@operation(FittedGrid, body=designs.GridPreview, needs_key=True)
def preview_grid() -> dict[str, Any]:
    """The grid through two or three cells."""
    gate().check_create_key()
    wanted = sent_body()
    width, height = wanted.pop("width"), wanted.pop("height")
    return run_job(forms.preview_grid, GridDesign(**wanted), width, height, brief=True)


@routes.post("/tables/matches")
@operation(LaidAreas, body=designs.MatchesPreview, needs_key=True)
def preview_matches() -> dict[str, Any]:
    """A game's areas, laid over a map."""
    gate().check_create_key()
    return run_job(forms.preview_matches, sent_body(), brief=True)


@routes.post("/tables/counters")
@operation(DrawnCounters, body=designs.CountersPreview, takes_files=True, needs_key=True)
def preview_counters() -> dict[str, Any]:
    """Counters and their faces."""
    gate().check_create_key()
    return _form_job(forms.preview_counters)


@routes.post("/tables")
@operation(
    located(CreatedGame), body=designs.NewTable, takes_files=True, headers=schemas.IssuingHeaders, needs_key=True
)
def create() -> ResponseReturnValue:
    """Create a game with its maps and counters."""
    gate().check_create_key()
    game_id = new_id()
    return added(_answer(game_id, _form_job(forms.create, game_id, retry({}, body=b""))))


@routes.post("/games/<game_id>/again")
@operation(located(CreatedGame), body=schemas.Terms, headers=schemas.IssuingHeaders, needs_key=True)
def again(game_id: str) -> ResponseReturnValue:
    """Create a game with this one's set-up."""
    visit(game_id)
    gate().check_create_key()
    command = _command(sent_body())
    return added(_answer(command.game_id, run_job(creating.play_again, command, game_id, brief=True)))


@routes.get("/games/<game_id>/play-on")
@operation(Outlook, query=schemas.StateQuery)
def lacks(game_id: str) -> dict[str, Any]:
    """What playing on from an import would lack."""
    visit(game_id)
    return run_job(creating.outlook, game_id, sent_query()["at"], brief=True)


@routes.post("/games/<game_id>/play-on")
@operation(located(PlayedOn), body=designs.PlayingOn, headers=schemas.IssuingHeaders, needs_key=True)
def play_on(game_id: str) -> ResponseReturnValue:
    """Play on from a position of an import."""
    visit(game_id)
    gate().check_create_key()
    wanted = sent_body()
    at, sides = wanted.pop("at", None), wanted.pop("sides", ())
    command = _command(wanted)
    begun = run_job(creating.play_on, command, game_id, at, sides, brief=True)
    return added(_answer(command.game_id, begun) | {"lacks": begun.remarks})


def _form_job(task: Callable[..., Result], *arguments: Any) -> Result:
    with TemporaryFile() as body:
        return run_job(task, form_boundary(), operation_of(request.endpoint).body, *arguments, source=received(body))


def _command(terms: dict[str, Any]) -> Create:
    return Create(new_id(), game=OPEN_TABLE, token_hashes={}, retry=retry({}), **terms)


def _answer(game_id: str, begun: creating.Begun) -> dict[str, Any]:
    start_bot(game_id)
    return {"id": game_id, **invitations(game_id, begun.tokens), "position": begun.position}
