"""Runs Typst in a process of its own. It takes over 100 MB for a whole game, and would keep much of that afterwards."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": "131072"}
"""Makes glibc give each large block back when it is freed. Otherwise a long report's peak can be twice as high."""


def typeset(main: Path, *fonts: Path) -> bytes:
    """The PDF of a source that can read only its own folder."""
    return _run("", main, *fonts)


def query(main: Path, label: str, *fonts: Path) -> Any:
    """Lay a source out, and give the value of its one piece of metadata with this label."""
    return json.loads(_run(label, main, *fonts))


def _run(label: str, main: Path, *fonts: Path) -> bytes:
    # -P keeps this folder off the path, where its modules could hide a library's.
    command: list[str | Path] = [sys.executable, "-P", __file__, label, main, *fonts]
    done = subprocess.run(command, capture_output=True, env=os.environ | ALLOCATOR)
    if done.returncode:
        raise RuntimeError(f"Typst ended with status {done.returncode}: {done.stderr.decode(errors='replace')}")
    return done.stdout


if __name__ == "__main__":
    import typst

    wanted, (source, *folders) = sys.argv[1], map(Path, sys.argv[2:])
    options: dict[str, Any] = {"root": source.parent, "font_paths": folders, "ignore_system_fonts": True}
    if wanted:
        print(typst.query(source, wanted, field="value", one=True, **options))
    else:
        sys.stdout.buffer.write(typst.compile(source, **options))
