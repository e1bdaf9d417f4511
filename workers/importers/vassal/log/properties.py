"""The named values that layers, labels and expressions read: a piece's own, then its zone's, map's and module's."""

from collections.abc import Sequence
from contextlib import suppress

from workers.importers.vassal.log.expressions import evaluate, formatted, is_expression, known, placeholders
from workers.importers.vassal.log.maps import Maps
from workers.importers.vassal.log.position import Piece, Pile, Point
from workers.importers.vassal.log.text import Fields, NotUnderstood, whole
from workers.importers.vassal.log.traits import AnyTrait, LayerTrait, Trait, decimal
from workers.importers.vassal.splitting import split

MODULE = "Module"
PLACE = "the piece's place"
"""Stands among the names that a piece has read for anything that depends on where it is."""
DECK_SIZE = "_numPieces"
MOST_NESTED = 30


class Globals:
    """The properties that belong to no piece."""

    def __init__(self, first_values: dict[str, str], maps: Maps, decks: dict[str, Pile]) -> None:
        self.changed: set[str] = set()
        """The names that have been set since this was last emptied."""
        self.maps = maps
        self._decks = decks
        self._values = {(MODULE, name): value for name, value in first_values.items()}

    def put(self, name: str, value: str, owner: str = MODULE) -> None:
        if self._values.get((owner, name)) != value:
            self._values[owner, name] = value
            self.changed.add(name)

    def get(self, name: str, point: Point | None = None) -> str | None:
        if point:
            on, zone = self.maps.definition(point.map), self.maps.zone(point)
            for owner, first_values in ((zone, on.zone_properties.get(zone, {})), (on.name, on.properties)):
                if (value := self._values.get((owner, name), first_values.get(name))) is not None:
                    return value
        if name.endswith(DECK_SIZE) and (deck := self._decks.get(name.removesuffix(DECK_SIZE))):
            return str(len(deck.members)) if deck.point and not self.maps.is_private(deck.point.map) else None
        return self._values.get((MODULE, name))


class Properties:
    """One piece's properties at one moment. Of its traits, only those given are read, so a mask keeps its secrets."""

    def __init__(self, piece: Piece, traits: Sequence[tuple[int, AnyTrait]], shared: Globals) -> None:
        self.traits = [(trait, piece.states[index]) for index, trait in traits]
        self.read: set[str] = set()
        """The names looked for outside the piece, on which its face therefore depends."""
        self.printed: list[str] = []
        """The names whose values a label shows as they are."""
        self.faults: set[str] = set()
        self._piece, self._shared, self._given = piece, shared, traits
        self._turned: tuple[LayerTrait, int] | None = None
        self._values: dict[str, str | None] = {}
        self._depth = 0

    def with_level(self, layer: LayerTrait, level: int) -> "Properties":
        """The properties that the piece would have with one layer at another level."""
        other = Properties(self._piece, self._given, self._shared)
        other._turned, other.read = (layer, level), self.read
        return other

    def get(self, name: str) -> str | None:
        if name not in self._values and self._depth < MOST_NESTED:
            self._values[name] = None  # A property that depends on itself has no value.
            self._depth += 1
            with suppress(NotUnderstood):
                self._values[name] = self._find(name)
            self._depth -= 1
        return self._values.get(name)

    def level(self, layer: LayerTrait, state: str) -> int:
        """From 1, and negative when the layer is off. One that follows a property may have a stale level stored."""
        if self._turned and self._turned[0] is layer:
            return self._turned[1]
        stored = Fields(state.split(";")).number(0, -1)
        if not layer.follows:
            return stored
        name = layer.follows.strip("$")
        try:
            value = evaluate(name, self.get) if is_expression(name) else known(name, self.get)
        except NotUnderstood as fault:
            self.faults.add(str(fault))
            return stored
        if (number := whole(value) if value else layer.first_value) is None:
            return stored
        return max(1, min(len(layer.images), number - layer.first_value + 1)) * (1 if stored > 0 else -1)

    def text(self, template: str, **given: str) -> str:
        self.printed += placeholders(template)
        try:
            return formatted(template, lambda name: given[name] if name in given else self.get(name))
        except NotUnderstood as fault:
            self.faults.add(str(fault))
            return ""

    def _find(self, name: str) -> str | None:
        for trait, state in self.traits:
            if isinstance(trait, LayerTrait):
                value = self._of_layer(trait, state, name)
            else:
                value = self._of_trait(trait, state, name) if isinstance(trait, Trait) else None
            if value is not None:
                return value
        self.read |= {name, PLACE}
        point = self._piece.holder.point
        if point and (value := self._of_place(point, name)) is not None:
            return value
        return self._shared.get(name, point)

    def _of_layer(self, layer: LayerTrait, state: str, name: str) -> str | None:
        owner, _, part = name.rpartition("_")
        if owner != layer.name or part not in ("Level", "Active", "Name", "Image"):
            return None
        level = self.level(layer, state)
        if part == "Level":
            return str(abs(level))
        if part == "Active":
            return str(level > 0).lower()
        return (layer.names if part == "Name" else layer.images).text(level - 1).strip("+") if level > 0 else ""

    def _of_trait(self, trait: Trait, state: str, name: str) -> str | None:
        fields = trait.fields
        match trait.keyword:
            case "mark" if name in (keys := split(fields.text(1), ",")):
                return Fields(split(state, ",")).text(keys.index(name))
            case "PROP" if name == fields.text(1):
                return state
            case "calcProp" if name == fields.text(1):
                source = fields.text(2)
                return evaluate(source if is_expression(source) else f"{{{source}}}", self.get)
            case "label" if name == fields.text(16, "TextLabel"):
                return self.text(state)
            case "markmoved" if name == "Moved":
                return state
            case "rotate" if name == f"{fields.text(8)}_Facing":
                return str((whole(state) or 0) + 1)
            case "rotate" if name == f"{fields.text(8)}_Degrees":
                return str(round(angle_of(trait, state)))
            case "basicName" if name == "BasicName":
                return fields.text(1)
            case "piece" if name == "BasicName":
                return fields.text(4)
            case "piece":
                kept = split(state, ";")[5:]
                return dict(zip(kept[::2], kept[1::2], strict=False)).get(name)
        return None

    def _of_place(self, point: Point, name: str) -> str | None:
        match name:
            case "CurrentMap":
                return point.map
            case "CurrentX" | "CurrentY":
                return str(point.x if name == "CurrentX" else point.y)
            case "CurrentZone":
                return self._shared.maps.zone(point)
            case "LocationName":
                return self._piece.deck or self._shared.maps.place(point)
            case "DeckName":
                return self._piece.deck or ""
        return None


def angle_of(rotator: Trait, state: str) -> float:
    """Degrees clockwise. With one facing a piece turns freely, and its state is degrees anticlockwise."""
    facings, value = rotator.fields.number(1, 1), decimal(state, 0)
    return (value * 360 / facings if facings > 1 else -value) % 360
