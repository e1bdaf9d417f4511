"""Files that are too large, empty or wrapped."""

import os
import resource
import subprocess

import pytest
from click.testing import CliRunner

from domain.errors import StaffrideError
from domain.record import model
from replay.commentary import kinds
from replay.log.archive_file import write_archive
from service.cli import main
from tests.conftest import STAFFRIDE
from tests.domain.record.test_files import EXAMPLE, played
from workers.importers.detect import read_source

GAME = "Game: coree1950\n"
HEADER = '{"format": "staffride-archive", "version": 1, "id": "a", "game": "coree1950"}\n'
MEMORY = 400 * 2**20

TOO_MUCH = {
    "100,000 lines": lambda: GAME + "\n" * 3_900_000,
    "10,000 notes": lambda: GAME + "[play]\n" + "{}" * 1_900_000,
    "50,000 letters": lambda: GAME + "[play]\n{" + "a" * 50_001 + "}",
    "4,000 letters": lambda: "Game: " + "x" * 100_000,
    "1,000 lines of disputes": lambda: GAME + "[play]\n" + "NO undo\n" * 1001,
    "200,000 lines": lambda: HEADER + "\n" * 5_000_000,
    "6,000,000 bytes": lambda: HEADER + "[" + "[]," * 2_000_000 + "[]]",
}


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_what_is_past_a_limit_is_refused_by_naming_it(limit):
    with pytest.raises(StaffrideError, match=limit) as refusal:
        read_source(TOO_MUCH[limit]().encode()).whole()
    assert len(str(refusal.value)) < 300


@pytest.mark.parametrize(("opening", "limit"), [(GAME, "4,000,000 bytes"), (HEADER, "64,000,000 bytes")])
def test_a_file_larger_than_memory_is_refused(tmp_path, opening, limit):
    file = tmp_path / "huge"
    file.write_text(opening)
    os.truncate(file, 2 * MEMORY)
    result = subprocess.run(
        [STAFFRIDE, "verify", file],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY)),
    )
    assert (result.returncode, limit in result.stderr) == (2, True), result.stderr


def test_a_record_takes_no_notes_that_its_archive_could_not_hold():
    assert (model.MOST_NOTES, model.LONGEST_NOTE) == (kinds.MOST_ENTRIES, kinds.LONGEST_NOTE)


@pytest.mark.parametrize("command", ["audit", "state", "verify"])
def test_a_record_with_no_orders_says_so(command):
    def output(text):
        return CliRunner().invoke(main, [command, "-"], input=text, catch_exceptions=False).output

    assert "The record has no orders" in output(GAME + "[play]\n# NO end\n")
    assert "no orders" not in output(EXAMPLE)


def test_a_code_fence_from_a_chat_is_passed_over():
    archive = read_source(EXAMPLE.encode()).whole()
    assert read_source(f"```text\n{EXAMPLE}```\n".encode()).whole() == archive
    assert read_source(f"[code]\n{EXAMPLE}[/code]".encode()).whole() == archive
    assert read_source(b"```json\r\n" + write_archive(archive) + b"```\r\n").whole() == archive


@pytest.mark.parametrize(
    ("typed", "plain"), [("Séoul", "57"), ("P’yŏngyang", "Pyongyang"), ("KUNURI", "Kunu-ri"), ("08", "8")]
)
def test_a_zone_is_known_however_an_atlas_spells_it(typed, plain):
    def pieces(zone):
        return played(f"{GAME}[position]\nturn O1\nphase SU combat\n{zone}: US-2").entries[1].data["at"]

    assert pieces(typed) == pieces(plain)
