"""Reading and writing notes does no work twice, and a note's blocks stay near its own size."""

import pytest

from replay.commentary import markdown, rendering
from replay.commentary.cache import OVERHEAD, SizedCache
from replay.document import Verbatim
from tests.replay.commentary.conftest import image, one_store, picture


def test_a_note_is_parsed_once_even_across_a_restart(table, monkeypatch):
    parsed, parse = [], markdown.parse
    monkeypatch.setattr(markdown, "parse", lambda text: parsed.append(text) or parse(text))
    monkeypatch.setattr(rendering, "_cache", SizedCache(2**20))
    text = "*a* " * 3000
    table.note(text)
    for path in ("/commentary", "/replay", "/export?format=markdown"):
        monkeypatch.setattr(rendering, "_cache", SizedCache(2**20))
        assert table.get(path).status_code == 200
    answer = table.get("/commentary")
    assert answer.json["remarks"][0]["blocks"][0]["spans"][:3] == [["a", "i"], " ", ["a", "i"]]
    assert len(answer.data) < 5 * len(text)
    assert parsed.count(text) == 1


@one_store
def test_a_comment_and_its_picture_are_read_from_the_store_once(table, store, monkeypatch):
    table.write("picture", data=picture(image()))
    read, commentary = [], store.commentary
    monkeypatch.setattr(store, "commentary", lambda *asked: read.extend(found := commentary(*asked)) or found)
    for text in ("One.", "Two."):
        table.note(text)
        assert table.get("/commentary/1/picture").status_code == 200
    assert [comment.comment for comment in read] == [2, 3]


@pytest.mark.parametrize(
    "text",
    ["a|" * 200 + "\n" + "-|" * 200 + "\nb" * 200, f"[{'*a* ' * 200}](https://example.org/{'x' * 800})"],
    ids=["table", "link"],
)
def test_a_note_that_would_grow_with_its_square_is_shown_as_typed(text):
    assert rendering.blocks_of(text) == [Verbatim(text)]


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = SizedCache(2 * (100 + OVERHEAD))
    for key in "abac":
        cache.put(key, key.upper(), 100)
    assert [cache.get(key) for key in "abc"] == ["A", None, "C"]
