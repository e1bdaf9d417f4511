"""Sets a turn at an open table as paragraphs. An exchange is one paragraph, with a line for each thing said."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from domain.view.story import Item
from replay.aar.prose.wording import Sentence, Told, told
from replay.document import Span

FOLLOWS = "follows"
"""The ``how`` of a remark that goes on with an exchange."""


def table_paragraphs(name: str, items: Sequence[Item]) -> Iterator[Told]:
    """The talk and the steps in the order of play, and then what left the board. ``name`` is the first one's id."""
    play = [item for item in items if item.kind != "departure"]
    runs = [list(run) for _, run in groupby(play, lambda item: item.kind == "remark")]
    yield _plain(name, runs.pop(0) if runs and runs[0][0].kind != "remark" else [])
    begun = Counter[str]()

    def numbered(stem: str) -> str:
        begun[stem] += 1
        return stem + f"-{begun[stem]}" * (begun[stem] > 1)

    for run in runs:
        if run[0].kind != "remark":
            yield _plain(numbered(f"chapter-{run[0].position}-steps"), run)
            continue
        cuts = [index for index, remark in enumerate(run) if not index or remark.how != FOLLOWS]
        for start, end in pairwise([*cuts, len(run)]):
            yield _quoted(numbered(f"talk-{min(run[start].positions)}"), run[start:end])
    yield _plain(f"{name}-left", [item for item in items if item.kind == "departure"])


def _plain(name: str, items: Iterable[Item]) -> Told:
    return told(name, (Sentence(item.words, [item]) for item in items))


def _quoted(name: str, exchange: Sequence[Item]) -> Told:
    spans, sentences, speaker = list[Span](), [], None
    for remark in exchange:
        line = [Span(remark.speaker + ": " * bool(remark.words), bold=True)] * (remark.speaker != speaker)
        line += [Span(remark.words)] * bool(remark.words)
        line += [Span(" " * bool(line) + f"[{'; '.join(remark.rolls)}]", italic=True)] * bool(remark.rolls)
        spans += [Span("\n")] * bool(spans) + line
        sentences.append(Sentence("".join(span.text for span in line), [remark]))
        speaker = remark.speaker
    return Told(spans, name, sentences=sentences)
