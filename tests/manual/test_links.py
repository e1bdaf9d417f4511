"""What the manual points at is there: pages, headings, source files and games."""

import re

import pytest

from domain.games import PLAYABLE
from tests.manual.pages import PAGES, links, name, prose
from tests.support.paths import ROOT


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_each_link_leads_to_a_file_and_its_heading(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [(name(file), anchor) for file, anchor in links(page) if anchor and anchor not in anchors(file)] == []


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_each_path_that_is_named_from_the_root_exists(page):
    paths = re.findall(r"`((?:domain|replay|workers|service|config|tests|examples|benchmarks)/[\w./-]*)`", prose(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_first_page_lists_all_the_others():
    first = ROOT / "docs/README.md"
    assert set((ROOT / "docs").rglob("*.md")) - {file for file, _ in links(first)} == {first}


def test_the_readme_gives_the_id_of_each_game():
    assert set(re.findall(r"\) \| `([\w-]+)` \|", prose(ROOT / "README.md"))) == set(PLAYABLE)
