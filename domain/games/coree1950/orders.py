"""Orders as players type them."""

import re
import unicodedata
from dataclasses import dataclass

from domain.errors import Unreadable, did_you_mean
from domain.games.coree1950.data import Data
from domain.games.coree1950.terms import NORTH_ZONE
from domain.spelling import Spellings

# Each word of an order is given a letter: U for a unit, Z for a zone, or a keyword's own.
KEYWORDS = {"with": "w", "lead": "l", "op": "o", "commandos": "c", "none": "n", "SK": "N", "US": "N", "NK": "N"}
GRAMMAR = {
    "move": ("move UNIT ZONE…", "UZ+"),
    "attack": ("attack FROM TO [with UNIT…] [lead UNIT] [op] [commandos]", "ZZ(wU+)?(lU)?(o?c?|co)"),
    "reattack": ("reattack FROM TO [with UNIT…] [lead UNIT] [op] [commandos]", "ZZ(wU+)?(lU)?(o?c?|co)"),
    "lead": ("lead UNIT", "U"),
    "smith": ("smith, or smith none", "n?"),
    "hold": ("hold", ""),
    "retreat": ("retreat UNIT ZONE", "UZ"),
    "advance": ("advance UNIT…, or advance none", "U+|n"),
    "displace": ("displace HQ ZONE", "UZ"),
    "disband": ("disband UNIT", "U"),
    "call": ("call SK, call US or call NK", "N"),
    "choose": ("choose US-1Mar", "U"),
    "place": ("place UNIT ZONE", "UZ"),
    "refit": ("refit UNIT", "U"),
    "rebuild": ("rebuild UNIT [ZONE]", "UZ?"),
    "reorganise": ("reorganise UNIT with UNIT, or reorganise none", "UwU|n"),
    "intervene": ("intervene", ""),
    "chromite": ("chromite", ""),
    "drop": ("drop UNIT ZONE", "UZ"),
    "embark": ("embark UNIT…", "U+"),
    "land": ("land ZONE UNIT…", "ZU+"),
    "assault": ("assault ZONE UNIT", "ZU"),
    "end": ("end", ""),
}
OTHER_SPELLINGS = {"reorganize": "reorganise", "un": "us", "us/un": "us", "zone-nord": NORTH_ZONE}


@dataclass(frozen=True, slots=True)
class Order:
    text: str
    verb: str
    units: tuple[str, ...]
    zones: tuple[str, ...]
    lead: str | None
    keywords: tuple[str, ...]


class Vocabulary:
    """The words of one game's data, in any letter case or look-alike spelling, with towns for zones and QG for HQ."""

    def __init__(self, data: Data) -> None:
        self._units = data.units
        self._zones = {_bare(zone.name): number for number, zone in data.zones.items()}
        self._zones |= {_bare(zone): zone for zone in data.neighbours}
        self._names = Spellings([*self._units, *self._zones])
        self._towns = [zone.name for zone in data.zones.values()] + [NORTH_ZONE]
        self._keywords = {keyword.casefold(): keyword for keyword in KEYWORDS}

    def unit(self, word: str) -> str | None:
        name = self._names.find(word.casefold().replace("-qg-", "-hq-"))
        return name if name in self._units else None

    def zone(self, word: str) -> str | None:
        return self._zones.get(word) or self._zones.get(self._names.find(_bare(word).lstrip("0")) or "")

    def read(self, text: str) -> Order:
        verb, *words = _words(text) or [""]
        if verb.casefold() not in GRAMMAR:
            hint = did_you_mean(verb, GRAMMAR) or f"An order begins with one of: {', '.join(GRAMMAR)}."
            raise Unreadable(f"'{verb}' is not an order." if verb else "The order is empty.", hint)
        verb = verb.casefold()
        usage, shape = GRAMMAR[verb]
        known = [self._classify(word, usage) for word in words]
        if not re.fullmatch(shape, "".join(letter for letter, _ in known)):
            raise Unreadable(f"'{text.strip()}' is not how that order is written.", f"Write: {usage}")
        return _order(verb, known)

    def _classify(self, word: str, usage: str) -> tuple[str, str]:
        if keyword := self._keywords.get(word.casefold()):
            return KEYWORDS[keyword], keyword
        if unit := self.unit(word):
            return "U", unit
        if zone := self.zone(word):
            return "Z", zone
        if word.isdigit():
            raise Unreadable(f"There is no zone {word}.", "The zones are numbered from 1 to 96.")
        hint = did_you_mean(word, [*self._units, *self._towns, *KEYWORDS]) or f"Write: {usage}"
        raise Unreadable(f"'{word}' is no unit or zone.", hint)


def _bare(name: str) -> str:
    """Atlases differ over a town's accents, apostrophes and hyphens: Séoul, P'yŏngyang, Kunuri."""
    letters = (letter for letter in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(letter))
    return re.sub(r"(?<=[a-z])['’-](?=[a-z])", "", "".join(letters))


def _words(text: str) -> list[str]:
    text = re.sub(r"(?i)\b(north|zone)\s+(zone|nord)\b", r"\1-\2", text.replace(",", " "))
    return [OTHER_SPELLINGS.get(word.casefold(), word) for word in text.split()]


def _order(verb: str, known: list[tuple[str, str]]) -> Order:
    units: list[str] = []
    lead = None
    for (before, _), (letter, word) in zip([("", ""), *known], known, strict=False):
        if before == "l":
            lead = word
        elif letter == "U":
            if word in units:
                raise Unreadable(f"{word} is named twice.", "Name each unit once.")
            units.append(word)
    return Order(
        text=" ".join([verb, *(word for _, word in known)]),
        verb=verb,
        units=tuple(units),
        zones=tuple(word for letter, word in known if letter == "Z"),
        lead=lead,
        keywords=tuple(word for letter, word in known if letter not in "UZ"),
    )
