"""Reads a module's build file, with its extensions', as a definition."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element

from workers.importers.vassal.module.boards import Size, colour, read_board, zones_of
from workers.importers.vassal.module.definitions import (
    DeckPlace,
    Definition,
    DiceButton,
    DieFace,
    Map,
    SpecialDice,
    TurnLevel,
    TurnTracker,
)
from workers.importers.vassal.module.markup import child, children, flag, kind, whole
from workers.importers.vassal.splitting import split

Measure = Callable[[str], Size | None]
"""Gives an image's size, if the module has it."""

PRIVATE_MAPS = ("PrivateMap", "PlayerHand")
NAME_ATTRIBUTES = ("mapName", "name", "entryName")


def read_definition(root: Element, extensions: Sequence[Element], measure: Measure) -> Definition:
    for extension in extensions:
        for addition in children(extension, "ExtensionElement"):
            _target(root, addition.get("target", "")).extend(addition)
    return Definition(
        root.get("name", ""),
        root.get("version", ""),
        tuple(extension.get("name", "") for extension in extensions),
        tuple(entry.text or "" for entry in children(child(root, "PlayerRoster"), "entry")),
        tuple(_maps(root, measure)),
        tuple(_dice_button(part) for part in root.iter() if kind(part).endswith("DiceButton") and _is_plain(part)),
        tuple(_special_dice(part) for part in root.iter() if not _is_plain(part)),
        tuple(_tracker(part, index) for index, part in enumerate(_everywhere(root, "TurnTracker"))),
        _properties(root),
    )


def _target(root: Element, path: str) -> Element:
    """The element that an extension adds to. If it is gone, the nearest that is left, so that no hand is overlooked."""
    parent = root
    for step in filter(None, split(path, "/")):
        tag, *name = split(step, ":")
        alike = [part for part in (*parent, *children(parent)) if kind(part) == tag.rpartition(".")[2]]
        named = [part for part in alike if not name or name[0] in map(part.get, NAME_ATTRIBUTES)]
        if not (found := named or (alike if len(alike) == 1 else [])):
            break
        parent = found[0]
    return parent


def _everywhere(root: Element, wanted: str) -> list[Element]:
    return [part for part in root.iter() if kind(part) == wanted]


def _listed(element: Element, attribute: str) -> tuple[str, ...]:
    return tuple(split(text, ",")) if (text := element.get(attribute)) else ()


def _properties(owner: Element) -> dict[str, str]:
    return {
        part.get("name", ""): part.get("initialValue", "")
        for holder in children(owner, "GlobalProperties", "GlobalProperty")
        for part in holder.iter()
        if "initialValue" in part.attrib
    }


def _maps(root: Element, measure: Measure) -> Iterator[Map]:
    """In the order that VASSAL numbers them. A map may be a module's own class, or lie inside a chart window."""
    elements = [part for part in root.iter() if kind(part) in ("Map", *PRIVATE_MAPS) or _picker(part) is not None]
    maps = [_map(element, index, measure) for index, element in enumerate(elements)]
    by_name = {each.name: each for each in maps}
    for element, own in zip(elements, maps, strict=True):
        lender = by_name.get(element.get("useBoards", ""), own)
        yield replace(own, boards=lender.boards, edge=lender.edge)


def _picker(element: Element) -> Element | None:
    return next((part for part in element if kind(part).endswith("BoardPicker")), None)


def _map(element: Element, index: int, measure: Measure) -> Map:
    picker = _picker(element)
    background = colour(element.get("backgroundcolor", "")) or "#ffffff"
    boards = [
        read_board(part, measure(part.get("image", "")))
        for part in (() if picker is None else children(picker))
        if kind(part).endswith("Board")
    ]
    metrics = next((part for part in children(element) if kind(part).endswith("Metrics")), Element(""))
    layers = child(element, "LayeredPieceCollection")
    has_owners = kind(element).endswith(PRIVATE_MAPS) or "side" in element.attrib
    return Map(
        name=element.get("mapName") or f"Map{index}",
        boards={board.name: replace(board, colour=board.colour or background) for board in boards},
        edge=(max(0, whole(element, "edgeWidth")), max(0, whole(element, "edgeHeight"))),
        stack_step=(whole(metrics, "unexSepX", 2), -whole(metrics, "unexSepY", 4)),
        stacks=not flag(metrics, "disabled"),
        private=has_owners and not flag(element, "visible"),
        owners=_listed(element, "side"),
        layer_property=layers.get("property", ""),
        layer_order=_listed(layers, "layerOrder"),
        decks=tuple(
            DeckPlace(deck.get("name", ""), whole(deck, "x"), whole(deck, "y"), deck.get("owningBoard", ""))
            for deck in children(element, "DrawPile")
        ),
        properties=_properties(element),
        zone_properties={zone.get("name", ""): found for zone in zones_of(element) if (found := _properties(zone))},
    )


def _is_plain(button: Element) -> bool:
    return not kind(button).endswith("SpecialDiceButton")


def _dice_button(button: Element) -> DiceButton:
    name = button.get("name") or button.get("label", "")
    return DiceButton(
        name,
        button.get("reportFormat", DiceButton(name).report_format),
        count=whole(button, "nDice", 2),
        sides=whole(button, "nSides", 6),
        plus=whole(button, "plus"),
        add_to_total=whole(button, "addToTotal"),
        report_total=flag(button, "reportTotal"),
        prompts=flag(button, "prompt"),
        keeps=whole(button, "keepCount", 1) if flag(button, "keepDice") else 0,
    )


def _special_dice(button: Element) -> SpecialDice:
    def faces(die: Element) -> Iterator[DieFace]:
        for face in children(die, "SpecialDieFace"):
            yield DieFace(face.get("text", ""), whole(face, "value"))

    dice = tuple(tuple(faces(die)) for die in children(button, "SpecialDie"))
    return SpecialDice(button.get("name", ""), button.get("format", ""), dice)


def _tracker(tracker: Element, index: int) -> TurnTracker:
    turn_format = tracker.get("turnFormat", "$level1$ $level2$ $level3$ $level4$")
    return TurnTracker(f"TurnTracker{index}", tracker.get("name", ""), turn_format, _levels(tracker))


def _levels(parent: Element) -> tuple[TurnLevel, ...]:
    return tuple(
        TurnLevel(
            level.get("turnFormat", "$value$"),
            level.get("property", ""),
            whole(level, "start", 1),
            _listed(level, "list") if kind(level) == "ListTurnLevel" else None,
            _levels(level),
        )
        for level in children(parent, "CounterTurnLevel", "ListTurnLevel")
    )
