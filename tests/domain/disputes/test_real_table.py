"""A game from a real table, with an order that was illegal, at the command line."""

import os
import re
import shlex
import subprocess

import pytest

from tests.conftest import STAFFRIDE


@pytest.fixture
def run(tmp_path):
    environment = {**os.environ, "STAFFRIDE_STORE": f"sqlite:///{tmp_path}/games.sqlite3"}
    return lambda line: subprocess.run(
        [STAFFRIDE, *shlex.split(line)], cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
    )


def test_a_record_is_imported_up_to_its_illegal_order_and_whole_once_that_is_allowed(run, tmp_path):
    record = "Game: coree1950\n[position]\nturn O1\nphase SU tactical\n65: SK-2\n[play]\nSU move SK-2 72 80\n"
    (tmp_path / "real.txt").write_text(record)
    stopped = run("import real.txt")
    assert stopped.returncode == 1
    assert re.search(r"Line 7:.*Rule 7\.3.*both allow SEAT ORDER", stopped.stderr, re.DOTALL)
    assert '"at":"65"' in run(f"state {stopped.stdout} --json").stdout.replace(" ", "")
    (tmp_path / "real.txt").write_text(record.replace("SU move", "both allow SU move"))
    assert '"at":"80"' in run(f"state {run('import real.txt').stdout} --json").stdout.replace(" ", "")
