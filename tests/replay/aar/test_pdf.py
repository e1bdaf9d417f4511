"""The PDF, read back with poppler."""

import re
import subprocess
from dataclasses import replace
from io import BytesIO
from itertools import chain, groupby

import pytest
from PIL import Image

from examples.ford import example_game
from replay.aar.options import ReportOptions
from replay.aar.writers.fonts import unprintable
from replay.aar.writers.pdf import write
from replay.commentary.rendering import blocks_of
from replay.document import Aside, Document, Heading, Items, Map, Paragraph, Picture, Span, Table, Verbatim
from replay.export.formats import export


def poppler(pdf, *command):
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def pdf_of(*blocks, title="A game"):
    [pdf] = write(Document(title, "", blocks), None, ReportOptions()).values()
    return pdf


def pages_of(pdf):
    return poppler(pdf, "pdftotext", "-layout", "-", "-").split("\f")[:-1]


def picture(size, caption=""):
    content = BytesIO()
    Image.new("RGB", size, "teal").save(content, "JPEG")
    return Picture("table", content.getvalue(), "image/jpeg", caption)


@pytest.mark.parametrize(("most", "size"), [(240_000, ["400", "300"]), (60_000, ["200", "150"])])
def test_pictures_are_scaled_down_only_if_they_have_too_many_pixels_together(monkeypatch, most, size):
    monkeypatch.setattr("replay.aar.writers.pdf.photographs.MOST_PIXELS", most)
    pdf = pdf_of(picture((400, 300)), replace(picture((300, 400)), name="tall"))
    assert [row.split()[3:5] for row in poppler(pdf, "pdfimages", "-list", "-").splitlines()[2:]] == [size, size[::-1]]


def test_french_and_hangul_are_set_in_the_shipped_fonts():
    words = "Séoul, à l'œuvre: 서울 똠방각하"
    pdf = pdf_of(Paragraph([Span(words, bold=True)]), Verbatim(words), title=words)
    assert pages_of(pdf)[0].count(words) == 3
    families = set(re.findall(r"^[A-Z]{6}\+([A-Za-z]+)", poppler(pdf, "pdffonts", "-"), re.MULTILINE))
    assert "NanumBarunGothic" in families
    assert families <= {"NanumBarunGothic", "LibertinusSerif", "DejaVuSans", "DejaVuSansMono"}


def test_emoji_and_chinese_are_set_in_fonts_that_have_them():
    note = Paragraph([Span("Good roll 👍 🎲 战争")])
    pdf = pdf_of(note)
    assert set("👍🎲战争") <= set(pages_of(pdf)[0])
    assert all(family in poppler(pdf, "pdffonts", "-") for family in ("NotoEmoji", "NotoSansCJK"))
    assert unprintable(Document("A game", "", [note])) == []


def test_a_character_that_no_font_has_is_named():
    [remark] = unprintable(Document("A game", "", [Aside("Ann", "", blocks_of("- a\n  - ❤️ 𓀀"))]))
    assert remark.startswith("The PDF's fonts lack 𓀀 (U+13000). ")


def test_a_note_keeps_its_lines_its_nested_list_and_its_table():
    note = blocks_of("Losses:\nNorth 2\n\n- East\n  - coast road\n- West\n\n| Side | Lost |\n|-|-|\n| South | 1 |")
    _, *lines = filter(str.strip, pages_of(pdf_of(*note))[0].splitlines())
    assert [" ".join(re.findall(r"\w+", line)) for line in lines] == [
        *("Losses", "North 2", "East", "coast road", "West", "Side Lost", "South 1")
    ]
    assert lines[3].index("coast") > lines[2].index("East")


def test_text_runs_on_past_a_map_that_must_wait_for_the_next_page():
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 700"/>'
    filler = [Paragraph([Span("The line held.")])] * 15
    first, second = pages_of(pdf_of(*filler, Map("map", svg, "The front", 1), *filler))
    assert (first.count("The line held."), "The front" in second) == (30, True)


def test_a_map_stays_in_its_chapter_if_the_gap_before_it_is_small():
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 700"/>'
    lines = [Paragraph([Span("The line held.")])] * 7
    chapters = [(Heading(2, f"Turn {n}"), *lines, Map(f"map-{n}", svg, f"Map {n}", n)) for n in range(1, 6)]
    pages = pages_of(pdf_of(*lines, *lines, *chain(*chapters)))
    after_contents = re.findall(r"(?:Turn|Map) \d", "".join(pages))[5:]
    assert after_contents == [f"{word} {n}" for n in range(1, 6) for word in ("Turn", "Map")]


def blank_shares(pdf, folder):
    """The tallest empty band of each page, as a share of the room between its margins. A pixel is a millimetre."""
    poppler(pdf, "pdftoppm", "-r", "25.4", "-gray", "-", folder / "page")
    for page in map(Image.open, sorted(folder.glob("page-*"))):
        empty = [page.crop((0, y, page.width, y + 1)).getextrema()[0] > 250 for y in range(22, 273)]
        yield max(sum(run) for _, run in groupby(empty)) / len(empty)


def test_no_page_of_the_fords_report_but_the_last_is_a_third_blank(tmp_path):
    *pages, _ = blank_shares(export(example_game(), "pdf").content, tmp_path)
    assert len(pages) >= 3
    assert max(pages) < 1 / 3


def test_text_runs_on_past_two_maps_that_must_both_wait(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 700"><rect width="720" height="700"/></svg>'
    line = Paragraph([Span("The line held.")])
    pdf = pdf_of(*[line] * 15, Map("one", svg, "", 1), line, Map("two", svg, "", 2), *[line] * 60)
    *pages, _ = blank_shares(pdf, tmp_path)
    assert max(pages) < 1 / 3


@pytest.mark.parametrize("text", ['#read("report.json")', '"] #panic() *a* _b_ $x$ <c> @d // e \\', "= a -- b ```"])
def test_typst_markup_stays_text_wherever_it_stands(text):
    spans = [Span(text)]
    blocks = [Paragraph(spans), Items([spans]), Verbatim(text), Table([text], [[text]]), picture((80, 10), text)]
    pdf = pdf_of(Aside(text, "", blocks))
    assert " ".join(pages_of(pdf)[0].split()).count(text) == 7


def test_the_contents_give_each_heading_its_page_and_the_pages_are_numbered():
    filler = [Paragraph([Span("The line held.")])] * 60
    contents, *rest = pages_of(pdf_of(Heading(1, "Opening"), *filler, Heading(2, "Last turn"), *filler))
    [page] = [number for number, text in enumerate(rest, 2) if "Last turn" in text]
    assert page > 1
    assert re.search(rf"Last turn\W+{page}\n", contents)
    assert all(f"{number} of {len(rest) + 1}" in text for number, text in enumerate(rest, 2))


def test_a_long_table_repeats_its_header_and_loses_no_row():
    pages = pages_of(pdf_of(Table(["Combat", "Odds"], [[f"row{number}", "3:1"] for number in range(300)])))
    assert len(pages) > 2
    assert all(re.search(r"Combat +Odds", page) for page in pages)
    assert sorted(map(int, re.findall(r"row(\d+)", "".join(pages)))) == list(range(300))


def test_a_word_longer_than_a_line_stays_on_the_page():
    assert "".join(pages_of(pdf_of(Paragraph([Span("7" * 400)])))).count("7") == 400


def test_a_tall_picture_fits_its_page_with_its_caption():
    [page] = pages_of(pdf_of(picture((100, 1500), "Our table")))
    assert "Our table" in page


@pytest.mark.parametrize(("length", "linked"), [(8000, True), (8001, False)])
def test_a_link_too_long_for_a_pdf_is_left_as_its_words(length, linked):
    pdf = pdf_of(Paragraph([Span("our club", link="https://example.org/".ljust(length, "a"))]))
    assert "our club" in pages_of(pdf)[0]
    assert ("example.org" in poppler(pdf, "pdfinfo", "-url", "-")) == linked


def test_lettering_beyond_a_maps_edge_is_not_among_the_pages_words():
    svg = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 200" font-family="sans-serif">
        <text x="50" y="50">Seoul</text><text x="50" y="230">Pusan</text>
        <g transform="translate(200 100)"><text x="-9" y="-9">Near</text></g>
        <g transform="translate(200 260)"><text x="9" y="9">Far</text></g></svg>"""
    assert pages_of(pdf_of(Map("map", svg, "", 1)))[0].split() == ["A", "game", "Seoul", "Near"]
