"""How waitress treats connections, so that hundreds of open pages neither lock others out nor slow them down.

Waitress looks at every connection on each turn of its loop, and a browser keeps up to six for each page.
"""

import socket
import sys
from copy import copy
from typing import Any

from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask

from service.api.adding.uploads import MOST_SENT_BYTES, TAKES_FILES
from service.api.news import FOUND, Answer
from service.api.support.schemas import MOST_UPLOAD_BYTES
from workers.jobs.processes.child import allow_open_files

MOST_KEPT = 48
"""While there are more connections than this, each is closed after its answer, which says so."""
MOST_OPEN = 500 if sys.platform == "win32" else 4000
"""Past this many, a new connection replaces the one that has been silent longest. Windows can watch only 512."""
OTHER_FILES = 300
"""How many files a server may have open besides its connections."""


def options() -> dict[str, Any]:
    """Waitress's options. The process is allowed the open files that they need, as far as the system lets it."""
    return {
        "connection_limit": max(min(MOST_OPEN, allow_open_files(MOST_OPEN + OTHER_FILES) - OTHER_FILES), 100),
        "asyncore_use_poll": True,
        "channel_timeout": 60,
        # Past this waitress answers 413 itself, in plain text.
        "max_request_body_size": MOST_UPLOAD_BYTES + 1,
    }


class _Parser(HTTPRequestParser):
    """Lets a larger body through to the routes that take files. Waitress has only one limit, and reads all first."""

    path: str
    news: Answer | None = None
    """The answer, if it is a check for which ``service.lanes`` has found one."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if TAKES_FILES.search(self.path):
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = MOST_SENT_BYTES + 1


class _Task(WSGITask):
    channel: Any  # The stubs have the wrong types for these.
    request: Any

    def get_environment(self) -> dict[str, Any]:
        return {**super().get_environment(), FOUND: self.request.news}

    def build_response_header(self) -> bytes:
        if len(self.channel.server.active_channels) > MOST_KEPT:
            self.request.headers["CONNECTION"] = "close"
        return super().build_response_header()


class Connection(HTTPChannel):
    parser_class = _Parser
    task_class = _Task

    def __init__(self, server: Any, sock: socket.socket, addr: Any, adj: Adjustments, map: Any) -> None:
        if len(map) + 1 >= adj.connection_limit:
            silent = [one for one in server.active_channels.values() if not one.requests]
            if silent:
                min(silent, key=lambda one: one.last_activity).handle_close()
        super().__init__(server, sock, addr, adj, map)

    def check_client_disconnected(self) -> bool:  # type: ignore[override]
        """Whether the client has hung up. Waitress's own test needs it to read ahead, a whole upload if one comes."""
        if not (self.connected and self.socket):
            return True
        try:
            return not self.socket.recv(1, socket.MSG_PEEK)
        except OSError as fault:
            return not isinstance(fault, BlockingIOError)

    def writable(self) -> bool:
        """Whether the loop should send. Until a request is answered, its own thread does, unless it gets far ahead.

        Waitress's loop would spin meanwhile on a lock whose holder needs the interpreter in order to release it.
        """
        if self.requests and self.total_outbufs_len < self.adj.outbuf_high_watermark:
            return self.will_close
        return bool(super().writable())
