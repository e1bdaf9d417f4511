"""Shortens a sheet until it fits one page, and says what was cut."""

from dataclasses import dataclass, field, replace
from math import ceil
from unicodedata import category, east_asian_width

from domain.prose import counted
from replay.ruling.model import Section, Sheet

LINE, MOST_LINES = 145, 56
"""The letters in a line of the page, and the lines that it has beside its heading, maps and foot."""
ALLOWANCES = ((900, 16), (600, 16), (400, 16), (300, 12), (220, 9), (160, 6), (160, 4), (110, 2))
"""The most letters in a text and rows in a section, from generous to tight."""
LONGEST_NAME, LONGEST_STACKS, MOST_FIGURES = 60, 260, 20


def fitted(sheet: Sheet) -> Sheet:
    for letters, rows in ALLOWANCES:
        page = _Cutter(letters, rows).page(sheet)
        if _lines(page) <= MOST_LINES:
            break
    return page


@dataclass
class _Cutter:
    letters: int
    rows: int
    cut: list[str] = field(default_factory=list)

    def page(self, sheet: Sheet) -> Sheet:
        names = [self.text(claim.who, "a name", LONGEST_NAME) for claim in sheet.claims]
        claims = [
            replace(claim, who=name, text=self.text(claim.text, f"the end of {name}'s claim"))
            for name, claim in zip(names[: self.rows], sheet.claims, strict=False)
        ]
        if more := len(sheet.claims) - len(claims):
            self.cut.append(counted(more, "later claim"))
        page = replace(
            sheet,
            title=self.text(sheet.title, "the end of the title", LONGEST_NAME),
            when=self.text(sheet.when, "the end of the turn's name", LINE),
            question=self.text(sheet.question, "the end of the question"),
            answer=self.text(sheet.answer, "the end of the answer", max(self.letters, 400)),
            claims=claims,
            remarks=[self.text(remark, "the end of a remark") for remark in sheet.remarks],
            verdict=sheet.verdict and self.text(sheet.verdict, "the end of the verdict", max(self.letters, 300)),
            maps=[
                replace(one, stacks=[self.text("; ".join(one.stacks), "some pieces' names", LONGEST_STACKS)])
                for one in sheet.maps
            ],
            sections=list(map(self.section, sheet.sections)),
        )
        return replace(page, cut=list(dict.fromkeys(self.cut)))

    def section(self, section: Section) -> Section:
        kept = section.rows[: MOST_FIGURES if section.figures else self.rows]
        if more := len(section.rows) - len(kept):
            self.cut.append(f"{counted(more, 'line')} of “{section.title}”")
        what = f"long lines of “{section.title}”"
        most = LONGEST_NAME if section.figures else max(self.letters, 260)
        rows = [
            replace(
                row,
                label=self.text(row.label, what, LONGEST_NAME),
                value=self.text(row.value, what, LONGEST_NAME),
                text=self.text(row.text, what, most),
            )
            for row in kept
        ]
        return replace(section, rows=rows, note=self.text(section.note, what, max(self.letters, 400)))

    def text(self, text: str, what: str, most: int = 0) -> str:
        """One line with no control characters, so that nobody's words can pass for another part of the sheet."""
        line = " ".join("".join(" " if _is_control(letter) else letter for letter in text).split())
        if len(line) <= (most := most or self.letters):
            return line
        self.cut.append(what)
        return line[:most].rstrip() + "…"


def _is_control(letter: str) -> bool:
    return category(letter) in ("Cc", "Cs") or "\u202a" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069"


def _lines(page: Sheet) -> float:
    """About how many lines the page needs. Figures are set in two columns, and the question and answer large."""
    texts = [page.verdict or "", "; ".join(page.cut), *page.remarks, *(claim.who + claim.text for claim in page.claims)]
    lines = 1.5 * (_length(page.question) + _length(page.answer)) + sum(map(_length, texts))
    for section in page.sections:
        rows = 0.65 * len(section.rows) if section.figures else sum(_length(row.text) + 0.2 for row in section.rows)
        lines += 2 + rows + _length(section.note)
    return lines


def _length(text: str) -> int:
    return ceil(sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text) / LINE)
