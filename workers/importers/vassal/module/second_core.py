"""Draws some of a module's counters in a process of its own, since the renderer lets no other thread run.

It only saves time. Whatever that process fails to give is drawn in the usual way, to the same bytes.
"""

import faulthandler
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from msgspec import msgpack

import workers
from replay.pictures.raster import Raster, encode
from workers.importers.vassal.module.drawings import Standalone

LONGEST_RUN = 120
"""Seconds after which the process ends itself, even if whoever started it has gone."""


class SecondCore:
    def __init__(self, drawings: Mapping[str, Standalone]) -> None:
        self._files = set(drawings)
        self._rasters: dict[str, Raster] | None = None
        self._output = TemporaryFile()  # noqa: SIM115
        with TemporaryFile() as given:
            given.write(msgpack.encode(drawings))
            given.seek(0)
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__],
                cwd=Path(workers.__file__).parents[1],
                stdin=given,
                stdout=self._output,
                stderr=subprocess.DEVNULL,
            )

    def is_drawing(self, file: str) -> bool:
        """Whether ``raster`` would wait."""
        return file in self._files and self._process.poll() is None

    def raster(self, file: str) -> Raster | None:
        """A drawing that it was given, once it has finished them all."""
        if file not in self._files:
            return None
        if self._rasters is None:
            failed = self._process.wait()
            self._output.seek(0)
            self._rasters = {} if failed else msgpack.decode(self._output.read(), type=dict[str, Raster])
        return self._rasters.pop(file, None)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._output.close()


def _draw_all() -> None:
    faulthandler.dump_traceback_later(LONGEST_RUN, exit=True)  # Unlike an alarm, this works on Windows too.
    rasters = {}
    for file, drawing in msgpack.decode(sys.stdin.buffer.read(), type=dict[str, Standalone]).items():
        with suppress(ValueError):
            rasters[file] = encode(drawing.draw())
    sys.stdout.buffer.write(msgpack.encode(rasters))


if __name__ == "__main__":
    _draw_all()
