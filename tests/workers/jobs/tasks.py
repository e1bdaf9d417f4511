"""Tasks for a real job process, which must be able to import them."""

import os
import signal
import subprocess
import tempfile
import time

from domain.errors import UnusableInput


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


def die(work):
    os.kill(os.getpid(), signal.SIGKILL)


def make_a_mess(work):
    """Output the id of a process that it has started, and the name of a temporary folder, and never end."""
    work.write((subprocess.Popen(["sleep", "60"]).pid, tempfile.mkdtemp()))
    hang(work)


def hang(work):
    time.sleep(60)
