"""The tag before a note's braces, such as ``[bookmark +1]``, which says what the note is and which event it is on."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.record.escapes import escape_notation, unescape
from domain.record.model import ANNOTATOR, Line, Note, RecordError, quoted
from domain.spelling import spelt_as

PLACED = ("note", "bookmark", "turn", "drawing", "view", "picture")
KINDS = (*PLACED, "title", "introduction", "conclusion", "paragraph", "plan", "postmortem")

_OPENING = re.compile(rf"\[ ?({'|'.join(KINDS)})\b", re.IGNORECASE)
_TAG = re.compile(
    r"\[ ?(?:(?:paragraph|plan|postmortem) (?P<id>[^ \]]+)|picture (?P<file>[^\]]+?)|\w+)"
    r"(?: ?\+ ?(?P<after>[0-9]{1,4}))?(?: private (?P<seat>[^\]]+?))? ?\]",
    re.IGNORECASE,
)
_NEEDED = {"paragraph": "id", "picture": "file", "plan": "id", "postmortem": "id"}
"""What a tag of each kind must also give."""
_POINT = re.compile(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})@(.*)")


def is_tag(line: Line) -> bool:
    return _OPENING.match(line.text) is not None


def tagged(line: Line, note: Note | None, seats: Sequence[str]) -> Note:
    """The note that follows a tag, with what the tag says of it."""
    opening, tag = _OPENING.match(line.text), _TAG.fullmatch(line.text)
    assert opening
    kind = opening[1].casefold()
    needed = _NEEDED.get(kind)
    if not (tag and note) or (needed and not tag[needed]) or (tag["after"] and kind not in PLACED):
        form = f"{kind} {needed.upper()}" if needed else kind
        further = f" For a later event of the same order, write '[{form} +1]'." if kind in PLACED else ""
        message = f"Found {quoted(line.text)}. Write '[{form}] {{its words}}' on a line of its own.{further}"
        raise RecordError(line.line, message)
    seat = tag["seat"] and spelt_as(tag["seat"], (*seats, ANNOTATOR))
    if tag["seat"] and not seat:
        raise RecordError(
            line.line, f"Found {quoted(line.text)}. A note is private to {', '.join(seats)} or {ANNOTATOR}."
        )
    if kind != "note":  # Only a note has a mark.
        note = Note(f"{note.mark} {note.text}".strip() if note.mark else note.text)
    after, paragraph, file = int(tag["after"] or 0), unescape(tag["id"] or ""), unescape(tag["file"] or "")
    if kind in ("plan", "postmortem"):
        paragraph = spelt_as(paragraph, seats) or paragraph
    return replace(note, kind=kind, after=after, paragraph=paragraph, file=file, private_to=seat or "", line=line.line)


def tag_of(note: Note) -> str:
    """The tag to write before a note. A plain note on an order needs none, and gets an empty one."""
    words = [
        note.kind,
        escape_notation(note.paragraph, " ]"),
        escape_notation(note.file, "]+"),
        f"+{note.after}" if note.after else "",
        f"private {note.private_to}" if note.private_to else "",
    ]
    tag = " ".join(filter(None, words))
    return "" if tag == "note" else f"[{tag}]"


def data_of(note: Note) -> dict[str, Any]:
    """A note as the commentary keeps it. Its colours and areas are checked there."""
    match note.kind:
        case "note":
            return {"text": note.text, "mark": note.mark}
        case "bookmark" | "turn":
            return {"label": note.text}
        case "paragraph" | "plan" | "postmortem":
            return {"id": note.paragraph, "text": note.text}
        case "picture":
            return {"caption": note.text}
        case "view":
            areas, _, caption = note.text.partition("|")
            return {"areas": list(map(_place, areas.split())), "caption": caption.removeprefix(" ")}
        case "drawing":
            drawn, _, caption = note.text.partition("|")
            written = filter(None, map(str.split, drawn.split(";")))
            strokes = [(colour.casefold(), list(map(_place, places))) for colour, *places in written]
            return {
                "arrows": [{"path": areas, "colour": colour} for colour, areas in strokes if len(areas) != 1],
                "highlights": [{"area": areas[0], "colour": colour} for colour, areas in strokes if len(areas) == 1],
                **({"caption": caption.removeprefix(" ")} if caption else {}),
            }
    return {"text": note.text}


def drawing_words(data: Mapping[str, Any]) -> str:
    arrows = [[arrow["colour"], *map(_word, arrow["path"])] for arrow in data["arrows"]]
    highlights = [[highlight["colour"], _word(highlight["area"])] for highlight in data["highlights"]]
    strokes = "; ".join(" ".join(stroke) for stroke in arrows + highlights)
    return f"{strokes} | {data['caption']}" if data.get("caption") else strokes


def view_words(data: Mapping[str, Any]) -> str:
    return " ".join([*map(_word, data["areas"]), *(["|", data["caption"]] if data["caption"] else [])])


def _place(word: str) -> str | dict[str, Any]:
    """An area's id, or a point of a surface, which is written ``120,340@Map``."""
    point = _POINT.fullmatch(word)
    return {"surface": unescape(point[3]), "x": int(point[1]), "y": int(point[2])} if point else word


def _word(place: str | Mapping[str, Any]) -> str:
    if isinstance(place, str):
        return place
    return f"{place['x']},{place['y']}@{escape_notation(place['surface'], ' ;|')}"
