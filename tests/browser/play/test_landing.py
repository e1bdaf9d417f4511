"""Red Beach One by mouse, from a new game's first screen, with a count of the player's actions."""

from playwright.sync_api import expect

from domain.games.red_beach_one.view.board import board
from tests.browser.play.test_disputes import elsewhere
from tests.browser.support.reading import wait_for_map
from tests.browser.support.seated import LiveGame, amend, caught_up
from tests.support.paths import EXAMPLES

# Where an area's centre is on the screen.
CENTRE = """([x, y]) => {
    const map = document.getElementById("map");
    const box = map.getBoundingClientRect();
    const [[west, east], [, north]] = [map.layout.xaxis.range, map.layout.yaxis.range];
    const scale = box.width / (east - west);
    return [box.left + (x - west) * scale, box.top + (north - y) * scale];
}"""

PASTE = """(input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""

SET_UP = {
    "Starting resistance": 120,
    "Forts on the map": 4,
    "Game turns": 2,
    "Air strikes a turn": 2,
    "Destroyers a turn": 2,
    "Engineer platoons": 3,
    "Strength of a company": 4,
    "Steps of a company": 4,
    "Strength of a battalion HQ": 1,
    "Strength of a regimental HQ": 2,
}
KEYS = {
    "How many dice": "1",
    "Coastal Defense CRT give": "-",
    "Am Trac Loss Table": "0",
    "strength of the fort": "3",
    "multipliers": "2",
    "at 1:1": "-",
    "Fire Value Chart": "1",
    "at 2:1": "2",
}
"""The key to press, by some words of the question. The server rolls, so a cell that comes up twice is asked once."""


class Player:
    """Each click, drag, turn of the wheel and field typed is one action. None but these touch the page."""

    def __init__(self, page):
        self.page, self.actions = page, 0
        self.centres = {area.id: area.centre for area in board(40, 20, ()).areas}

    def button(self, name):
        return self.page.locator("#play, dialog").get_by_role("button", name=name, exact=True)

    def spot(self, area):
        return self.page.evaluate(CENTRE, self.centres[area])

    def sees(self, area):
        (x, y), box = self.spot(area), self.page.locator("#map").bounding_box()
        return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]

    def click(self, name):
        self.actions += 1
        self.button(name).click()

    def type(self, label, value):
        self.actions += 1
        self.page.get_by_label(label, exact=True).fill(str(value))

    def choose(self, label, value):
        self.actions += 1
        self.page.get_by_role("combobox", name=label).select_option(value)

    def dab(self, area):
        self.actions += 1
        self.page.mouse.click(*self.spot(area))

    def zoom(self, area):
        self.actions += 1
        self.page.mouse.move(*self.spot(area))
        self.page.mouse.wheel(0, -300)
        self.page.wait_for_timeout(300)

    def drag(self, start, *areas):
        """From a button of the panel or an area, through these areas."""
        self.actions += 1
        mouse = self.page.mouse
        if start in self.centres:
            mouse.move(*self.spot(start))
        else:
            self.button(start).hover()
        mouse.down()
        for area in areas:
            mouse.move(*self.spot(area))
        mouse.up()

    def order(self, act, *details, last=""):
        """Do something that gives an order, and wait for the next question. Of several orders, ``last`` is awaited."""
        with self.page.expect_response(
            lambda one: one.url.endswith("/commands") and last in one.request.post_data
        ) as sent:
            act(*details)
        assert sent.value.ok, sent.value.text()
        caught_up(self.page, sent.value.json()["position"])

    def give(self, name):
        self.order(self.click, name)

    def answer(self):
        question = self.page.locator("#question")
        while key := next((key for words, key in KEYS.items() if words in question.inner_text()), None):
            self.give(key)


def land_and_fight(player):
    player.click("Join")
    for label, value in SET_UP.items():
        player.type(label, value)
    player.give("Declare these")
    for handle, box in (("2/2", "red-2:amtrac:1"), ("HQ-2", "red-2:amtrac:2"), ("2/8", "red-3:amtrac:1")):
        player.order(player.drag, handle, box)
    player.give("Send the waves in")

    player.zoom("3814")
    player.click("beach")
    player.order(player.drag, *(f"{column}14" for column in range(30, 38)))
    player.click("cover+fort")
    player.order(player.dab, "3215")
    for wave, hex in enumerate(("3214", "3014", "3614", "3714")):
        if wave:
            player.give("Fire on column 2")
        else:
            player.type("The column, as your table heads it", 2)
            player.give("Fire on the wave")
        player.answer()
        player.order(player.drag, "Whole box", hex)
    player.answer()

    player.order(player.drag, "3214", "3215", last="attack")
    player.give("Add air")
    player.give("Resolve the combat")
    player.answer()
    player.type("Foot of the band of 120", 76)
    player.give("Declare it")
    player.answer()
    player.choose("The fort", "destroyed")
    player.type("Resistance lost", 20)
    player.give("Say what the result does")
    player.give("Advance into 3215")


def test_nine_units_land_and_take_a_fort_in_under_sixty_actions(page, console):
    game, player = LiveGame(page, game="red-beach-one"), Player(page)
    page.goto(game.links["US"])
    land_and_fight(player)
    assert player.actions <= 51

    pieces = game.ask("")["pieces"]
    assert {name: piece["at"] for name, piece in pieces.items() if piece["at"].isdigit()} == {
        **{"E/2": "3215", "HQ-2/2": "3215", "F/2": "3114", "G/2": "3014", "HQ-2": "3014"},
        **{"E/8": "3614", "HQ-2/8": "3614", "F/8": "3514", "G/8": "3714", "fort-3215": "3215"},
    }
    assert pieces["fort-3215"]["marks"] == ["destroyed"]

    page.get_by_text("Enter a table").click()
    player.click("CRT…")
    block = "\n".join("\t".join([str(min(row, 6))] * 3) for row in range(1, 11)) + "\n1d\t-\tX"
    page.get_by_label("2, 4:1", exact=True).evaluate(PASTE, block)
    player.click("Declare these")
    expect(page.get_by_label("12, 6:1", exact=True)).to_be_focused()
    player.type("12, 6:1", "2R*")
    amend(page, lambda _: {"warning": ["You cannot take this back."]})
    player.click("Declare these")
    expect(page.locator("dialog #warning")).to_contain_text("You cannot take this back.")
    player.order(player.click, "Yes, do it", last="crt 12 6:1")
    expect(page.get_by_role("dialog")).to_be_hidden()
    player.click("CRT…")
    for label, value in {"2, 4:1": "1", "7, 5:1": "6", "12, 4:1": "1D", "12, 6:1": "2R*", "12, 7:1": ""}.items():
        expect(page.get_by_label(label, exact=True)).to_have_value(value)
    player.click("Close")

    page.route("**/commands", lambda route: route.fulfill(status=409, json={"detail": "Expected 3."}), times=1)
    player.click("beach")
    player.dab("3314")
    expect(page.locator("#play-message")).to_contain_text("The game had moved on, so your order was not given.")
    assert "409" in console.pop()

    # A declared column makes the server describe the grid anew, while a spare one holds what is not yet declared.
    coastal = page.get_by_role("button", name="Coastal Defense CRT…")
    coastal.click()
    for column, heading, result in ((1, "7", "1*"), (2, "8", "*")):
        player.type(f"New column {column}", heading)
        player.type(f"3, New column {column}", result)
    player.click("Close")
    game.tokens["US"] = page.get_by_label("To play on another device").input_value().partition("#token=")[2]
    caught_up(page, elsewhere(game, "US", "given coastal 4 7 is 1"))
    coastal.click()
    for label, value in {"4, 7": "1", "3, 7": "1*", "New column 1": "8", "3, New column 1": "*"}.items():
        expect(page.get_by_label(label, exact=True)).to_have_value(value)


def test_the_examples_replay_ends_on_the_island(page):
    imported = page.request.post("/api/v1/imports", data=(EXAMPLES / "red-beach-one.txt").read_bytes()).json()
    page.goto(f"/games/{imported['id']}?at=1")
    wait_for_map(page)
    page.keyboard.press("End")
    player = Player(page)
    expect(page.locator("#event")).to_contain_text("held out")
    assert player.sees("3615")
    assert not player.sees("red-2:amtrac:1")
