"""Each table-side game's example, through all that shows a game without knowing it."""

import json
import re
from functools import cache
from importlib import import_module

import pytest

from replay.aar.options import ReportOptions
from replay.aar.report import build
from replay.commentary.current import archive_seen_by
from replay.document import Map, Table
from replay.dossier.gather import dossier
from replay.dossier.paper import dossier_html
from replay.export.formats import REPORTS
from replay.viewer.frames import replay_document
from replay.views.state import checked_match
from tests.replay.test_frames import patched
from tests.support.paths import EXAMPLES
from workers.importers.detect import read_source

every_game = pytest.mark.parametrize("game", ["ocs-korea", "korean-war", "red-beach-one", "pacific-storm"])


@cache
def example(game):
    source = read_source((EXAMPLES / f"{game}.txt").read_bytes())
    assert not source.error
    return source.as_far_as_legal()


@every_game
def test_the_frames_fold_to_the_last_sheets_and_send_only_what_changed(game):
    frames, scene, sent, whole = replay_document(example(game))["frames"], {}, 0, 0
    for frame in frames:
        scene = patched(scene, frame.get("patch", {}))
        sent += len(json.dumps(frame.get("patch", {}).get("sheets", "")))
        whole += len(json.dumps(scene.get("sheets", "")))
    sheets = checked_match(example(game).entries).scene().sheets
    folded = [scene["sheets"][str(index)] for index in range(len(scene["sheets"]))]
    assert [(one["title"], [one["rows"][str(n)]["cells"] for n in range(len(one["rows"]))]) for one in folded] == [
        (sheet.title, [list(row.cells) for row in sheet.rows]) for sheet in sheets
    ]
    assert {row.anchor for sheet in sheets for row in sheet.rows if row.anchor} <= {one.get("anchor") for one in frames}
    assert sent < whole / 5


@every_game
def test_a_dossier_names_the_declared_facts_behind_a_ruling_and_who_declared_them(game):
    log = example(game).entries

    def facts_in(entry):
        names = [one["name"] for one in (entry.ruling or {}).get("inputs", ())]
        return {int(found[1]) for name in names if (found := re.match(r"fact (\d+),", name))}

    ruled = next(entry for entry in log if facts_in(entry))
    found = dossier(log, ruled.position)
    assert {fact.number for fact in found.declared} == facts_in(ruled)
    assert all(log[fact.position - 1].author == fact.seat for fact in found.declared)
    page = dossier_html(found, checked_match(log, 1).presenter.board()).decode()
    assert f"was declared by {found.declared[0].seat}" in page


def test_the_dossier_of_a_declared_table_result_shows_the_throw_before_it():
    log = example("red-beach-one").entries
    declared = next(entry for entry in log if (entry.order or "").startswith("given crt"))
    thrown = next(entry for entry in reversed(log[: declared.position]) if entry.type == "rolled")
    assert dossier(log, declared.position).die.position == thrown.position


def test_a_secret_roll_is_told_only_to_its_holder():
    record = "Game: ocs-korea\nOptions: secret-rolls=on\nDice: declared\n[play]\nUN end\nroll 2 3\n"
    archive = read_source(record.encode()).as_far_as_legal()
    told = {seat: json.dumps(replay_document(archive_seen_by(archive, seat))["frames"]) for seat in ("COM", "UN", None)}
    assert {seat: "rolls 2 and 3" in frames for seat, frames in told.items()} == {"COM": True, "UN": False, None: False}


@every_game
@pytest.mark.slow
def test_every_report_is_written_and_ends_with_the_sheets(game):
    archive, options = example(game), ReportOptions(depth="summary", sections=["turns"])
    first = next(sheet for sheet in checked_match(archive.entries).scene().sheets if sheet.rows)
    document = build(archive, options)
    tables = [block for block in document.blocks if isinstance(block, Table)]
    assert tables[0].rows[0][: len(first.columns)] == list(first.rows[0].cells)
    assert any(isinstance(block, Map) for block in document.blocks)
    for format in REPORTS:
        written = b"".join(import_module(f"replay.aar.writers.{format}").write(document, archive, options).values())
        assert written.startswith(b"%PDF") if format == "pdf" else b"The sheets at the close" in written
