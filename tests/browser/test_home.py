"""The home page in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from config.games import bundled_files
from tests.browser.support.seated import PATIENCE, LiveGame, caught_up, press
from tests.support.paths import EXAMPLES

MARKUP = "<img src=x onerror=alert(1)> & <b>Inchon</b>"
RECORD = (EXAMPLES / "rulebook-example.txt").read_text(encoding="utf-8")
HOLD = "async (seat) => (await ownModule('core/seats.js')).holdSeat(...seat)"
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "game.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def expect_refusal(console, status):
    assert [str(status) in line for line in console] == [True]
    console.clear()


def choose_data(page, content):
    page.get_by_label("Data files").set_input_files({"name": "crt.csv", "mimeType": "text/csv", "buffer": content})


def test_a_game_is_made_as_the_form_says_once_its_data_is_mended(page, console):
    page.goto("/")
    page.get_by_label("Title").fill(MARKUP)
    page.get_by_label("Scenario").select_option(label="Intervention")
    page.locator("select[name='bot NO']").select_option("random")
    page.get_by_text("Readings of unclear rules").click()
    radio = page.locator("fieldset").first.get_by_role("radio").last
    radio.check()
    reading = radio.get_attribute("value")
    page.get_by_text("Values from your own copy").click()
    crt = bundled_files("coree1950")["crt.csv"].decode()
    choose_data(page, crt.replace("DE", "XX", 1).encode())
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#create-message")).to_contain_text(re.compile(r"crt\.csv, row \d+, column"), timeout=PATIENCE)
    expect_refusal(console, 422)

    choose_data(page, crt.replace("DE", "RE", 1).encode("utf-16"))
    page.get_by_role("button", name="Start the game").dblclick()
    expect(page.locator("#links input")).to_have_count(2, timeout=PATIENCE)
    address, _, token = page.locator("#links input").first.input_value().partition("#token=")
    seat, terms = (
        page.request.get(
            address.replace("/games", "/api/v1/games") + path, headers={"Authorization": f"Bearer {token}"}
        )
        for path in ("/seat", "/terms")
    )
    assert [seat.json()[name] for name in ("title", "scenario", "seat")] == [MARKUP, "3", "SU"]
    assert [one["chosen"] for one in terms.json()["readings"]] == [reading]
    assert [one["pinned"] for one in terms.json()["differences"]] == ["RE"]


def test_pacific_storm_is_created_with_options_and_an_op_is_played_from_its_form(page, console):
    page.goto("/")
    page.locator("select[name=game]").select_option("pacific-storm")
    for side in ("Favours the US side", "Favours the PRC"):
        page.get_by_text(side).click()
    page.get_by_label("Japanese build-up").check()
    page.get_by_label("Neutral Japan").check()
    expect(page.locator("#conflict")).to_contain_text("“Japanese build-up” excludes “Neutral Japan”")
    expect_refusal(console, 422)
    page.get_by_label("Neutral Japan").uncheck()
    page.get_by_label("Arsenal Ship").check()
    page.get_by_role("button", name="See the set-up").click()
    expect(page.locator("#setup")).to_contain_text(re.compile("Arsenal Ship.*Japanese build-up.*Okinawa"))
    expect(page.locator("#conflict")).to_be_empty()
    page.get_by_role("button", name="Close").click()
    with page.expect_response("**/api/v1/games") as answer:
        page.get_by_role("button", name="Start the game").click()
    game = LiveGame(page, made=answer.value.json())
    assert [one["id"] for one in game.ask("/terms")["options"]] == ["arsenal-ship", "jsdf-buildup"]

    for seat in ("PRC", "US"):
        game.tokens[seat] = game.ask("/join", seat, method="POST")["token"]
        game.ask("/commands", seat, method="POST", data={"order": "ready", "expected": game.ask("")["position"]})
    game.sit(page, "PRC")
    page.get_by_label("Op 12: Naval movement").check()
    press(page, "Conduct an Op")
    page.locator("#play").get_by_label("The units", exact=True).fill("PRC-SAG-1")
    page.locator("#play").get_by_label("The area").select_option("east-china-sea")
    with page.expect_response("**/commands") as answer:
        press(page, "Move units")
    caught_up(page, answer.value.json()["position"])
    assert game.ask("")["pieces"]["PRC-SAG-1"]["at"] == "east-china-sea"
    assert game.orders_given()[-2:] == ["op 12", "send PRC-SAG-1 to east-china-sea"]


@pytest.mark.smoke
def test_held_private_games_are_listed_with_your_turn_first(page):
    page.goto("/")
    page.evaluate("localStorage.clear()")
    for seat, title in [("SU", "Theirs"), ("NO", MARKUP), ("spectator", "Watched")]:
        game = LiveGame(page, title=title)
        page.evaluate(HOLD, [game.url.rpartition("/")[2], game.tokens[seat]])
    page.reload()
    expect(page.locator("#held li")).to_have_count(3, timeout=PATIENCE)
    expect(page.locator("#held h3").first).to_have_text(MARKUP)
    expect(page.locator("#held .to-act b")).to_have_text(["Your turn"])
    page.evaluate("localStorage.clear()")


def test_a_sandbox_and_a_copy_are_told_apart_renamed_and_deleted(page, console):
    page.goto("/")
    game = LiveGame(page, title="Ladder")
    seat = game.ask("/join", "NO", method="POST", data={"name": MARKUP})["token"]
    game.tokens["NO"] = seat
    fork, copy = (game.ask(path, "NO", method="POST") for path in ("/forks", "/copies"))
    held = [(game.url.rpartition("/")[2], seat), (copy["id"], copy["token"])]
    for one in (*held, *((fork["id"], token) for token in fork["seats"].values())):
        page.evaluate(HOLD, one)
    # These two maps never come, so each game is deleted while its map is on its way or waiting its turn.
    maps = []
    page.route(re.compile(f"/({fork['id']}|{copy['id']})/thumbnail"), lambda route: maps.append(route.request))
    page.reload()
    cards = page.locator("#held li")
    expect(cards).to_have_count(3)
    expect(cards.first).to_contain_text(re.compile(rf"{re.escape(MARKUP)} \(you\).*Your turn for"))
    expect(cards.first.get_by_role("button")).to_have_count(0)
    cards.first.scroll_into_view_if_needed()
    expect(cards.first.locator("img")).to_have_js_property("naturalWidth", 560)

    kept_of_fork = "(id) => Object.keys(localStorage).filter((key) => key.includes(id)).length"
    page.evaluate("(id) => localStorage.setItem(`staffride:form:last:/games/${id}:NO:say {text}`, '{}')", fork["id"])
    assert page.evaluate(kept_of_fork, fork["id"]) == 3
    sandbox = cards.filter(has=page.get_by_text("Sandbox", exact=True))
    expect(sandbox).to_contain_text(f"From position {fork['parent']['position']}")
    sandbox.get_by_role("button", name="Rename").click()
    page.keyboard.type("Hold the Han\n")
    expect(sandbox.locator("h3")).to_have_text("Hold the Han")
    bearer = {"Authorization": f"Bearer {copy['token']}"}
    for card, left in ((sandbox, 2), (cards.filter(has=page.get_by_text("Copy", exact=True)), 1)):
        card.get_by_role("button", name="Delete").click()
        expect(page.get_by_role("dialog")).to_contain_text("notes and pictures go for good")
        if left == 1:  # Another tab deletes the copy first.
            assert page.request.delete(f"/api/v1/games/{copy['id']}", headers=bearer).ok
        page.get_by_role("button", name="Delete for good").click()
        expect(cards).to_have_count(left)
    expect_refusal(console, 404)
    assert [page.request.get(f"/api/v1/games/{made['id']}").status for made in (fork, copy)] == [404, 404]
    assert page.evaluate(kept_of_fork, fork["id"]) == 0
    assert {request.failure for request in maps} == {"net::ERR_ABORTED"}
    page.reload()
    expect(page.locator("#held h3")).to_have_text(["Ladder"])


def test_a_dropped_record_opens_and_an_illegal_one_opens_where_it_stopped(page):
    page.goto("/")
    lines = RECORD.split("\n")
    line = next(number for number, text in enumerate(lines, 1) if re.search(r"^\s*(\w+:?\s+)?attack \d+ \d+", text))
    lines[line - 1] = re.sub(r"attack (\d+) \d+", r"attack \1 96", lines[line - 1])
    page.evaluate(DROP, "\n".join(lines))
    expect(page.locator("#stopped")).to_contain_text(re.compile(rf"Line {line}:.*Rule 8.*both allow"), timeout=PATIENCE)
    expect(page.locator("#phase")).to_have_text("SU combat")
    page.goto("/")
    page.evaluate(DROP, RECORD)
    expect(page.locator("#title")).to_contain_text("The rulebook's example", timeout=PATIENCE)


@pytest.fixture
def guarded(own_server, monkeypatch):
    monkeypatch.setenv("STAFFRIDE_CREATE_KEY", "open sesame")
    with own_server() as server:
        yield server


def test_the_operators_key_is_asked_for_when_the_server_wants_one(page, console, guarded):
    page.goto(guarded.url)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#create-message")).to_contain_text("operator’s key", timeout=PATIENCE)
    expect_refusal(console, 403)
    page.get_by_label("The operator’s key").fill("open sesame")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#links input")).to_have_count(3, timeout=PATIENCE)
