"""Tasks for a real job process, which must be able to import them."""

import os
import signal
import subprocess
import tempfile
import time

from domain.errors import UnusableInput
from replay.pictures.memory import LARGE, SMALL, make_room


def describe(work):
    print("A library chatters.")
    work.progress(50)
    work.write(work.source.read().upper())
    return os.getpid(), os.nice(0)


def refuse(work):
    raise UnusableInput("Not that.")


def break_on(work, words):
    raise KeyError(words)


def eat_memory(work):
    return len(bytearray(5 * 2**30))


def hold_picture(work, large, until=None):
    """Say when it asks for room and when it has it, and keep it until a file exists."""
    work.write("asks")
    make_room("A map", LARGE if large else SMALL)
    work.write("has")
    while until and not until.exists():
        time.sleep(0.01)


def die(work):
    os.kill(os.getpid(), signal.SIGKILL)


def make_a_mess(work):
    """Output the id of a process that it has started, and the name of a temporary folder, and never end."""
    work.write((subprocess.Popen(["sleep", "60"]).pid, tempfile.mkdtemp()))
    hang(work)


def hang(work):
    time.sleep(60)
