"""The jobs that read a set-up's form: its description in the field ``choices``, and the files that this names."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from marshmallow import Schema
from msgspec.structs import replace
from werkzeug.exceptions import BadRequest

from domain.errors import UnusableInput
from service.api.support.schemas import parsed
from workers.commands.messages import Create, Retry
from workers.commands.seats.tokens import hash_of
from workers.jobs.bodies import Sent, described
from workers.jobs.work import Work
from workers.kits import previews
from workers.kits.creating import Begun, create_table
from workers.kits.design import GridDesign, MapDesign


def preview_map(work: Work, boundary: str | None, schema: type[Schema]) -> dict[str, Any]:
    with _read(work, boundary, schema) as (wanted, sent):
        return previews.map_preview(MapDesign(**wanted), dict(sent.files))


def preview_grid(work: Work, design: GridDesign, width: int, height: int) -> dict[str, Any]:
    return previews.grid_preview(design, width, height)


def preview_matches(work: Work, wanted: dict[str, Any]) -> dict[str, Any]:
    return previews.matches_preview(**wanted)


def preview_counters(work: Work, boundary: str | None, schema: type[Schema]) -> dict[str, Any]:
    with _read(work, boundary, schema) as (wanted, sent):
        return previews.counters_preview(dict(sent.files), **wanted)


def create(work: Work, boundary: str | None, schema: type[Schema], game_id: str, retry: Retry | None) -> Begun:
    with _read(work, boundary, schema) as (wanted, sent):
        design = wanted.pop("kit")
        retry = retry and replace(retry, fingerprint=hash_of(retry.fingerprint + sent.digest()))
        command = Create(game_id, token_hashes={}, retry=retry, **wanted)
        return create_table(work.store, command, design, dict(sent.files))


@contextmanager
def _read(work: Work, boundary: str | None, schema: type[Schema]) -> Iterator[tuple[dict[str, Any], Sent]]:
    with described(work.source, boundary) as sent:
        try:
            wanted = parsed(schema(), sent.choices.encode())
        except BadRequest as fault:
            raise UnusableInput(str(fault.description)) from None
        yield wanted, sent
