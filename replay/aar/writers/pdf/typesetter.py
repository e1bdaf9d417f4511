"""Runs Typst in a process of its own. It takes over 100 MB for a whole game, and would keep much of that afterwards."""

import subprocess
import sys
from pathlib import Path


def typeset(main: Path, *fonts: Path) -> bytes:
    """The PDF of a source that can read only its own folder."""
    # -P keeps this folder off the path, where its modules could hide a library's.
    done = subprocess.run([sys.executable, "-P", __file__, main, *fonts], capture_output=True)
    if done.returncode:
        raise RuntimeError(f"Typst ended with status {done.returncode}: {done.stderr.decode(errors='replace')}")
    return done.stdout


if __name__ == "__main__":
    import typst

    source, *folders = map(Path, sys.argv[1:])
    sys.stdout.buffer.write(typst.compile(source, root=source.parent, font_paths=[*folders], ignore_system_fonts=True))
