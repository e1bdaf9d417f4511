"""The page's controls for orders that a first turn never needs."""

from tests.browser.play.test_disputes import act
from tests.browser.support.seated import LiveGame, caught_up, click_order

AT_SEA = """Game: coree1950
[position]
turn S2
phase SU tactical
control NO 56
afloat: US-1Mar, US-HQ-X
77: NK-1
[play]
"""


def give_by_clicking(page, game, order):
    offer = game.ask("/orders", "SU")
    with page.expect_response("**/commands") as answer:
        click_order(page, next(one for one in offer["choices"] if one["order"] == order), game.ask(""))
    caught_up(page, answer.value.json()["position"])


def test_a_landing_is_made_by_clicking(page):
    game = LiveGame.resumed(page, AT_SEA, dice="declared")
    game.sit(page, "SU")
    for order in ("land 56 US-1Mar US-HQ-X", "end", "assault 56 US-1Mar", "roll 6"):
        give_by_clicking(page, game, order)
    assert game.ask("")["pieces"]["US-1Mar"] == {"at": "56", "marks": ["fatigued"]}


def test_scenario_2s_free_pieces_are_placed_by_clicking(page):
    game = LiveGame(page, scenario=2, bots={"NO": "general"})
    game.sit(page, "SU")
    give_by_clicking(page, game, "place US-HQ-I 86")
    assert game.ask("")["pieces"]["US-HQ-I"]["at"] == "86"


def test_each_remedy_can_be_proposed_from_its_form(page):
    game = LiveGame.resumed(page, AT_SEA)
    game.sit(page, "SU")
    page.get_by_role("tab", name="Disputes").click()
    jobs = page.locator("#disputes")

    def two_points():
        jobs.get_by_label("What to correct").select_option(label="Victory points")
        jobs.locator("[name='value:seat']").select_option("SU")
        jobs.locator("input[name^=value]").fill("2")

    details = {
        "correct": two_points,
        "adopt": lambda: jobs.locator("[name=detail]").select_option("line-cut=control"),
        "allow": lambda: jobs.get_by_label("Order to allow").fill("land 51 US-1Mar"),
    }
    for number, (remedy, fill_in) in enumerate(details.items(), 1):
        jobs.get_by_text("Propose, with no dispute").click()
        jobs.get_by_label("Remedy").select_option(remedy)
        fill_in()
        jobs.get_by_label("Reason").fill("as we agreed")
        act(page, "Propose it")
        agreement = {"order": f"agree {number}", "expected": game.ask("")["position"]}
        caught_up(page, game.ask("/commands", "NO", method="POST", data=agreement)["position"])
    types = [event["type"] for event in game.ask("/events")["events"]]
    assert {"corrected", "reading-adopted", "allowed", "stood-offshore"} <= set(types)
