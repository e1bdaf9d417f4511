"""Writes VASSAL's files and commands, for the example game and for tests."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from html import escape
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from workers.importers.vassal.splitting import COMMAND_MARK

Trait = tuple[str, str]
"""Its type and its state."""
Where = tuple[str, int, int]
"""A map and a point on it."""

KEY = 0x5A
MASKING = bytes(byte ^ KEY for byte in range(256))


def join(delimiter: str, *fields: object) -> str:
    """The opposite of ``split``. A field that ends in a backslash, or is itself in quotes, is put in quotes."""
    texts = (str(field).replace(delimiter, "\\" + delimiter) for field in fields)
    return delimiter.join(
        f"'{text}'" if text.endswith("\\") or text[:1] == "'" == text[-1:] else text for text in texts
    )


def part(tag: str, /, *children: Element, **attributes: object) -> Element:
    """An element of a build file. ``tag`` is a class's name within ``VASSAL.build.module``."""
    texts = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in attributes.items()}
    element = Element(f"VASSAL.build.module.{tag}", texts)
    element.extend(children)
    return element


def board(name: str, /, *children: Element, **attributes: object) -> Element:
    return part("map.boardPicker.Board", *children, name=name, **attributes)


def map_of(name: str, /, *boards: Element, kind: str = "Map", **attributes: object) -> Element:
    return part(kind, part("map.BoardPicker", *boards), mapName=name, **attributes)


def module_file(name: str, parts: Iterable[Element], images: Mapping[str, bytes]) -> bytes:
    root = Element("VASSAL.build.GameModule", name=name, version="1")
    root.extend(parts)
    entries = {"buildFile.xml": tostring(root), "moduledata": _data(name=name, version="1")}
    return zipped(entries | {f"images/{image}": content for image, content in images.items()})


def log_file(opening: Iterable[str], steps: Iterable[Sequence[str]], module: str, saved: datetime) -> bytes:
    """A log of these steps, each a list of commands. With none it is a save."""
    logged = (join(COMMAND_MARK, *(f"LOG\t{command}" for command in step)) for step in steps)
    text = join(COMMAND_MARK, "begin_save", join(COMMAND_MARK, *opening), "end_save", *logged)
    return zipped(
        {
            "savedGame": f"!VCSK{KEY:02x}{text.encode().translate(MASKING).hex()}".encode(),
            "savedata": _data(version="1", dateSaved=str(int(saved.timestamp() * 1000))),
            "moduledata": _data(name=module, version="1"),
        }
    )


def zipped(entries: Mapping[str, bytes]) -> bytes:
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in entries.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return file.getvalue()


def _data(**fields: str) -> bytes:
    root = Element("data", version="1")
    for name, text in fields.items():
        SubElement(root, name).text = text
    return tostring(root)


def basic(name: str, image: str, where: Where) -> Trait:
    return join(";", "piece", "", "", image, name), join(";", *where)


def layer(name: str, image: str, level_name: str, *, active: bool) -> Trait:
    """A layer of one level, such as the back of a counter."""
    fields = ["emb2", *[""] * 13, 0, 0, join(",", image), join(",", level_name), "false", name]
    return join(";", *fields), "1" if active else "-1"


def mask(back: str, name: str, password: str | None) -> Trait:
    return join(";", "obs", "", back, "Turn over", "B", name, "player:"), f"{password};" if password else "null"


def _chained(links: Sequence[str]) -> str:
    text = links[-1]
    for link in reversed(links[:-1]):
        text = join("\t", link, text)
    return text


def add(piece: str, *traits: Trait) -> str:
    """Adds a piece whose traits run from the outermost to the basic one."""
    types, states = zip(*traits, strict=True)
    return join("/", "+", piece, _chained(types), _chained(states))


def change(piece: str, new: Sequence[Trait], old: Sequence[Trait]) -> str:
    return join("/", "D", piece, *(_chained([state for _, state in traits]) for traits in (new, old)))


def stack(identity: str, where: Where, members: Sequence[str]) -> str:
    return add(identity, ("stack", join(";", *where, *members)))


def deck(identity: str, name: str, where: Where, cards: Sequence[str]) -> str:
    """A face-down deck, with its top card last."""
    fields = ["deck", "true", "0,0,0", 0, 0, "Always", "Always", "false", "false", "false", "", "", "", name]
    return add(identity, (join(";", *fields), join(";", *where, "true", join(",", *cards))))


def move(piece: str, to: Where, start: Where, password: str, under: str = "null") -> str:
    return join("/", "M", piece, *to, under, *start, "null", password)


def boards(map_name: str, *names: str) -> str:
    """Chooses a map's boards, side by side."""
    return join(
        "\t", f"{map_name}BoardPicker", *(one for column, name in enumerate(names) for one in (name, column, 0))
    )


def player(password: str, name: str, side: str) -> str:
    return join("\t", "PLAYER", password, name, side)


def turn(number: int, phase: int) -> str:
    """Sets the first turn tracker, which is a counter with a list under it."""
    return "TURNTurnTracker0\t" + join("|", 0, join(";", number, 0, "false", -1, join(";", phase, 0, 0, "true,true")))


def talk(name: str, text: str) -> str:
    return "CHAT" + escape(f"<{name}> - {text}", quote=False)


def report(text: str) -> str:
    return f"CHAT* {escape(text, quote=False)} *"


def roll(name: str, dice: str, *faces: int) -> str:
    return "CHAT" + escape(f"*** {dice} = {','.join(map(str, faces))} *** <{name}>", quote=False)


def undo(chat: str, *reversing: str) -> list[str]:
    """The step that takes back one whose report was ``chat``."""
    return ["UNDO\ttrue", *reversing, f"CHAT* UNDO: {chat.removeprefix('CHAT')}", "UNDO\tfalse"]
