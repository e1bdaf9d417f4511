"""Lists, counts and pronouns for generated sentences."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from domain.prose import capitalised, listed
from replay.document import Paragraph, Span

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence with its opening ``subject`` kept apart, so that a pronoun can stand in for it."""

    subject: str
    rest: str
    """All that follows the subject, from the space or the ``'s`` on, without the full stop."""

    def __str__(self) -> str:
        return sentence(self.subject + self.rest)


class Voice:
    """Chooses among the ways of saying a thing in rotation, so none comes twice running and a report never varies."""

    def __init__(self) -> None:
        self._said: Counter[tuple[str, ...]] = Counter()

    def say(self, ways: tuple[str, ...], **parts: object) -> str:
        return str(self.compose(ways, **parts))

    def compose(self, ways: tuple[str, ...], **parts: object) -> Sentence:
        """Fill in the next template. If it opens with a field, that field is the subject."""
        way = ways[self._said[ways] % len(ways)]
        self._said[ways] += 1
        opening, closed, rest = way.partition("}")
        if not way.startswith("{"):
            return Sentence("", way.format(**parts))
        return Sentence((opening + closed).format(**parts), rest.format(**parts))


def sentence(text: str) -> str:
    return f"{capitalised(text)}."


def prose(name: str, sentences: Iterable[str]) -> Paragraph:
    """A generated paragraph. With no sentences it is empty, and is left out unless the writer fills it."""
    text = " ".join(filter(None, sentences))
    return Paragraph([Span(text)] if text else [], name)


def with_pronouns(subjects: Collection[str], sentences: Iterable[Sentence]) -> Iterator[str]:
    """Write the sentences out. Where two running have the same one of ``subjects``, the second says "it"."""
    last = ""
    for said in sentences:
        repeated = said.subject in subjects and said.subject == last
        yield sentence("it" + said.rest.removeprefix("'")) if repeated else str(said)
        last = said.subject


def short_list(names: Iterable[str], most: int = 5) -> str:
    """List each name once. Beyond ``most``, the rest are counted: ``a, b and three others``."""
    shown = list(dict.fromkeys(names))
    if len(shown) > most:
        shown[most - 1 :] = [f"{number(len(shown) - most + 1)} others"]
    return listed(shown)


def number(count: int) -> str:
    return NUMBERS[count] if 0 <= count < len(NUMBERS) else str(count)


def spelled_count(count: int, noun: str) -> str:
    """A count with small numbers in words, such as ``three attacks``."""
    return f"{number(count)} {noun}{'s' * (count != 1)}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")


def ordinal(count: int) -> str:
    if count <= len(ORDINALS):
        return ORDINALS[count - 1]
    return f"{count}{'th' if count % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"


def one(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"
