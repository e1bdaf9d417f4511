"""A log read from its raw entries alone. It imports nothing of the product, so that the two cannot share a mistake."""

import json
import re
from collections import Counter, defaultdict


class Record:
    def __init__(self, entries):
        raw = [json.loads(entry.line()) for entry in entries]
        self.game, self.data = raw[0]["data"]["game"], raw[0]["data"].get("data") or {}
        self.live = {}
        position = len(raw)
        while position:
            entry = self.live[position] = raw[position - 1]
            position = entry["data"]["to"] if entry["type"] == "rewound" else position - 1
        self.live = dict(sorted(self.live.items()))
        self._holders, self._books, self._found = defaultdict(list), defaultdict(list), {}
        ledger = {}
        for position, entry in self.live.items():
            for area, seat in _control(entry).items():
                self._holders[area].append((position, seat))
            if entry["type"] in ("posted", "struck"):
                line = entry["data"]["posting"]
                ledger[line["key"]] = line if entry["type"] == "posted" else line | {"amount": 0}
                whose = line["book"], line["seat"]
                total = sum(one["amount"] for one in ledger.values() if (one["book"], one["seat"]) == whose)
                self._books[whose].append((position, total))

    def of(self, *types):
        if types not in self._found:
            self._found[types] = [entry for entry in self.live.values() if entry["type"] in types]
        return self._found[types]

    def ruled(self, *kinds):
        return [entry for entry in self.live.values() if kind(entry) in kinds]

    def cited(self, item, *types):
        """The entries that an item rests on, of these types or kinds of ruling."""
        entries = [self.live[position] for position in item.positions]
        return [entry for entry in entries if not types or entry["type"] in types or kind(entry) in types]

    def before(self, position, *types):
        return [entry for entry in self.of(*types) if entry["position"] < position]

    def holders(self, area, position):
        """Each side that had held a place up to and including a position, in order."""
        return [seat for at, seat in self._holders[area] if at <= position]

    def holder(self, area, position):
        return next(reversed(self.holders(area, position)), None)

    def held(self, position):
        return Counter(self.holder(area, position) for area in list(self._holders))

    def total(self, book, seat, position=10**9):
        return next((total for at, total in reversed(self._books[book, seat]) if at <= position), 0)


def kind(entry):
    return entry.get("ruling", {}).get("kind")


def values(entry):
    return entry["ruling"]["values"]


def _control(entry):
    data = entry["data"]
    if entry["type"] == "captured":
        return dict.fromkeys(data["zones"], data["seat"])
    if entry["type"] == "control-changed":
        return {data["area"]: data["side"]}
    return data["control"] if entry["type"] in ("set-up", "corrected", "war-began", "mustered") else {}


_CARDINALS = "no one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "- first second third fourth fifth sixth seventh eighth ninth tenth"
_SPELT = {word: value for words in (_CARDINALS, _ORDINALS) for value, word in enumerate(words.split()) if value > 1}


def figures_in(text):
    """The numbers that a text states. One is too common a word to count, and ``4th`` or ``J2`` is a name."""
    digits = re.findall(r"(?<![\w/])(?<!\w-)\d+(?![\w/])", text)
    words = re.findall(r"[a-z]+", text[:1].lower() + text[1:])
    return {*map(int, digits), *(_SPELT[word] for word in words if word in _SPELT), *([2] * ("twice" in words))}


def names(text, name):
    return name in text and bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text))
