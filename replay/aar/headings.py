"""Names a report's headings, so that its writer can reword or hide one as they do a paragraph."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from replay.document import Block, Heading

PREFIX = "heading-"
LONGEST_NAME = 80
LONGEST_HEADING = 200


def named(heading: Heading, name: str) -> Heading:
    return replace(heading, id=PREFIX + "-".join(re.findall(r"\w+", name))[:LONGEST_NAME])


def reworded(blocks: Iterable[Block], rewrites: Mapping[str, str]) -> Iterator[Block]:
    """Give each heading its writer's words. One that has no name yet is named by its section and its own words."""
    section, uses = "", Counter[str]()
    for block in blocks:
        if not isinstance(block, Heading):
            yield block
            continue
        section = block.text if block.level == 1 else section
        name = block.id or named(block, (section if block.level == 1 else f"{section} {block.text}").lower()).id
        uses[name] += 1
        name += f"-{uses[name]}" * (uses[name] > 1)
        text = " ".join(rewrites[name].split())[:LONGEST_HEADING] if name in rewrites else block.text
        if text:
            yield replace(block, text=text, id=name)
