"""The small change of English prose."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from domain.prose import capitalised
from replay.document import Paragraph, Span

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class Voice:
    """Takes the ways of saying a thing in rotation, so none comes twice running and a report is always the same."""

    def __init__(self) -> None:
        self._said: Counter[tuple[str, ...]] = Counter()

    def say(self, ways: tuple[str, ...], **parts: object) -> str:
        way = ways[self._said[ways] % len(ways)]
        self._said[ways] += 1
        return sentence(way.format(**parts))


def sentence(text: str) -> str:
    return f"{capitalised(text)}."


def prose(name: str, sentences: Iterable[str]) -> Paragraph:
    """A generated paragraph. With no sentences it is empty, and is left out unless the writer fills it."""
    text = " ".join(filter(None, sentences))
    return Paragraph([Span(text)] if text else [], name)


def with_pronouns(subjects: Collection[str], sentences: Iterable[str]) -> Iterator[str]:
    """Where two sentences running open with the same one of ``subjects``, the second says "it"."""
    last = ""
    for text in filter(None, sentences):
        opening = next((name for name in map(capitalised, subjects) if text.startswith((f"{name} ", f"{name}'s "))), "")
        yield "It" + text.removeprefix(opening).removeprefix("'") if opening and opening == last else text
        last = opening


def listed(names: Iterable[str], most: int = 5) -> str:
    shown = list(dict.fromkeys(names))
    if len(shown) > most:
        shown[most - 1 :] = [f"{number(len(shown) - most + 1)} others"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def number(count: int) -> str:
    return NUMBERS[count] if 0 <= count < len(NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'s' * (count != 1)}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")


def ordinal(count: int) -> str:
    if count <= len(ORDINALS):
        return ORDINALS[count - 1]
    return f"{count}{'th' if count % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"


def one(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"
