"""A report as a draft, and the edited draft set again."""

from dataclasses import replace
from io import BytesIO

import pytest
from click.testing import CliRunner
from PIL import Image

from domain.errors import UnusableInput
from replay.aar.draft.setting import set_draft
from replay.aar.options import ReportOptions
from replay.aar.report import build
from replay.aar.writers import draft
from replay.document import Aside, Document, Heading, Items, Map, Paragraph, Span, Table, Verbatim
from replay.export.formats import export
from service.cli.export import export_command
from workers.importers.record import transcribe

RECORD = """Game: coree1950
[position]
turn O1
phase SU combat
54: NK-27
59: US-2, UN-8/CW
63: US-HQ-IX
[play]
SU attack 59 54 {! Now or *never*.}
[drawing] {red 59 54 | The way in}
roll 2
"""
AWKWARD = "1. <b> *not* _so_ [a](b) ![c](d) `e` &amp; | \\ #"


@pytest.fixture(scope="module")
def game():
    return transcribe(RECORD.encode()).archive


def set_again(document, game):
    text = draft.write(document, game, ReportOptions())["draft.md"].decode()
    return set_draft(game, ReportOptions(text=text))


def test_an_unedited_draft_gives_the_same_report(game):
    report = build(game, ReportOptions())
    again = set_again(report, game)
    assert (again.title, again.subtitle, again.facts) == (report.title, report.subtitle, report.facts)
    assert [one for one in again.blocks if isinstance(one, Map)] == [
        one for one in report.blocks if isinstance(one, Map)
    ]
    assert draft.write(again, game, ReportOptions()) == draft.write(report, game, ReportOptions())


def test_words_that_look_like_markup_come_back_as_they_were(game):
    plain = [Span(AWKWARD)]
    blocks = [
        Heading(2, AWKWARD),
        Paragraph([Span(f"{AWKWARD}\n- second line\n<!-- third")]),
        Aside("Ann (NO)", "!?", [Paragraph(plain), Items([plain], False, {0: [Items([plain], True)]})]),
        Table(["A", "B"], [[AWKWARD, ""], ["1", "2"]], [1]),
        Verbatim("![x](y)\n```"),
    ]
    document = Document(AWKWARD, AWKWARD, blocks, {"Game": AWKWARD})
    assert replace(set_again(document, game), loop=None) == document


def test_the_command_sets_maps_and_pictures_that_were_moved_or_added(tmp_path):
    source, text, out = tmp_path / "game.txt", tmp_path / "draft.md", tmp_path / "out"
    source.write_text(RECORD)
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "PNG")
    (tmp_path / "our table.png").write_bytes(picture.getvalue())
    words = (
        "#\xa0Café\r\n![Set up](position-2)\r\nMy words.\r\n![Ours](our%20table.png)\r\n![Again](drawing-2-typo)\r\n"
    )
    text.write_bytes(words.encode("utf-16"))
    arguments = [str(source), "--format", "markdown", "--text", str(text), "-o", str(out)]
    with pytest.raises(UnusableInput, match=r"Line 5 of the draft: .*Did you mean drawing-2"):
        CliRunner().invoke(export_command, arguments, catch_exceptions=False)
    assert not out.exists()

    text.write_bytes(words.replace("-typo", "").encode("utf-16"))
    CliRunner().invoke(export_command, arguments, catch_exceptions=False)
    assert {"README.md", "added-2.png", "drawing-2.png", "position-2.png"} <= {path.name for path in out.iterdir()}
    readme = (out / "README.md").read_text()
    assert readme.index("# Café") < readme.index("Set up") < readme.index("My words.") < readme.index("Again")

    with pytest.raises(UnusableInput, match="edits in it would be lost"):
        CliRunner().invoke(export_command, [str(source), "--format", "draft", "-o", str(text)], catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("![Late](position-999)", "no position 999"),
        ("See ![this](position-2) map", "a line of its own"),
        ("![Open(position-2)", "a line of its own"),
        ("<!-- a remark", "never ends"),
        ('<!-- staffride draft {"seat": "NO"} -->', "NO's own point of view"),
        ("<!-- staffride draft {depth -->", "damaged"),
    ],
)
def test_a_fault_names_its_line(game, line, said):
    with pytest.raises(UnusableInput, match=f"Line 3 of the draft: .*{said}"):
        export(game, "html", ReportOptions(text=f"# Title\n\n{line}\n"))
