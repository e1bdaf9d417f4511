"""Units and Ops as a sentence names them."""

from collections import Counter
from collections.abc import Iterable

from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.terms import AIR, GROUND, SUB, SURFACE
from domain.prose import Voice, listed, spelled_count

MOST_SORTS = 3
"""Beyond so many sorts of unit, a force is only counted."""

_NATIONS = {
    "PRC": "Chinese", "RU": "Russian", "NK": "North Korean", "JP": "Japanese", "VN": "Vietnamese", "AU": "Australian",
    "SK": "South Korean", "UK": "British", "IN": "Indian", "MY": "Malaysian", "PH": "Philippine", "SG": "Singaporean",
    "ID": "Indonesian", "FR": "French", "BN": "Bruneian",
}  # fmt: skip
_KINDS = {SURFACE: "surface group", SUB: "submarine", AIR: "air unit", GROUND: "ground unit"}
_TYPES = {
    "AMPH": "amphibious group", "CG": "cruiser", "CGN": "cruiser", "DDX": "destroyer", "MARINE": "marine unit",
    "MARCORPS": "marine corps", "CORPS": "corps", "PARA": "airborne unit", "MECH": "mechanised unit",
    "ARMOR": "armoured unit", "INF": "infantry unit", "SAM": "SAM unit", "SSM": "missile unit", "ASM": "missile unit",
    **dict.fromkeys(("B1", "B2", "B52", "TU16", "TU22M"), "bomber unit"),
}  # fmt: skip
_OPS: dict[str, tuple[str, ...]] = {
    "Naval movement": ("moved by sea", "put to sea"),
    "Lone wolves": ("sent out its lone wolves", "let a submarine hunt alone"),
    "Call for reinforcements": ("called for reinforcements", "sent for more forces", "drew on its reserves"),
    "Call for replacements": ("called for replacements",),
    "Diplomacy": ("turned to diplomacy", "courted a neutral"),
    "Airborne landing": ("tried an airborne landing", "sent in its paratroops", "turned to its airborne troops"),
    "Air assault": ("tried an air assault", "mounted an air assault"),
    "Air strike": ("launched an air strike", "struck from the air", "sent in its aircraft", "ordered a strike by air"),
    "Air raid": ("launched an air raid", "flew a raid", "sent out its raiders"),
    "Airlift": ("ran an airlift", "moved troops by air"),
    "SSM attack": ("fired its missiles", "launched missiles"),
    "Missile strike on China": ("fired missiles at the mainland",),
    "Move ground units overland": ("moved overland",),
    "Re-base air units": ("moved its aircraft", "changed its air bases"),
    "Draw a Hyperwar chit": ("drew a Hyperwar chit",),
}


def is_carrier(unit: Unit) -> bool:
    return unit.type.startswith("CV")


def force(units: Iterable[Unit]) -> str:
    """Such as ``the US carrier CVN-1 and two Japanese submarines``. Only a carrier is named."""
    every = list(units)
    named = [f"the {_nation(unit)} carrier {unit.id.partition('-')[2]}" for unit in every if is_carrier(unit)]
    rest = [unit for unit in every if not is_carrier(unit)]
    sorts = Counter(f"{_nation(unit)} {_TYPES.get(unit.type) or _KINDS[unit.kind]}" for unit in rest)
    if len(sorts) > MOST_SORTS:
        sorts = Counter(f"{_nation(unit)} unit" for unit in rest)
    return listed([*named, *(_some(count, sort) for sort, count in sorts.items())])


def deed(number: str, title: str, voice: Voice) -> str:
    """What a side did by choosing an Op, as a predicate."""
    return voice.choose(_OPS[title]) if title in _OPS else f"conducted Op {number}" + f", “{title}”" * bool(title)


def _nation(unit: Unit) -> str:
    return _NATIONS.get(unit.nation, unit.nation)


def _some(count: int, sort: str) -> str:
    if count == 1:
        return f"{'an' if sort[0] in 'AEIO' else 'a'} {sort}"
    return spelled_count(count, sort, sort if sort.endswith("corps") else "")
