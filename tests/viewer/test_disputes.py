"""A dispute in the browser, with two seats and an umpire."""

import subprocess

from playwright.sync_api import expect

from replay.exports import export
from replay.log.archive_file import read_archive
from tests.business.test_manual import ROOT
from tests.conftest import STAFFRIDE
from tests.viewer.seated import PATIENCE, LiveGame, caught_up, press, type_order
from workers.sources import read_source


def act(page, name):
    with page.expect_response("**/commands") as answer:
        page.locator("#disputes").get_by_role("button", name=name, exact=True).click()
    assert answer.value.ok
    caught_up(page, answer.value.json()["position"])


def heed(page, words):
    expect(page.locator("#awaiting")).to_contain_text(words, timeout=PATIENCE)
    page.get_by_role("button", name="Open Disputes").click()


def play_to_a_roll(game):
    """Gives the seat that attacked, the position before its order, and that of the roll."""
    while True:
        offer = next(offer for seat in ("NO", "SU") if (offer := game.ask("/orders", seat))["orders"])
        attacks = [order for order in offer["orders"] if order.startswith("attack")]
        order = next(iter(attacks), "end" if "end" in offer["orders"] else offer["orders"][0])
        sent = game.ask("/commands", offer["seat"], method="POST", data={"order": order, "expected": offer["position"]})
        if attacks and (rolls := [event["position"] for event in sent["events"] if event["type"] == "rolled"]):
            return offer["seat"], offer["position"], rolls[0]


def test_a_dispute_goes_from_challenge_to_rewind_and_the_archive_shows_it(page, browser, console, tmp_path):
    game = LiveGame(page, umpire=True)
    with browser.new_page() as second, browser.new_page() as umpire:
        pages = {"NO": page, "SU": second, "umpire": umpire}
        for holder, tab in pages.items():
            tab.on("pageerror", lambda error: console.append(error.stack))
            game.join(tab, holder, f"{holder} player")
        seat, before, roll = play_to_a_roll(game)
        attacker, defender = pages.pop(seat), next(iter(pages.values()))

        defender.goto(f"{defender.url.partition('?')[0]}?at={roll}")
        defender.get_by_role("button", name="Dispute this", exact=True).click()
        defender.get_by_label("What is wrong").fill("<b>out of supply</b>")
        defender.get_by_label("Pause the game").check()
        act(defender, "Open the dispute")

        attacker.reload()
        heed(attacker, "Dispute 1 awaits your answer")
        attacker.keyboard.press("End")
        expect(attacker.locator("#play h3")).to_have_text("Paused by dispute 1")
        attacker.get_by_label("Your answer").fill("the road was open")
        act(attacker, "Answer")
        expect(attacker.locator("#awaiting")).to_be_hidden()

        umpire.reload()
        heed(umpire, "Dispute 1 awaits your verdict")
        umpire.keyboard.press("End")
        dispute = umpire.locator("#dispute-1")
        expect(dispute).to_contain_text("<b>out of supply</b>")
        dispute.get_by_text("Rule on it").click()
        dispute.get_by_label("Remedy").select_option("rewind before")
        dispute.get_by_label("Reason").fill("the road was cut")
        act(umpire, "Give the verdict")
        expect(dispute).to_contain_text(f"closed: rewind {before}")

        attacker.reload()
        caught_up(attacker, game.ask("")["position"])
        attacker.keyboard.press("End")
        expect(attacker.locator("#play")).to_have_attribute("data-state", "acting")

    assert game.ask("")["pieces"] == game.ask(f"?at={before}")["pieces"]
    raw = game.request.get(f"{game.url}/export", headers={"Authorization": f"Bearer {game.tokens['spectator']}"}).body()
    log = read_archive(raw).entries
    assert [(entry.type, entry.author) for entry in log[-2:]] == [("answered", seat), ("rewound", "umpire")]
    assert (log[roll - 1].type, log[-3].type, log[-3].data["at"]) == ("rolled", "challenged", roll)
    for command in ("verify", "audit"):
        told = subprocess.run([STAFFRIDE, command, "-"], input=raw, capture_output=True, check=True).stdout.decode()
    assert f"- {roll}: dice {log[roll - 1].order}" in told
    assert "VERDICT  The umpire rules on dispute 1" in told


def test_a_seat_undoes_calls_an_umpire_and_resigns(page):
    game = LiveGame(page, dice="declared")
    game.sit(page, "NO")
    expect(page.locator("#undo")).to_be_hidden()
    offer = game.ask("/orders", "NO")
    type_order(page, offer["orders"][0])
    press(page, "Undo")
    expect(page.locator("#caption")).to_contain_text("NO takes back an order")
    assert game.ask("/orders", "NO")["orders"] == offer["orders"]

    game.ask("/commands", "SU", method="POST", data={"order": "propose umpire", "expected": game.ask("")["position"]})
    heed(page, "proposal 1 awaits your answer")
    page.get_by_role("button", name="Agree…").click()
    act(page, "Yes: agree")
    page.get_by_role("button", name="Draw the umpire’s invitation").click()
    game.tokens["umpire"] = page.get_by_label("The umpire’s invitation").input_value().partition("#token=")[2]
    caught_up(page, game.ask("/seat", "umpire")["position"])

    page.get_by_role("button", name="Resign…").click()
    assert game.ask("")["result"] is None
    act(page, "Yes: resign")
    assert game.ask("")["result"]["winner"] == "SU"


def test_the_offline_file_shows_the_history_and_folds_the_dropped_line(page, tmp_path):
    archive = read_source((ROOT / "examples/dispute.txt").read_bytes()).whole()
    (tmp_path / "game.html").write_bytes(export(archive, "replay").content)
    page.goto(f"{(tmp_path / 'game.html').as_uri()}?at=2")
    combat = page.locator('#log [data-at="5"]')
    expect(page.locator('#log [data-at="10"]')).to_be_visible()
    expect(combat).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#position")).to_contain_text("7 /")
    page.get_by_label("Show what was taken back").check()
    combat.click()
    expect(page.locator("#dropped")).to_be_visible()
    page.get_by_role("tab", name="Disputes").click()
    expect(page.locator("#dispute-1")).to_contain_text("closed: rewind 2")
    expect(page.locator("#disputes button")).to_have_count(0)
