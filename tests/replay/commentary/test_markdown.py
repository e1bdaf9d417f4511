import pytest

from replay.commentary.rendering import blocks_of
from replay.document import Items, Paragraph, Span, Table, Verbatim


def test_markdown_becomes_the_documents_blocks():
    assert blocks_of("**Bold** [move](https://example.org)\n\n1. *one*\n   - `two`\n\n```\na < b\n```") == [
        Paragraph([Span("Bold", bold=True), Span(" "), Span("move", link="https://example.org")]),
        Items([[Span("one", italic=True)]], numbered=True, under={0: [Items([[Span("two", code=True)]])]}),
        Verbatim("a < b"),
    ]


def test_line_breaks_lists_within_lists_and_tables_survive():
    note = "Losses so far:\nNorth 2 steps\n\n- East\n  - coast road\n- West\n\n| Side | Lost |\n|-|-|\n| *North* | 2 |"
    assert blocks_of(note) == [
        Paragraph([Span("Losses so far:\nNorth 2 steps")]),
        Items([[Span("East")], [Span("West")]], under={0: [Items([[Span("coast road")]])]}),
        Table(["Side", "Lost"], [["North", "2"]]),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "[go](javascript:alert(1))",
        "<javascript:alert(1)>",
        "[go](//example.org)",
        "![map](file:///map.png)",
        "![map](https://example.org/map.png)",
        "[url=x]{{ 7 }}[/url]",
        "[a]: https://example.org",
        "1950. A hard year",
    ],
)
def test_what_is_not_plain_markdown_stays_as_it_was_typed(text):
    assert blocks_of(text) == [Paragraph([Span(text)])]


def test_a_note_that_nests_too_deep_loses_no_word():
    assert blocks_of(text := ">" * 50 + " Deep") == [Verbatim(text)]
