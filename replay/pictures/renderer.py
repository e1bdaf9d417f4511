"""A program that draws one SVG within so many bytes of memory, which only Linux enforces.

It reads resvg's options as JSON, and writes a PNG. It is run by its path and imports nothing of ours, to start quickly.
"""

import faulthandler
import json
import sys
from contextlib import suppress

import resvg_py

LONGEST_RUN = 300
"""Seconds after which it ends itself, even if whoever started it has gone."""

if __name__ == "__main__":
    faulthandler.dump_traceback_later(LONGEST_RUN, exit=True)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The operator's limit is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]),) * 2)
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin.buffer)))
