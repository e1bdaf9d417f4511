"""A published report: who can read it, what it holds, and when it stops."""

import base64
import gzip
import re
from urllib.parse import urlsplit

import pytest


@pytest.fixture
def game(new_table):
    table = new_table(title="Über the Naktong").join()
    for text, private in (("For everyone", False), ("My plan", True)):
        note = {"kind": "note", "at": 2, "data": {"text": text}, "private": private}
        assert table.post("/commentary", json=note).status_code == 201
    return table


def publish(game, who="NO"):
    answer = game.post("/publication", who, json={"depth": "summary", "sections": ["opening"]})
    assert answer.status_code == 200, answer.text
    return answer.json


def fetch(game, link):
    return game.client.get(urlsplit(link).path)


def with_replay(page):
    packed = re.search(r'id="packed-replay">([^<]*)', page.text)[1]
    return page.text + gzip.decompress(base64.b64decode(packed)).decode()


def test_a_private_games_report_is_public_with_its_images_until_it_is_withdrawn(game):
    published = publish(game)
    shown = with_replay(fetch(game, published["link"]))
    assert ("For everyone" in shown, "My plan" in shown, game.id in shown + published["link"]) == (True, False, False)
    images = re.findall(r"\[img\](.*?)\[/img\]", "".join(published["posts"]["bgg"]))
    assert images
    assert all(image.startswith(f"{published['link']}uber-the-naktong-") for image in images)
    assert all(fetch(game, image).mimetype.startswith("image/") for image in images)

    assert game.ask("DELETE", "/publication", "SU").json["link"] is None
    assert game.get("/publication").json["link"] == published["link"]
    assert game.ask("DELETE", "/publication", "NO").json["link"] is None
    assert {fetch(game, link).status_code for link in (published["link"], *images)} == {404}


@pytest.mark.parametrize("connect", ["sqlite"], indirect=True)
def test_the_page_drops_words_taken_back_and_shows_no_later_play_or_private_note(game):
    link = publish(game)["link"]
    assert game.ask("DELETE", "/commentary/1", "NO").status_code == 200
    assert game.order("resign because the secret word is swordfish").status_code == 200
    shown = with_replay(fetch(game, link))
    assert [words in shown for words in ("For everyone", "My plan", "swordfish")] == [False, False, False]


def test_only_a_writer_publishes_and_only_as_a_spectator(game):
    assert [game.post("/publication", who).status_code for who in (None, "spectator")] == [401, 403]
    assert game.post("/publication", json={"seat": "NO"}).status_code == 422
    assert {game.client.get(f"/reports/{key}/").status_code for key in ("0" * 32, "é", game.id)} == {404}
