"""The program under those habits of Windows and macOS that Linux can imitate."""

import os
import pickle
import re
import subprocess
from pathlib import PureWindowsPath
from unittest.mock import Mock
from urllib.request import urlopen

import pytest

from domain.errors import UnusableInput
from service.cli.support.files import write_file
from service.cli.support.terminal import command_line
from service.wiring import JOB_PROCESS
from tests.conftest import STAFFRIDE, serving
from tests.support.paths import ROOT
from tests.workers.jobs.tasks import hang
from workers.jobs.work import Call

HABITS = """
import errno, io, mimetypes, os, select, signal, sys, tempfile, warnings
del os.fork, select.poll, signal.alarm, signal.SIGALRM, signal.SIGHUP
sys.modules["fcntl"] = None
tempfile.TemporaryFile = tempfile.NamedTemporaryFile
for suffix in (".html", ".js", ".css"):
    mimetypes.add_type("text/plain", suffix)
warnings.filterwarnings("error", category=EncodingWarning, module="config|domain|replay|service|workers")
warnings.filterwarnings("ignore", category=EncodingWarning, module="workers.jobs")  # It writes to Linux's /proc.

def open_no_folder(path, *rest, _open=os.open, **named):
    if os.path.isdir(path) and sys._getframe(1).f_globals["__name__"] != "shutil":
        raise PermissionError(errno.EACCES, "Permission denied", path)
    return _open(path, *rest, **named)
os.open = open_no_folder

class Pipe(io.BufferedReader):
    def seekable(self):
        return True
sys.stdin = io.TextIOWrapper(Pipe(io.FileIO(0, closefd=False)), "cp1252")
for stream in (sys.stdout, sys.stderr):
    stream.reconfigure(encoding="cp1252", newline="\\r\\n")
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Every Python that starts from now on has the habits. ``run(*arguments)`` gives a command's output."""
    (tmp_path / "sitecustomize.py").write_text(HABITS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONWARNDEFAULTENCODING", "1")
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{tmp_path}/games.sqlite3")

    def staffride(*arguments, given=b""):
        done = subprocess.run([STAFFRIDE, *arguments], input=given, capture_output=True, cwd=tmp_path)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    return staffride


@pytest.mark.slow
def test_a_game_is_listed_backed_up_restored_and_served(run, tmp_path):
    record = "Game: coree1950\nTitle: Séoul → 부산\n[play]\n".replace("\n", "\r\n").encode("utf-8-sig")
    game = run("import", "-", given=record).split()[0].decode()
    assert "Séoul → 부산" in run("games").decode()
    assert b"\r\r" not in run("games", "--csv")
    run("backup", "-o", "club.backup")
    assert run("restore", "-", given=(tmp_path / "club.backup").read_bytes()).startswith(b"Restored 0 games; 1 already")
    with serving(tmp_path) as server:
        for path, kind in {
            "/": "text/html",
            "/static/game.js": "text/javascript",
            "/static/base.css": "text/css",
            f"/api/v1/games/{game}/export?format=pdf": "application/pdf",
        }.items():
            with urlopen(server.url + path) as answer:
                assert answer.headers.get_content_type() == kind


@pytest.mark.slow
def test_a_silent_job_ends_itself_though_the_only_sign_of_its_servers_death_is_a_closed_pipe(tmp_path):
    (folder := tmp_path / "job").mkdir()
    environment = {**os.environ, "STAFFRIDE_STORE": f"sqlite:///{tmp_path}/games.sqlite3", "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(JOB_PROCESS, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as job:
        pickle.dump((Call(hang, ()), str(folder), 0), job.stdin)
        job.stdin.close()
        job.stdout.close()
        assert (job.wait(30), folder.exists()) == (1, False)


def test_a_command_to_paste_is_quoted_for_the_systems_shell(monkeypatch):
    for platform, quoted in {"win32": r'fork "C:\My games\a.txt"', "darwin": r"fork 'C:\My games\a.txt'"}.items():
        with monkeypatch.context() as patch:
            patch.setattr("sys.platform", platform)
            assert command_line(["fork", r"C:\My games\a.txt"]) == quoted


def test_a_file_that_is_open_elsewhere_is_kept_and_the_cause_is_named(tmp_path, monkeypatch):
    (report := tmp_path / "report.pdf").write_bytes(b"old")
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        patch.setattr("pathlib.Path.replace", Mock(side_effect=PermissionError(13, "Access is denied")))
        with pytest.raises(UnusableInput, match=r"Access is denied\. If it is open in another program"):
            write_file(report, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_every_file_can_be_checked_out_on_windows_and_macos():
    folders = ("config", "docs", "domain", "examples", "replay", "service", "tests", "workers")
    paths = [path.relative_to(ROOT) for folder in folders for path in (ROOT / folder).rglob("*")]
    reserved = [path for path in paths if PureWindowsPath(path).is_reserved()]
    assert reserved + [path for path in paths if re.search(r'[<>:"\\|?*]|[. ]$', path.name)] == []
    assert len({str(path).casefold() for path in paths}) == len(paths)
