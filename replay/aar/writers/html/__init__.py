"""The report as one HTML file that works from disk, reaches no network, and holds the replay that its maps open."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from html import escape
from io import BytesIO
from itertools import chain
from pathlib import Path

from replay.aar.options import ReportOptions
from replay.aar.report import extent
from replay.aar.writers.chart import label_stride, penned
from replay.aar.writers.images import figures_in, svg_of
from replay.aar.writers.text import clean, link_of
from replay.commentary.current import current, renumbered
from replay.document import (
    Aside,
    Block,
    Chart,
    Document,
    Heading,
    Items,
    Map,
    Paragraph,
    Picture,
    Span,
    Spans,
    Table,
    Verbatim,
)
from replay.export.offline_page import POLICY, page_parts
from replay.log.archive import Archive
from replay.progress import Steps

HERE = Path(__file__).parent
PAGE = """<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<header>
<h1>{title}</h1><p class="subtitle">{subtitle}</p><dl>{facts}</dl>{loop}
</header>
{contents}
<main>"""
BEFORE_REPLAY = b"""</main>
<dialog id="replay" aria-label="Replay"><form method="dialog"><button>Back to the report</button></form></dialog>
<script type="application/gzip" id="packed-replay">"""
ENDING = """</script>
<script type="module">{script}</script>
</body>
</html>
"""


def write(
    document: Document, archive: Archive, options: ReportOptions, progress: Steps | None = None
) -> dict[str, bytes]:
    body = _Body(len(list(figures_in(document.blocks))) + 1, progress)
    loop = _figure(document.loop()) if document.loop else ""
    head, replay = _packed(page_parts(_shown(archive, options)))
    script = (HERE / "report.js").read_text("utf-8")
    page = PAGE.format(
        policy=_policy(script, head),
        style=(HERE / "report.css").read_text("utf-8"),
        title=_text(document.title),
        subtitle=_text(document.subtitle),
        facts="".join(f"<dt>{_text(name)}</dt><dd>{_text(value)}</dd>" for name, value in document.facts.items()),
        loop=loop,
        contents=_contents(document.blocks),
    )
    file = BytesIO()  # A part at a time, since the maps of a long game are tens of megabytes.
    file.writelines(f"{part}\n".encode() for part in chain([page], body.sections(document.blocks)))
    file.writelines([BEFORE_REPLAY, replay, ENDING.format(script=script).encode()])
    body.advance()
    return {"report.html": file.getvalue()}


def _packed(parts: Iterator[bytes]) -> tuple[str, bytes]:
    """A page's first part, and the whole of it as gzip in base64. It is never held whole."""
    head, packed = next(parts), BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        file.write(head)
        file.writelines(parts)
    return head.decode(), b64encode(packed.getbuffer())


def _shown(archive: Archive, options: ReportOptions) -> Archive:
    """The game as far as the report tells it, with only the remarks that the report may show."""
    seen = options.of(archive)
    remarks, last = current(seen.commentary), len(seen.entries)
    if options.authors is not None:
        authors = {author.casefold() for author in options.authors}
        remarks = [remark for remark in remarks if remark.author.casefold() in authors]
    if options.first_turn or options.last_turn:
        set_up, first, last = extent(seen, options)
        remarks = [one for one in remarks if one.at <= set_up or first <= one.at <= last]
    kept = {remark.number for remark in remarks}
    comments = [comment for comment in seen.commentary if (comment.replaces or comment.comment) in kept]
    return replace(seen, entries=seen.entries[:last], commentary=renumbered(comments))


def _policy(script: str, replay: str) -> str:
    """The Content-Security-Policy. The replay's frame inherits it, so it allows the replay's scripts too."""
    theirs = re.findall("'sha256-[^']+'", replay.partition("</head>")[0])
    ours = f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
    return POLICY.format(hashes=" ".join([ours, *theirs]))


def _contents(blocks: Sequence[Block]) -> str:
    links = [
        f'<a class="level-{block.level}" href="#part-{index}">{_text(block.text)}</a>'
        for index, block in enumerate(blocks)
        if isinstance(block, Heading) and block.level < 3
    ]
    return f'<nav aria-label="Contents"><p class="kicker">Contents</p>{"".join(links)}</nav>' if links else ""


class _Body:
    def __init__(self, steps: int, progress: Steps | None) -> None:
        self._done, self._steps, self._progress = 0, steps, progress

    def advance(self) -> None:
        self._done += 1
        if self._progress:
            self._progress(self._done, self._steps)

    def sections(self, blocks: Sequence[Block]) -> Iterator[str]:
        return (self._block(block, f' id="part-{index}"') for index, block in enumerate(blocks))

    def _block(self, block: Block, anchor: str = "") -> str:
        match block:
            case Heading(level, text):
                return f"<h{level + 1}{anchor}>{_text(text)}</h{level + 1}>"
            case Paragraph(spans, name):
                return f'<p data-paragraph="{_text(name)}">{_spans(spans)}</p>' if name else f"<p>{_spans(spans)}</p>"
            case Items(items, numbered, under):
                lines = (_spans(item) + "".join(map(self._block, under.get(n, ()))) for n, item in enumerate(items))
                return _each("ol" if numbered else "ul", [_each("li", lines)])
            case Verbatim(text):
                return f"<pre>{_text(text)}</pre>"
            case Aside(author, mark, blocks):
                badge = f'<b class="mark">{_text(mark)}</b> ' if mark else ""
                return f'<aside><p class="author">{badge}{_text(author)}</p>{"".join(map(self._block, blocks))}</aside>'
            case Table(columns, rows, strong):
                head = _each("th", map(_text, columns))
                cells = (
                    (f"<b>{_text(cell)}</b>" if index in strong else _text(cell) for cell in row)
                    for index, row in enumerate(rows)
                )
                body = _each("tr", (_each("td", row) for row in cells))
                return f'<div class="table"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
            case Map() | Chart() | Picture():
                figure = _figure(block)
                self.advance()
                return figure


def _figure(figure: Map | Chart | Picture) -> str:
    caption = _text(figure.caption)
    match figure:
        case Map():
            image = _image("image/svg+xml", figure.svg.encode(), figure.caption)
            link = f'<a class="map" href="?at={figure.position}" data-position="{figure.position}">'
            shown = f"{link}{image}<span>▶ Replay from here</span></a>"
        case Chart():
            image = _image("image/svg+xml", svg_of(figure).encode(), figure.title)
            shown = f'<div class="chart" data-plot="{escape(json.dumps(_plot(figure)))}">{image}</div>'
        case Picture():
            shown = _image(figure.media_type, figure.content, figure.caption)
    return f"<figure>{shown}<figcaption>{caption}</figcaption></figure>"


def _image(media_type: str, content: bytes, described: str) -> str:
    return f'<img src="data:{_text(media_type)};base64,{b64encode(content).decode()}" alt="{_text(described)}">'


def _plot(chart: Chart) -> dict[str, object]:
    """The figure that report.js gives Plotly. Its labels are escaped, since Plotly reads them as markup."""
    return {
        "title": escape(chart.title, quote=False),
        "labels": [escape(label, quote=False) for label in chart.labels],
        "stride": label_stride(chart),
        "series": [
            {
                "name": escape(series.label, quote=False),
                "colour": series.colour,
                "values": list(series.values),
                "band": list(series.band),
                "dash": ",".join(f"{length}px" for length in pen.dashes.split(",")) if pen.dashes else "solid",
                "symbol": pen.symbol,
            }
            for series, pen in penned(chart)
        ],
    }


def _each(tag: str, contents: Iterable[str]) -> str:
    return "".join(f"<{tag}>{content}</{tag}>" for content in contents)


def _spans(spans: Spans) -> str:
    return "".join(map(_span, spans))


def _span(span: Span) -> str:
    text = _text(span.text).replace("\n", "<br>")
    for tag, wanted in (("code", span.code), ("em", span.italic), ("strong", span.bold)):
        if wanted:
            text = _each(tag, [text])
    link = link_of(span)
    return f'<a href="{escape(link)}" rel="noopener noreferrer nofollow">{text}</a>' if link else text


def _text(text: str) -> str:
    return escape(clean(text))
