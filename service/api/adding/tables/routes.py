"""The routes that set up a table. The server keeps nothing of a set-up until the request that creates its game."""

from collections.abc import Callable
from tempfile import TemporaryFile
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from domain.table.opening import COLOURS
from service.api.adding.tables import designs, forms
from service.api.adding.uploads import form_boundary, received
from service.api.support import schemas
from service.api.support.access import visit
from service.api.support.backend import run_job, start_bot
from service.api.support.creation import added, invitations, new_id
from service.api.support.gate import gate
from service.api.support.idempotency import retry
from workers.commands.messages import Create
from workers.jobs.queue import Result
from workers.kits import creating, faces
from workers.kits.counter_list import COLUMNS
from workers.kits.design import GridDesign
from workers.kits.founding import OPEN_TABLE

routes = Blueprint("tables", __name__)


@routes.get("/tables/symbols")
def symbols() -> dict[str, Any]:
    return {"symbols": faces.SYMBOLS, "sizes": faces.ECHELONS, "colours": COLOURS, "columns": COLUMNS}


@routes.post("/tables/maps")
def preview_map() -> dict[str, Any]:
    gate().check_create_key()
    return _form_job(forms.preview_map)


@routes.post("/tables/grids")
def preview_grid() -> dict[str, Any]:
    gate().check_create_key()
    wanted = schemas.body(designs.GridPreview())
    width, height = wanted.pop("width"), wanted.pop("height")
    return run_job(forms.preview_grid, GridDesign(**wanted), width, height, brief=True)


@routes.post("/tables/matches")
def preview_matches() -> dict[str, Any]:
    gate().check_create_key()
    return run_job(forms.preview_matches, schemas.body(designs.MatchesPreview()), brief=True)


@routes.post("/tables/counters")
def preview_counters() -> dict[str, Any]:
    gate().check_create_key()
    return _form_job(forms.preview_counters)


@routes.post("/tables")
def create() -> ResponseReturnValue:
    gate().check_create_key()
    game_id = new_id()
    return added(_answer(game_id, _form_job(forms.create, game_id, retry({}, body=b""))))


@routes.post("/games/<game_id>/again")
def again(game_id: str) -> ResponseReturnValue:
    visit(game_id)
    gate().check_create_key()
    command = _command(schemas.body(schemas.Terms()))
    return added(_answer(command.game_id, run_job(creating.play_again, command, game_id, brief=True)))


@routes.get("/games/<game_id>/play-on")
def lacks(game_id: str) -> dict[str, Any]:
    visit(game_id)
    return run_job(creating.outlook, game_id, schemas.query(schemas.StateQuery())["at"], brief=True)


@routes.post("/games/<game_id>/play-on")
def play_on(game_id: str) -> ResponseReturnValue:
    visit(game_id)
    gate().check_create_key()
    wanted = schemas.body(designs.PlayingOn())
    at, sides = wanted.pop("at", None), wanted.pop("sides", ())
    command = _command(wanted)
    begun = run_job(creating.play_on, command, game_id, at, sides, brief=True)
    return added(_answer(command.game_id, begun) | {"lacks": begun.remarks})


def _form_job(task: Callable[..., Result], *arguments: Any) -> Result:
    with TemporaryFile() as body:
        return run_job(task, form_boundary(), *arguments, source=received(body))


def _command(terms: dict[str, Any]) -> Create:
    return Create(new_id(), game=OPEN_TABLE, token_hashes={}, retry=retry({}), **terms)


def _answer(game_id: str, begun: creating.Begun) -> dict[str, Any]:
    start_bot(game_id)
    return {"id": game_id, **invitations(game_id, begun.tokens), "position": begun.position}
