"""A game at the open table, from a photograph of its map to a bundle that verifies."""

import re
import subprocess

from playwright.sync_api import expect

from tests.browser.support.seated import caught_up
from tests.browser.table.setting_up import MAP, centre, set_up_hex_game
from tests.browser.table.test_surfaces import ON_SCREEN
from tests.conftest import STAFFRIDE
from tests.support.browser import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
CARDS = ("Ambush", "Truce", "Storm")


class Player:
    def __init__(self, page, link):
        self.page = page
        page.goto(link)
        self.press("Join")
        self.token = page.get_by_label("To play on another device").input_value().partition("#token=")[2]
        self.api = link.partition("#")[0].replace("/games/", "/api/v1/games/")
        self.press("I have kept it")
        page.get_by_role("button", name="Whole map").click()
        self.scale = self.ask("/replay").json()["frames"][1]["change"]["surfaces"][0]["width"] / MAP[0]

    def ask(self, path):
        return self.page.request.get(self.api + path, headers={"Authorization": f"Bearer {self.token}"})

    def places(self):
        return {name: piece["at"] for name, piece in self.ask("").json()["pieces"].items()}

    def at(self, hex, off=0):
        """Where a hex is on the screen, or a point so many pixels from its middle."""
        return self.page.evaluate(ON_SCREEN, [self.scale * (length + off) for length in centre(hex)])

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tool(self, name):
        self.page.locator("#dock").get_by_role("tab", name=name).click()

    def enter(self, label, text):
        self.page.get_by_label(label, exact=True).and_(self.page.locator("input")).fill(text)
        self.page.keyboard.press("Enter")

    def carry(self, origin, target):
        self.page.mouse.move(*self.at(origin))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(target, off=20), steps=2)

    def swipe(self, origin, target):
        self.catch_up()
        self.page.evaluate("scrollTo(0, 0)")
        touch = self.page.context.new_cdp_session(self.page)
        for kind, points in [("Start", [self.at(origin)]), ("Move", [self.at(target, off=20)]), ("End", [])]:
            fingers = [{"x": x, "y": y} for x, y in points]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    def sees(self, words, within="#event"):
        expect(self.page.locator(within)).to_contain_text(re.compile(words), timeout=PATIENCE)

    def catch_up(self):
        caught_up(self.page, self.ask("").json()["position"])


def test_two_players_set_up_a_hex_game_play_a_turn_and_verify_its_bundle(page, chromium, console, tmp_path):
    links = set_up_hex_game(page, tmp_path)
    with chromium.new_context(**PHONE) as phone:
        phone.set_default_timeout(PATIENCE)
        phone.on("weberror", lambda error: console.append(error.error.stack))
        blue, red = Player(page, links["Blue"]), Player(phone.new_page(), links["Red"])
        blue.catch_up()
        move_and_get_in_each_others_way(blue, red, console)
        roll_and_dispute(blue, red)
        card = hold_a_card_and_hand_over(blue, red)

        blue.tool("Result")
        page.get_by_label("The result").select_option(label="Blue wins")
        blue.press("Offer it")
        red.press("Agree, and end the game…")
        red.press("Yes, do it")
        blue.sees("The game is over", "#play h3")
        page.get_by_role("tab", name="Report").click()
        with page.expect_download():
            blue.press("Typed record")
        bundle = tmp_path / "game.zip"
        bundle.write_bytes(red.ask("/export?format=bundle").body())
        assert card in red.ask("/events").text()

    for command in ("verify", "audit"):
        told = subprocess.run([STAFFRIDE, command, bundle], capture_output=True, text=True, check=True).stdout
    assert "The river was forgotten" in told


def move_and_get_in_each_others_way(blue, red, console):
    mouse, keyboard = blue.page.mouse, blue.page.keyboard
    blue.carry("0202", "0303")
    red.swipe("0705", "0604")
    blue.sees("Guard.*0604")
    mouse.up()
    blue.sees("1 Inf.*0303")

    blue.carry("0203", "0101")
    red.swipe("0203", "0204")
    blue.sees("2 Arm.*0204")
    mouse.up()
    blue.sees("2 Arm", "#play-message")
    assert "409" in console.pop()
    assert blue.places() == {"1 Inf": "0303", "2 Arm": "0204", "Guard": "0604"}

    mouse.click(*blue.at("0303"))
    keyboard.down("Shift")
    mouse.click(*blue.at("0204"))
    keyboard.up("Shift")
    for key in ("m", "ArrowRight", "ArrowRight", "Enter"):
        keyboard.press(key)
    blue.sees("moves 1 Inf and 2 Arm")
    assert blue.places() == {"1 Inf": "0503", "2 Arm": "0404", "Guard": "0604"}
    blue.catch_up()
    blue.press("Undo")
    blue.sees("takes back")
    assert blue.places() == {"1 Inf": "0303", "2 Arm": "0204", "Guard": "0604"}

    mouse.click(*blue.at("0604"))
    for key in "fet":
        keyboard.press(key)
    blue.enter("Mark", 'hit, "badly"')
    blue.sees("badly")
    blue.press("Remove")
    blue.press("Restore")
    blue.sees("restores")
    guard = blue.ask("").json()["pieces"]["Guard"]
    assert (guard["at"], guard["marks"]) == ("0604", ['hit, "badly"'])

    blue.enter("Find or add a piece", "Bridge")
    mouse.click(*blue.at("0505", off=15))
    blue.sees("Bridge.*0505")


def roll_and_dispute(blue, red):
    blue.tool("Dice")
    blue.page.get_by_role("textbox", name="Dice").fill("2d6")
    blue.enter("Purpose", "the attack on 0604")
    red.sees(r"Blue rolls 2d6 for the attack on 0604: \d \+ \d")
    red.page.get_by_role("tab", name="Disputes").click()
    red.page.get_by_text("Dispute this position").click()
    red.enter("What is wrong", "The river was forgotten")
    blue.sees("Dispute 1 awaits your answer", "#awaiting")
    blue.press("Open Disputes")
    blue.enter("Your answer", "There is a bridge")
    red.sees("There is a bridge", "#disputes")


def hold_a_card_and_hand_over(blue, red):
    blue.tool("Tracks")
    blue.press("VP +1")
    blue.tool("Cards")
    hand, room = blue.page.get_by_role("group", name="Your hand").get_by_role("button"), blue.at("0303")
    blue.press("Draw to hand: Events")
    blue.sees("Draw from Events.*Undo cannot take back a draw", "#warning")
    assert blue.at("0303") == room
    blue.press("Yes, do it")
    card = hand.get_attribute("value")
    hand.click()
    blue.page.keyboard.press("p")
    blue.sees(f"Show {card}.*The other side will see it", "#warning")
    blue.press("Not yet")
    blue.press("Your turn")
    red.sees(r"Red \(you\) to move", "#play h3")
    red.tool("Cards")
    red.sees("Blue holds 1 card", "#dock")
    assert card in CARDS
    assert card not in red.page.content() + red.ask("/replay").text() + red.ask("/orders").text()
    assert red.ask("").json()["tracks"] == {"VP": 1}

    red.press("Draw to hand: Events")
    red.page.get_by_label("Stop asking about cards").check()
    red.press("Yes, do it")
    red.page.get_by_role("group", name="Your hand").get_by_role("button").click()
    red.press("Discard")
    blue.sees("Red discards")
    return card
