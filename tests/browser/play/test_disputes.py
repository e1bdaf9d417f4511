"""A dispute in the browser, with two seats and an umpire."""

import subprocess

from playwright.sync_api import expect

from replay.export.formats import export
from replay.log.archive_file import read_archive
from tests.browser.support.seated import PATIENCE, LiveGame, caught_up, press, type_order
from tests.conftest import STAFFRIDE
from tests.support.paths import ROOT
from workers.importers.detect import read_source


def act(page, name):
    with page.expect_response("**/commands") as answer:
        page.locator("#disputes").get_by_role("button", name=name, exact=True).click()
    assert answer.value.ok
    caught_up(page, answer.value.json()["position"])


def heed(page, words):
    expect(page.locator("#awaiting")).to_contain_text(words, timeout=PATIENCE)
    page.get_by_role("button", name="Open Disputes").click()


def dispute_what_is_shown(page):
    """By the button of the event's own card, which is the last, or by the headline's if it has no card."""
    expect(page.locator("#event .objection").first).to_be_visible()
    headline = page.locator("#dispute-this")
    (headline if headline.count() else page.locator("#event .card .objection").last).click()


def elsewhere(game, seat, *orders):
    """Orders given behind the pages' backs. Gives the position after them."""
    position = game.ask("/orders")["position"]
    for order in orders:
        answer = game.ask("/commands", seat, method="POST", data={"order": order, "expected": position})
        assert "events" in answer, answer
        position = answer["position"]
    return position


def confirm_rewind(page, name, confirmation):
    page.locator("#disputes").get_by_role("button", name=name, exact=True).click()
    act(page, confirmation)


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
        heed(umpire, "your check word")
        word = umpire.locator("#check-word b").inner_text()
        for tab in (second, page):
            heed(tab, "awaits your acceptance")
            assert word not in tab.content()
            caught_up(tab, game.ask("")["position"])
            tab.get_by_label("Check word").fill(word)
            act(tab, "Accept the umpire")
        seat, before, roll = play_to_a_roll(game)
        attacker, defender = pages.pop(seat), next(iter(pages.values()))

        defender.goto(f"{defender.url.partition('?')[0]}?at={roll}")
        dispute_what_is_shown(defender)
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
        confirm_rewind(umpire, "Give the verdict", "Yes: give the verdict")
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
    invitation = page.get_by_label("The umpire’s invitation")
    page.get_by_role("button", name="Draw the umpire’s invitation").click()
    lost = invitation.input_value()
    page.reload()
    page.click("#tab-disputes")
    page.get_by_role("button", name="Draw the umpire’s invitation").click()
    assert invitation.input_value() != lost
    game.tokens["umpire"] = invitation.input_value().partition("#token=")[2]
    caught_up(page, game.ask("/seat", "umpire")["position"])

    page.get_by_role("button", name="Resign…").click()
    assert game.ask("")["result"] is None
    act(page, "Yes: resign")
    assert game.ask("")["result"]["winner"] == "SU"


def test_a_dispute_stays_on_its_event_and_its_words_stay_while_the_opponent_moves(page):
    game = LiveGame(page, scenario="1")
    game.tokens["NO"] = game.ask("/join", "NO", method="POST")["token"]
    game.sit(page, "SU")
    attacked = elsewhere(game, "NO", "attack 52 58")
    caught_up(page, attacked)
    dispute_what_is_shown(page)
    page.get_by_label("What is wrong").fill("too many")
    advanced = elsewhere(game, "NO", "advance NK-105 NK-4")
    expect(page.get_by_role("button", name=f"Dispute position {advanced} instead")).to_be_visible()
    caught_up(page, advanced)
    page.keyboard.type(" units")
    act(page, "Open the dispute")
    expect(page.locator("#dispute-1 .subject")).to_contain_text(f"Position {attacked}.")
    expect(page.locator("#dispute-1")).to_contain_text("too many units")

    page.get_by_label("Your answer").fill("and no")
    caught_up(page, elsewhere(game, "NO", "answer 1 because they fit"))
    page.keyboard.type(" road")
    expect(page.get_by_label("Your answer")).to_have_value("and no road")
    elsewhere(game, "NO", "propose stand for 1")
    elsewhere(game, "SU", "agree 1")
    expect(page.locator("#dispute-1")).to_contain_text("closed before you sent: “and no road”")


def test_a_rewind_shows_what_it_drops_to_both_seats_and_lapses_if_play_goes_on(page, console):
    game = LiveGame(page, scenario="1", dice="declared")
    game.tokens["NO"] = game.ask("/join", "NO", method="POST")["token"]
    game.sit(page, "SU")
    start = game.ask("")["position"]
    attacked = elsewhere(game, "NO", "attack 52 58")
    elsewhere(game, "NO", f"propose rewind before {attacked}")
    heed(page, "proposal 1 awaits your answer")
    page.get_by_role("button", name="Agree…").click()
    drops = page.get_by_label("Dropped by this rewind").locator("span")
    expect(drops).to_have_text(["NO: attack 52 58"])

    caught_up(page, elsewhere(game, "NO", "advance NK-105 NK-4"))
    expect(page.locator(".proposal h3")).to_have_text("Proposal 1 lapsed")
    expect(page.locator(".proposal button")).to_have_count(0)

    page.get_by_text("Propose, with no dispute").click()
    page.locator("#remedy").get_by_role("spinbutton").fill(str(attacked))
    page.get_by_role("button", name="Propose it").click()
    expect(drops).to_have_text(["NO: attack 52 58", "NO: advance NK-105 NK-4"])
    caught_up(page, elsewhere(game, "NO", game.ask("/orders", "NO")["orders"][0]))
    page.get_by_role("button", name="Yes: propose it").click()
    expect(page.locator("#business-message")).to_contain_text("The game had moved on")
    assert "409" in console.pop()
    confirm_rewind(page, "Propose it", "Yes: propose it")
    expect(page.locator(".open.proposal")).to_contain_text(f"Play goes back to position {start}.")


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
