"""Chooses which of a report's figures leave their place in the text.

A figure stays with its text, unless that would leave a third of a page blank. Then it floats to the top of the next
page, and the text runs on. If all of them floated, the text would run pages ahead of its maps.
"""

import json
from pathlib import Path

from replay.aar.writers.pdf.typesetter import query

MOST_FLOATS = 20
"""Each costs a trial. Any later figure stays in its place, whatever gap that leaves."""


def choose_floats(main: Path, figures: int, *fonts: Path) -> None:
    """Write ``floats.json`` beside the template. A float moves all that follows it, so each trial finds only one."""
    floating: list[int] = []

    def write(trial: bool) -> None:
        main.with_name("floats.json").write_text(json.dumps({"floating": floating, "trial": trial}), "ascii")

    for _ in range(min(figures, MOST_FLOATS)):
        write(trial=True)
        if (index := query(main, "<next-float>", *fonts)) is None:
            break
        floating.append(index)
    write(trial=False)
