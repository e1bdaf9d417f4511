"""A piece's type: the traits that decide its name, its art, its properties and whether it can be hidden."""

import re
from dataclasses import dataclass
from functools import lru_cache

from workers.importers.vassal.log.text import Fields, NotUnderstood
from workers.importers.vassal.splitting import chain, split

_READ = {"basicName", "calcProp", "hide", "immob", "label", "mark", "markmoved", "obs", "piece", "PROP", "rotate"}
_UNSEEN = {
    *("AreaOfEffect", "attach", "border", "button", "clone", "cmt", "delete", "deselect", "footprint", "globalattach"),
    *("globaldetach", "globalhotkey", "globalkey", "hideCmd", "locCommand", "locmsg", "macro", "mat", "matPiece"),
    *("menuSeparator", "nonRect", "nonRect2", "pivot", "placemark", "playSound", "propertysheet", "prototype"),
    *("replace", "report", "restrict", "return", "sendto", "setattachprop", "setpieceprop", "setprop", "submenu"),
    *("table", "translate"),
}
"""VASSAL's own traits that give a piece its menus and actions. What they do is in the log as other commands."""


@dataclass(frozen=True, slots=True)
class Trait:
    keyword: str
    fields: Fields


@dataclass(frozen=True, slots=True)
class LayerTrait:
    """Shows one of several levels, each with an image and a name."""

    images: Fields
    names: Fields
    x: int
    y: int
    name: str = ""
    follows: str = ""
    """The property or expression that chooses the level, if players do not."""
    first_value: int = 1
    scale: float = 1
    switchable: bool = False
    """Whether players can turn it off, and on again."""


@dataclass(frozen=True, slots=True)
class CustomTrait:
    """A trait from a module's own Java, of which only the keyword is known."""

    keyword: str


AnyTrait = Trait | LayerTrait | CustomTrait


@dataclass(frozen=True, slots=True)
class PieceType:
    length: int
    """How many traits it has, and so how many states."""
    traits: tuple[tuple[int, AnyTrait], ...]
    """Those that matter here, from the outermost inward, each with the index of its state."""
    stacks: bool


class FlatChain(Exception):
    """A type whose traits are listed side by side, as a later VASSAL writes them, and not one inside another."""


def piece_type(text: str) -> PieceType:
    links = chain(text)
    if not links[-1].startswith("piece;") and len(split(text, "\t")) > 2:
        raise FlatChain
    traits = [(index, _trait(link)) for index, link in enumerate(links) if link.partition(";")[0] not in _UNSEEN]
    basic = traits[-1][1] if traits and traits[-1][0] == len(links) - 1 else None
    if not (isinstance(basic, CustomTrait) or (isinstance(basic, Trait) and basic.keyword == "piece")):
        raise NotUnderstood("pieces with no basic trait")
    fixed = (trait for _, trait in traits if isinstance(trait, Trait) and trait.keyword == "immob")
    return PieceType(len(links), tuple(traits), next((trait.fields.text(3) == "L" for trait in fixed), True))


def decimal(text: str, default: float) -> float:
    return float(text) if re.fullmatch(r"-?[0-9]{1,6}(\.[0-9]+)?(E-[0-9]+)?", text) else default


@lru_cache(maxsize=8192)
def _trait(text: str) -> AnyTrait:
    fields = Fields(split(text, ";"))
    keyword = fields[0]
    if keyword == "emb2":
        return LayerTrait(
            images=Fields(split(fields.text(16), ",")),
            names=Fields(split(fields.text(17), ",")),
            x=fields.number(14),
            y=fields.number(15),
            name=fields.text(19),
            follows=fields.text(23) if fields.text(22) == "true" else "",
            first_value=fields.number(24, 1),
            scale=decimal(fields.text(31), 1),
            switchable=fields.text(26) == "false" if fields.number(25) else bool(fields.text(3)),
        )
    if keyword == "emb":
        levels = [Fields(split(level, ",")) for level in fields[9:]]
        images, names = (Fields(level.text(part) for level in levels) for part in (0, 1))
        return LayerTrait(images, names, fields.number(7), fields.number(8), switchable=bool(fields.text(1)))
    return Trait(keyword, fields) if keyword in _READ else CustomTrait(keyword)
