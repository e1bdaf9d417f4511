"""A published report: who can read it, what it holds, and when it stops."""

import base64
import gzip
import re
from hashlib import sha256
from urllib.parse import urlsplit

import pytest

from tests.replay.commentary.conftest import image, one_store, picture


@pytest.fixture
def game(new_table):
    table = new_table(title="Über the Naktong").join()
    for text, private in (("For everyone", False), ("My plan", True)):
        note = {"kind": "note", "at": 2, "data": {"text": text}, "private": private}
        assert table.post("/commentary", json=note).status_code == 201
    return table


def publish(game, who="NO", **more):
    answer = game.post("/publication", who, json={"depth": "summary", "sections": ["opening"], **more})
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


def images_of(published):
    return re.findall(r"\[img\](.*?)\[/img\]", "".join(published["posts"]["bbcode"]))


@one_store
def test_a_draft_is_published_with_its_pictures_and_loses_what_is_taken_back(game):
    for caption, private in (("Our table", False), ("My diary", True)):
        data = picture(image(size=(30 + private, 30)), caption=caption)
        assert game.post("/commentary", json={"kind": "picture", "at": 2, "data": data, "private": private}).json[
            "number"
        ]
    draft = game.get("/export?format=draft&depth=summary&sections=opening").text
    text = draft + "\nIt rained all June.\n\n![The box](box.png)\n"
    pictures = {name: picture(image())["content"] for name in ("box.png", "unused.png")}
    published = publish(game, text=text, pictures=pictures)
    link, images = published["link"], images_of(published)
    shown = with_replay(fetch(game, link)) + str(published["posts"])
    assert all(words in shown for words in ("It rained all June", "For everyone", "Our table", "The box"))
    assert "It rained all June" in published["posts"]["bgg"][0]
    diary = game.get("/commentary/4/picture").data
    assert not any(words in shown for words in ("My plan", "My diary", base64.b64encode(diary).decode()))
    assert diary not in [fetch(game, one).data for one in images]
    [table], [box] = ([one for one in images if name in one] for name in ("picture-", "added-"))
    digest = sha256(fetch(game, box).data).hexdigest()
    assert game.get(f"/pictures/{digest}/0/0/0").status_code == 404

    for number in (1, 3):
        assert game.ask("DELETE", f"/commentary/{number}", "NO").status_code == 200
    shown = with_replay(fetch(game, link))
    assert [words in shown for words in ("It rained", "The box", "For everyone", "Our table")] == [
        True,
        True,
        False,
        False,
    ]
    assert [fetch(game, one).status_code for one in (box, table)] == [200, 404]

    game.ask("DELETE", "/publication", "NO")
    assert {fetch(game, one).status_code for one in (link, *images)} == {404}


@one_store
def test_no_draft_publishes_a_private_note_or_other_words_under_a_name(game):
    def refusal(text, who):
        answer = game.post("/publication", who, json={"text": text})
        assert answer.status_code == 422
        return answer.json["detail"]

    public, own = (game.get(f"/export?format=draft&sections=opening{view}").text for view in ("", "&seat=NO"))
    assert "I cheated' is no public note" in refusal(public.replace("For everyone", "I cheated"), "SU")
    assert "NO's own point of view" in refusal(own.replace("\n", "\r\n"), "NO")
    assert "My plan' is no public note" in refusal(own.partition("\n")[2], "NO")
    assert [game.get("/publication", who).json["link"] for who in ("NO", "SU")] == [None, None]
