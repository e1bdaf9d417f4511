"""What a job is given, and the few ways in which it can end."""

import logging
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO, Any, Protocol

from replay.log.store import Store, StoreUnavailable
from replay.progress import Progress
from workers.commands.handler import REFUSALS, refused
from workers.commands.messages import Denied

log = logging.getLogger(__name__)

OUT_OF_MEMORY = "This job needed more memory than the server allows one. Ask for less at once, or send smaller files."
FAULT = "The server failed in this job. Its operator can find why in the log."

LOOK_EVERY = 0.1
"""The seconds between two looks at whether a job's asker has gone."""


@dataclass(frozen=True)
class Work:
    """The first argument of every task."""

    store: Store
    progress: Progress
    source: IO[bytes]
    """What the asker sent beside the arguments, such as an upload."""
    write: Callable[[bytes], object]
    """Adds to the job's output, which unlike its result is never all in memory."""


@dataclass(frozen=True)
class Call:
    """A task and its other arguments. They and its result are pickled, so the task is a module's own function."""

    task: Callable[..., Any]
    arguments: tuple[Any, ...]
    brief: bool = False
    """It takes a second or so."""


@dataclass(frozen=True, kw_only=True)
class Channels:
    """The asker's side of a job's ``Work``."""

    progress: Progress = lambda percent: None
    source: IO[bytes] = field(default_factory=BytesIO)
    write: Callable[[bytes], object] = lambda chunk: None
    gone: Callable[[], bool] = lambda: False
    """Whether the asker has left, so that nobody could be told of the result."""


class JobFailed(Exception):
    """A job broke, died, or ran out of time or memory. The message is for whoever asked for it."""


class Abandoned(Exception):
    """A job was stopped, or never begun, because its asker has left."""


class Runner(Protocol):
    def run(self, call: Call, channels: Channels) -> Any:
        """The call's result. Raises ``Denied``, ``StoreUnavailable``, ``JobFailed`` or ``Abandoned``."""


def perform(call: Call, work: Work) -> Any:
    """The call's result. Whatever it raises comes out as ``Denied``, ``StoreUnavailable`` or ``JobFailed``."""
    try:
        return call.task(work, *call.arguments)
    except StoreUnavailable:
        raise
    except REFUSALS as fault:
        refusal = refused(fault)
        raise Denied(refusal.ground, refusal.message, **refusal.details) from None
    except MemoryError:
        raise JobFailed(OUT_OF_MEMORY) from None
    except Exception as fault:
        # The exception's message is left out, since it may quote a private note or a password.
        frames = "".join(traceback.format_tb(fault.__traceback__))
        log.error("the job %s raised %s\n%s", call.task.__name__, type(fault).__name__, frames)
        raise JobFailed(FAULT) from None


@dataclass(frozen=True)
class InlineRunner:
    """Runs each job in its caller's thread, for tests of routes."""

    store: Store

    def run(self, call: Call, channels: Channels) -> Any:
        channels.source.seek(0)
        return perform(call, Work(self.store, channels.progress, channels.source, channels.write))
