"""Playing in Chromium. Scenario 1 opens with the North's attacks; each test makes a game of its own."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from config.games import bundled_files
from replay.log.redis.store import RedisStore
from tests.browser.support.clicks import click_area
from tests.browser.support.seated import PATIENCE, LiveGame, caught_up, click_order, confirming, press, type_order
from tests.workers.queue.club import Club

MARKUP = "<img src=x onerror=alert(1)> & <b>Kim</b>"
ATTACK = "attack 54 59"


def forgive(console, *statuses):
    """Chromium logs every answer that is no success."""
    console[:] = [line for line in console if not any(str(status) in line for status in statuses)]


def says(page, text):
    expect(page.locator("#play-message")).to_contain_text(text, timeout=PATIENCE)


def wait_for_order(page, before):
    expect(page.locator("#play")).not_to_have_attribute("data-position", str(before), timeout=PATIENCE)


def choose(offer, done):
    """One move and one attack a phase, and then the end of it as soon as the rules allow."""
    by_verb = {}
    for choice in offer["choices"]:
        by_verb.setdefault(choice["order"].split()[0], choice)
    wanted = [verb for verb in ("move", "attack") if verb not in done] + ["end", *by_verb]
    return next((verb, by_verb[verb]) for verb in wanted if verb in by_verb)


@pytest.mark.slow
def test_two_seats_play_a_whole_turn_by_clicking_and_one_reloads_on_the_way(page, browser, console):
    game, pages = LiveGame(page, scenario=1), {"NO": page, "SU": browser.new_page()}
    pages["SU"].on("console", lambda message: message.type == "error" and console.append(message.text))
    pages["SU"].on("pageerror", lambda error: console.append(error.stack))
    for seat, own in pages.items():
        game.join(own, seat, f"General {seat}")
    done, clicked, reloaded = {}, set(), False
    while (state := game.ask(""))["turn"] in ("T0", "J1"):
        seat = state["waiting"]
        own, offer = pages[seat], game.ask("/orders", seat)
        if (seat, state["phase"].lower().endswith("combat"), reloaded) == ("SU", True, False):
            own.reload()
            reloaded = True
        # As on coming back to a tab, which asks at once for what is new.
        own.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        caught_up(own, offer["position"])
        if own.get_by_role("button", name="Go to the latest position").is_visible():
            press(own, "Go to the latest position")
        expect(own.locator("#head code")).to_have_text(offer["head"])
        verb, choice = choose(offer, phase := done.setdefault((state["turn"], seat, state["phase"]), set()))
        click_order(own, choice, state)
        wait_for_order(own, offer["position"])
        assert game.ask(f"/events?after={offer['position']}&limit=1")["events"][0]["order"] == choice["order"]
        phase.add(verb)
        clicked.add((seat, verb))
    pages["SU"].close()
    assert reloaded
    assert clicked >= {("NO", "attack"), ("NO", "move"), ("NO", "end"), ("SU", "move"), ("SU", "end")}
    assert state["players"] == {"NO": "General NO", "SU": "General SU"}


@pytest.mark.smoke
def test_joining_shows_what_is_unusual_and_swaps_the_invitation(page):
    reading = page.request.get("/api/v1/catalogue").json()["games"][0]["readings"][0]
    other, meaning = list(reading["choices"].items())[1]
    crt = bundled_files("coree1950")["crt.csv"].decode().replace("DE", "RE", 1)
    game = LiveGame(page, readings={reading["id"]: other}, data={"crt.csv": crt})
    invitation = game.tokens["NO"]
    page.goto(game.links["NO"])
    expect(page.locator("#join")).to_contain_text("RE, instead of the reconstructed DE", timeout=PATIENCE)
    expect(page.locator("#join")).to_contain_text(meaning)
    game.join(page, "NO", MARKUP)
    expect(page.locator("#play h3")).to_contain_text("Your turn", timeout=PATIENCE)
    expect(page.locator("#table")).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0
    assert game.ask("/seat", "NO")["invited"] is False
    page.evaluate("localStorage.clear()")  # An open page keeps its seat.
    with page.expect_request("**/news") as check:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert check.value.headers.get("authorization") == f"Bearer {game.tokens['NO']}"
    game.tokens["NO"] = invitation
    assert game.ask("/seat", "NO")["code"] == "bad-token"


@pytest.mark.smoke
def test_the_odds_come_before_an_attack_and_a_double_click_gives_it_once(page):
    game = LiveGame(page)
    game.sit(page, "NO")
    offer, odds = game.ask("/orders", "NO"), game.ask(f"/odds?order={ATTACK}")["odds"]
    click_area(page, "59")
    card = page.locator("#play .odds").filter(has_text=odds["text"]).first
    expect(card.locator(".chances b")).to_have_text(list(odds["chances"]), timeout=PATIENCE)
    assert card.locator(".shifts .rule-number").all_inner_texts() == [shift["rule"] for shift in odds["modifiers"]]
    assert game.orders_given() == []

    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json["order"]))
    card.get_by_role("button", name="Commit").dblclick()
    wait_for_order(page, offer["position"])
    assert sent == [ATTACK]


def test_a_refusal_shows_its_rule_and_a_stale_order_is_not_given(page, console):
    game = LiveGame(page)
    game.sit(page, "NO")
    type_order(page, "move NK-3 57")
    says(page, f"Rule 4: {game.ask('/terms')['rules']['4']}")
    expect(page.get_by_label("Order", exact=True)).to_have_value("move NK-3 57")

    def overtake(route):
        overrun = {"order": "attack 52 58", "expected": game.ask("")["position"]}
        game.ask("/commands", "NO", method="POST", data=overrun)
        route.continue_()

    page.route("**/commands", overtake, times=1)
    type_order(page, ATTACK)
    says(page, "The game had moved on")
    caught_up(page, game.ask("/orders")["position"])
    assert game.orders_given() == ["attack 52 58"]
    forgive(console, 422, 409)


def test_an_order_whose_answer_is_lost_is_sent_again_with_its_key(page, console):
    game = LiveGame(page)
    game.sit(page, "NO")
    keys = []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        answer = route.fetch()
        route.abort() if len(keys) == 1 else route.fulfill(response=answer)

    page.route("**/commands", lose_the_first_answer)
    with page.expect_response("**/commands") as answered:
        type_order(page, ATTACK)
    assert answered.value.status == 200
    assert keys == [keys[0]] * 2
    assert game.orders_given().count(ATTACK) == 1
    forgive(console, "ERR_FAILED")


def test_a_phone_plays_declared_dice_by_keyboard_and_only_at_the_latest_position(page):
    def tab_to(name):
        for _ in range(80):
            page.keyboard.press("Tab")
            if name in page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText"):
                return page.keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {name}")

    page.set_viewport_size({"width": 390, "height": 844})
    game = LiveGame(page, dice="declared")
    game.sit(page, "NO")
    page.keyboard.press("Home")
    expect(page.locator("#choices button")).to_have_text(["Go to the latest position"])
    page.locator("#play h3").focus()
    tab_to("Go to the latest position")
    tab_to("59")
    expect(page.locator("#play .odds").first).to_be_visible(timeout=PATIENCE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    card, board = (page.locator(part).first.bounding_box() for part in ("#play .odds", "#map"))
    assert card["y"] >= board["y"] + board["height"]
    tab_to("Commit")
    expect(page.locator("#question")).to_contain_text("Declare the throw", timeout=PATIENCE)
    with page.expect_response("**/commands"):
        tab_to("4")
    assert "roll 4" in game.orders_given()


def test_a_spectator_has_no_controls_and_a_prompt_becomes_a_form(page):
    game = LiveGame(page)
    with page.expect_response("**/seat"):
        page.goto(game.links["spectator"])
    expect(page.locator("#play")).to_be_hidden()

    # Corée has no prompt, so the server's offer is given one.
    parameters = [
        {"name": "from", "label": "From zone", "kind": "number", "least": 1, "most": 96},
        {"name": "to", "label": "To zone", "kind": "choice", "choices": ["57", "59"]},
    ]
    prompts = [{"form": "attack {from} {to}", "label": "Open fire", "parameters": parameters}]
    page.route("**/orders", lambda route: route.fulfill(json=route.fetch().json() | {"prompts": prompts}))
    game.sit(page, "NO")
    page.get_by_label("From zone").fill("54")
    page.get_by_label("To zone").select_option("59")
    with page.expect_response("**/commands"), confirming(page):
        press(page, "Open fire")
    assert game.orders_given()[0] == ATTACK
    page.unroute_all(behavior="ignoreErrors")


def test_with_no_worker_the_page_says_so_and_carries_on_when_one_comes(page, redis_url, tmp_path):
    with Club(RedisStore(redis_url), redis_url, tmp_path) as club:
        game, server = club.new_game(), make_server("127.0.0.1", 0, club.app, threaded=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{server.port}/games/{game.id}?at=99999#token={game.tokens[game.seat]}")
            caught_up(page, game.position)
            type_order(page, game.order)
            says(page, "No worker is running")
            assert club.store.head(game.id).position == game.position
            club.start_worker()
            wait_for_order(page, game.position)
            expect(page.locator("#play-message")).to_be_empty(timeout=PATIENCE)
            assert club.runs() == 1
        finally:
            page.goto("/")
            server.shutdown()
