"""A sheet as plain text, narrow enough for a mail."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from domain.view.glossary import is_numbered
from replay.ruling.model import Row, Section, Sheet

WIDTH = 76
NO_VERDICT = "None is recorded."
CUT = "Cut to fit one page: {}. 'staffride ruling --json' gives all of it."


def sheet_text(page: Sheet) -> str:
    heading = [*_wrapped(page.title), *_wrapped(f"{page.when} · position {page.position}"), *_wrapped(page.view)]
    parts = [
        heading,
        _part("The question", [page.question]),
        _part("The claims", (f"{claim.who}: “{claim.text}”" for claim in page.claims)),
        _part("The answer", [page.answer, *page.remarks]),
        _part("The pieces", (f"{one.title}. {stacks}" for one in page.maps for stacks in one.stacks if stacks)),
        *(_part(section.title, _rows(section)) for section in page.sections),
        _part("The verdict", [page.verdict or NO_VERDICT]),
        _part("The hash", [page.hash, page.check]),
        _wrapped(cut_notice(page)),
    ]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def cut_notice(page: Sheet) -> str:
    return CUT.format("; ".join(page.cut)) if page.cut else ""


def _rows(section: Section) -> Iterator[str]:
    yield from map(_figure if section.figures else _item, section.rows)
    yield section.note


def _figure(row: Row) -> str:
    why = "; ".join(filter(None, [row.text, f"rule {row.rule}" if is_numbered(row.rule) else row.rule]))
    return f"{row.label}: {row.value}" + (f" ({why})" if why else "")


def _item(row: Row) -> str:
    return f"{row.label}: {row.text}" if row.label else f"- {row.text}"


def _part(title: str, texts: Iterable[str]) -> list[str]:
    lines = [line for text in texts for line in _wrapped(text, "  ", "    ")]
    return [title.upper(), *lines] if lines else []


def _wrapped(text: str, first: str = "", later: str = "") -> list[str]:
    return wrap(text, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
