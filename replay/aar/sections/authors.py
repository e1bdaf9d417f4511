"""Who wrote a report's notes, when the game was played, and each side's plan and post-mortem."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from domain.prose import listed
from domain.record.model import ANNOTATOR, NOTES_AUTHOR
from replay.commentary.current import EARLIER, Remark
from replay.commentary.rendering import blocks_of
from replay.document import Aside, Block, Heading
from replay.log.entry import Entry

NAMELESS = "Anonymous"


def signed(remark: Remark, players: Mapping[str, str]) -> str:
    """The name under a remark. ``players`` gives each seat's."""
    author = remark.author
    if author in (ANNOTATOR, NOTES_AUTHOR) or author.startswith(EARLIER):
        name = remark.name or NAMELESS
    else:
        player = remark.name or players.get(author)
        name = f"{player} ({author})" if player else author
    return f"{name}, unproved" if remark.unproved else name


def accounts(
    kind: str, remarks: Sequence[Remark], sides: Mapping[str, str], players: Mapping[str, str]
) -> Iterator[Block]:
    """Each side's plan, or its post-mortem. ``sides`` gives each seat's name for its side."""
    for seat, side in sides.items():
        if written := [one for one in remarks if one.kind == kind and one.data["id"] == seat]:
            yield Heading(2, side[:1].upper() + side[1:])
            yield from (Aside(signed(one, players), "", blocks_of(one.data["text"])) for one in written)


def particulars(log: Sequence[Entry], remarks: Sequence[Remark]) -> dict[str, str]:
    """For the report's head: when the game was played, and the names with which its notes are signed."""
    stated = next((one.data["text"] for one in reversed(remarks) if one.kind == "date"), "")
    names = dict.fromkeys(one.name for one in remarks if one.name)
    facts = {"Played": stated or _dates(log), "Annotated by": listed(names) if names else ""}
    return {title: text for title, text in facts.items() if text}


def _dates(log: Sequence[Entry]) -> str:
    """The days, in UTC, of the first and last events that a server saw."""
    times = [entry.time for entry in log if entry.time]
    return " to ".join(dict.fromkeys(map(_day, times[:1] + times[-1:])))


def _day(time: str) -> str:
    try:
        moment = datetime.fromisoformat(time)
    except ValueError:  # An archive from elsewhere may hold any text here.
        return time
    return f"{moment.day} {moment:%B %Y}"
