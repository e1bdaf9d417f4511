"""Sentences and paragraphs that know their items, and the lists and counts in them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from domain.prose import capitalised, listed, number
from domain.view.story import Item
from replay.document import Paragraph, Span


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """As it would stand in the middle of a longer one, until ``told`` sets it in a paragraph."""
    items: Sequence[Item] = ()
    """What it claims."""


@dataclass(frozen=True, slots=True)
class Told(Paragraph):
    """A generated paragraph that knows what each of its sentences rests on."""

    sentences: Sequence[Sentence] = field(default=(), kw_only=True)

    @property
    def positions(self) -> list[int]:
        return sorted({at for said in self.sentences for item in said.items for at in item.positions})


def sentence(text: str) -> str:
    return capitalised(text) + "." * (not text.endswith((".", "!", "?")))


def told(name: str, sentences: Iterable[Sentence], run_in: str = "", sides: Collection[str] = ()) -> Told:
    """A generated paragraph. With no sentences it is empty, and is left out unless the writer fills it.

    ``run_in`` opens it in bold. Where two sentences running open with the same one of ``sides``, the second says "it".
    """
    finished, last = [], ""
    for said in sentences:
        text = capitalised(said.text)
        same = last and text.startswith((f"{last} ", f"{last}'s "))
        finished.append(Sentence(sentence("it" + text[len(last) :].removeprefix("'") if same else text), said.items))
        closing = text.rpartition(". ")[2]
        last = next((side for side in map(capitalised, sides) if closing.startswith(f"{side} ")), "")
    spans = [Span(f"{sentence(run_in)} ", bold=True)] * bool(run_in) + [Span(" ".join(one.text for one in finished))]
    return Told(spans if finished else [], name, sentences=finished)


def prose(name: str, sentences: Iterable[str], positions: Sequence[int] = ()) -> Told:
    """A paragraph of finished sentences that are matters of record, and rest on ``positions`` together."""
    text = " ".join(filter(None, sentences))
    items = [Item("record", positions)] if positions else []
    return Told([Span(text)] if text else [], name, sentences=[Sentence(text, items)] if text else [])


def short_list(names: Iterable[str], most: int = 5) -> str:
    """List each name once. Beyond ``most``, the rest are counted: ``a, b and three others``."""
    shown = list(dict.fromkeys(names))
    if len(shown) > most:
        shown[most - 1 :] = [f"{number(len(shown) - most + 1)} others"]
    return listed(shown)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")


def one(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"
