import gzip
import re
from base64 import b64decode
from dataclasses import replace
from html import escape
from html.parser import HTMLParser
from importlib.resources import files
from io import BytesIO
from xml.etree.ElementTree import fromstring

import pytest
from markdown_it import MarkdownIt
from PIL import Image
from playwright.sync_api import expect

from domain.errors import UnusableInput
from replay.aar.options import ReportOptions
from replay.aar.writers import bbcode, bgg, html, markdown
from replay.aar.writers.images import png_of, svg_of
from replay.document import (
    Aside,
    Chart,
    Document,
    Heading,
    Items,
    Map,
    Paragraph,
    Picture,
    Series,
    Span,
    Table,
    Verbatim,
)
from replay.log.archive import Comment
from workers.importers.record import transcribe

STEM = "script-alert-1-script-img-src-file-none"
"""The hostile title, as the start of a file's name."""
HOSTILE = (
    '<script>alert(1)</script> <img src="file:///none.png" onerror=alert(2)> <3 &lt; [/code][/c][/quote][/q] '
    "[url=javascript:alert(3)]x[/url] [IMG]http://example.invalid/a.png[/IMG] [x](javascript:alert(4)) ![y](z.png) "
    "**b** _i_ ~~s~~ `c` ``` a|b \\| $x$ {{ 7*7 }} {% raw %} {body} ''w'' :smile: Séoul 서울 #"
)
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><text y="30" font-family="{}">{}</text></svg>'
MAP = Map("opening", SQUARE.format("Helvetica, Arial, sans-serif", "Séoul"), HOSTILE, 5)
CHART = Chart(
    "score", HOSTILE, ["J1", "<b>J2"], [Series(HOSTILE, "#c00", [0, 2], [1, 2]), Series("UN", "#c00", [1, -1])], HOSTILE
)
TEXTS = 14
"""How many times ``HOSTILE`` is to be read in the hostile document."""
FORUMS = {
    bbcode: {"b", "i", "size", "url", "img", "quote", "code", "list"},
    bgg: {"b", "i", "size", "url", "img", "q", "c"},
}


@pytest.fixture(scope="module")
def archive():
    return transcribe(files("examples").joinpath("rulebook-example.txt").read_bytes()).archive


@pytest.fixture(scope="module")
def hostile():
    photo = BytesIO()
    Image.new("RGB", (8, 8)).save(photo, "JPEG")
    note = [
        Paragraph([Span(HOSTILE, bold=True, italic=True), Span(HOSTILE, code=True)]),
        Paragraph(
            [Span("bad", link="javascript:alert(5)"), Span("!"), Span("good", link='https://example.invalid/a]b)"<c')]
        ),
        Items([[Span(HOSTILE)]], numbered=True),
        Verbatim(HOSTILE),
    ]
    blocks = [
        Heading(1, HOSTILE),
        Aside(HOSTILE, "?!", note),
        Table(["Unit", HOSTILE], [["NK-1", HOSTILE]]),
        MAP,
        CHART,
        Picture("table", photo.getvalue(), "image/jpeg", HOSTILE),
    ]
    return Document(HOSTILE, HOSTILE, blocks, {"Players": HOSTILE})


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data.replace("\u200b", "")

    def values(self, tag, attribute):
        return [attributes[attribute] for name, attributes in self.tags if name == tag]


def on_github(document):
    written = markdown.write(document, None, ReportOptions())
    return Parsed(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(written["README.md"].decode()))


def posts(writer, document, **options):
    written = writer.write(document, None, ReportOptions(**options))
    return [content.decode() for name, content in sorted(written.items()) if name.endswith(".txt")]


def embedded(archive, **options):
    page = html.write(Document("T", "", []), archive, ReportOptions(**options))["report.html"]
    return gzip.decompress(b64decode(re.search(rb'id="packed-replay">([^<]*)', page)[1])).decode()


def read_post(post):
    """Its tags, each of which must close in turn, and its text."""
    tags, still_open = [], []
    tag = re.compile(r"\[(/?)(\w+|\*)(?:=([^\]]*))?\]")
    for closing, name, value in tag.findall(post):
        if closing:
            assert still_open.pop() == name
        elif name != "*":
            still_open.append(name)
            tags.append((name, value))
    assert still_open == []
    return tags, tag.sub("", post).replace("\u200b", "")


def test_the_sides_of_a_chart_differ_by_more_than_colour():
    lines = [path for path in fromstring(svg_of(CHART)).iter() if path.get("stroke") == "#c00"]
    assert len({line.get("stroke-dasharray") for line in lines}) == 2


@pytest.mark.parametrize("values", [[], [0], [3, 3], [-0.02, 0.01], [0, 12345]])
def test_any_figures_can_be_charted(values):
    chart = Chart("c", "Title", [str(value) for value in values], [Series("A", "#c00", values)])
    assert Image.open(BytesIO(png_of(chart))).width == 1080


def test_the_shipped_fonts_letter_a_map_in_latin_and_hangul():
    words = ["", "e", "é", "서", "울"]
    drawn = {png_of(replace(MAP, svg=SQUARE.format("Helvetica, Arial, sans-serif", word))) for word in words}
    assert len(drawn) == len(words)


@pytest.mark.parametrize("writer", [markdown, bbcode, bgg])
def test_the_images_lie_beside_the_text_and_are_counted_as_progress(writer, hostile):
    steps = []
    written = writer.write(hostile, None, ReportOptions(), lambda *step: steps.append(step))
    formats = {name: Image.open(BytesIO(written[name])).format for name in list(written)[1:]}
    names = [f"{STEM}-01.png", f"{STEM}-02.png", f"{STEM}-03.jpg"]
    names = names if writer in FORUMS else ["opening.png", "score.png", "table.jpg"]
    assert formats == dict(zip(names, ["PNG", "PNG", "JPEG"], strict=True))
    assert steps == [(1, 3), (2, 3), (3, 3)]


def test_hostile_text_stays_text_in_markdown(hostile):
    page = on_github(hostile)
    assert page.text.count(HOSTILE) == TEXTS
    assert page.values("img", "src") == ["opening.png", "score.png", "table.jpg"]
    assert page.values("a", "href") == ["https://example.invalid/a%5Db%29%22%3Cc"]
    assert [tag for tag, _ in page.tags if tag in ("script", "td", "th")] == ["th", "th", "td", "td"]


@pytest.mark.parametrize("text", ["- a", "+ a", "1. a", "2) a", "---", "a\n===", "    a", "> a", "a\n\n# b", "[a]: b"])
def test_a_paragraph_never_becomes_another_block_in_markdown(text):
    page = on_github(Document("T", "", [Paragraph([Span(text)])]))
    assert [tag for tag, _ in page.tags if tag != "br"] == ["h1", "p"]
    assert "".join(page.text.split()) == "T" + "".join(text.split())


@pytest.mark.parametrize("writer", FORUMS)
def test_hostile_text_stays_text_on_a_forum(writer, hostile):
    (post,) = posts(writer, hostile, image_base="https://example.invalid/my aar")
    tags, text = read_post(post)
    assert {name for name, _ in tags} == FORUMS[writer]
    assert [value for name, value in tags if name == "url"] == ["https://example.invalid/a%5Db%29%22%3Cc"]
    assert re.findall(r"(?i)\[img\](.*?)\[", post) == [
        f"https://example.invalid/my%20aar/{STEM}-{name}" for name in ("opening.png", "score.png", "table.jpg")
    ]
    assert text.replace("\N{FULLWIDTH LESS-THAN SIGN}", "<").count(HOSTILE) == TEXTS


def test_no_less_than_sign_can_cut_a_boardgamegeek_post_short(hostile):
    assert "<" not in "".join(posts(bgg, hostile))


@pytest.mark.parametrize("writer", FORUMS)
@pytest.mark.parametrize("length", [200, 333, 1000])
def test_long_blocks_are_split_into_whole_posts_and_lose_nothing(writer, length):
    words = [f"w{number}w" for number in range(1000)]
    note = [
        Paragraph([Span(" ".join(words[:300]), bold=True), Span(" " + "[b]" * 200)]),
        Verbatim("\n".join(words[300:500])),
    ]
    blocks = [
        Heading(1, "Turn"),
        Aside("Ann", "", note),
        Table(["Roll"], [[word] for word in words[500:700]]),
        Table(["Wide"], [[" ".join(words[700:800])]]),
        Items([[Span(word)] for word in words[800:]]),
    ]
    written = posts(writer, Document("T", "", blocks), post_length=length)
    assert max(map(len, written)) <= length
    assert re.findall(r"w\d+w", " ".join(read_post(post)[1] for post in written)) == words
    assert not any(post.endswith("Turn[/b][/size]") for post in written)


@pytest.mark.parametrize("writer", FORUMS)
def test_with_no_address_a_post_has_a_numbered_place_for_each_picture(writer, hostile):
    (post,) = posts(writer, hostile)
    assert "[img]" not in post
    assert re.findall(r"Picture (\d) goes here: [\w-]+-(\d+)\.", post) == [("1", "01"), ("2", "02"), ("3", "03")]


def test_a_post_is_counted_as_phpbb_counts_it_after_escaping():
    written = posts(bbcode, Document("T", "", [Paragraph([Span('"a" & <b> ' * 100)])]), post_length=300)
    assert 280 < max(len(escape(post)) for post in written) <= 300


def test_a_list_within_a_list_keeps_its_words_and_its_depth():
    inner = Items([[Span("Inner")]])
    nested = Document("T", "", [Items([[Span("First")], [Span("Second")]], under={0: [inner]})])
    assert posts(bbcode, nested)[0].endswith("[list]\n[*]First\n[list]\n[*]Inner\n[/list]\n[*]Second\n[/list]")
    assert posts(bgg, nested)[0].endswith("• First\n\N{EM SPACE}\N{EM SPACE}• Inner\n• Second")
    assert markdown.write(nested, None, ReportOptions())["README.md"].endswith(b"- First\n\n  - Inner\n- Second\n")


def test_a_forum_table_is_aligned_in_columns():
    table = Table(["Place", "Odds"], [["서울", "3:1"], ["Uijongbu", "10:1"]])
    (post,) = posts(bbcode, Document("T", "", [table]))
    assert post.endswith("[code]Place     Odds\n--------  ----\n서울      3:1\nUijongbu  10:1[/code]")


@pytest.mark.parametrize("options", [{"post_length": 0}, {"post_length": 300, "image_base": "https://" + "a" * 300}])
def test_too_short_a_post_length_is_refused(hostile, options):
    with pytest.raises(UnusableInput, match=f"post length of {options['post_length']} is too short"):
        posts(bbcode, hostile, **options)


def test_the_embedded_replay_holds_only_the_notes_that_the_report_may_show(archive):
    said = [("NO", False), ("NO", True), ("SU", False), ("SU", True), ("umpire", False)]
    commentary = [
        Comment(comment=n, at=2, kind="note", author=author, time=None, data={"text": f"diary-{n}"}, private=private)
        for n, (author, private) in enumerate(said, 1)
    ]
    replay = embedded(replace(archive, commentary=commentary), seat="NO", authors=["no", "SU"])
    assert set(re.findall(r"diary-(\d)", replay)) == {"1", "2", "3"}


def test_the_embedded_replay_stops_where_the_report_does():
    opening = "\n".join(files("examples").joinpath("bot-game.txt").read_text("utf-8").splitlines()[:120])
    game = transcribe(opening.encode()).archive
    late = Comment(comment=1, at=len(game.entries), kind="note", author="NO", time=None, data={"text": "diary-1"})
    game = replace(game, commentary=[late])
    whole, part = embedded(game), embedded(game, last_turn="T0")
    assert ["diary-1" in whole, "Turn J1 begins" in whole] == [True, True]
    assert ["diary-1" in part, "Turn J1 begins" in part] == [False, False]


def test_from_disk_hostile_text_stays_text_and_a_map_opens_the_replay(hostile, archive, tmp_path, chromium):
    path = tmp_path / "report.html"
    path.write_bytes(html.write(hostile, archive, ReportOptions())["report.html"])
    trouble = []
    with chromium.new_page(offline=True) as page:
        page.on("pageerror", lambda error: trouble.append(error.stack))
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on(
            "request",
            lambda request: request.url.startswith(("data:", "blob:", path.as_uri())) or trouble.append(request),
        )
        page.goto(path.as_uri())
        expect(page.locator(".plot .gtitle")).to_have_text(HOSTILE)
        # It is also in the contents, and in Plotly's title and key.
        assert "".join(page.locator("header, nav, main").all_text_contents()).count(HOSTILE) == TEXTS + 3
        assert page.locator("main a:not(.map)").all_inner_texts() == ["good"]
        page.locator("a.map").click()
        expect(page.frame_locator("iframe").locator("#slider")).to_have_value("5")
        page.get_by_text("Back to the report").click()
        expect(page.locator("iframe")).to_have_count(0)
    assert trouble == []
