"""A live game made through the API, and a player at its page."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.support.clicks import click_area, click_piece
from tests.support.browser import PATIENCE


class LiveGame:
    def __init__(self, page, server="", made=None, **options):
        self.request = page.context.request
        made = made or self.request.post(f"{server}/api/v1/games", data={"game": "coree1950", **options}).json()
        self.url, self.links, self.tokens = f"{server}/api/v1/games/{made['id']}", made["links"], made["seats"]
        self.tokens["spectator"] = made["spectator"]

    @classmethod
    def resumed(cls, page, record, **options):
        """A live game that goes on from the end of a typed record."""
        post = page.context.request.post
        imported = post("/api/v1/imports", data=record.encode()).json()
        return cls(page, made=post(f"/api/v1/games/{imported['id']}/resume", data=options).json())

    def ask(self, path, who="spectator", **options):
        headers = {"Authorization": f"Bearer {self.tokens[who]}"}
        return self.request.fetch(self.url + path, headers=headers, **options).json()

    def orders_given(self):
        return [event["order"] for event in self.ask("/events")["events"] if event.get("order")]

    def sit(self, page, seat):
        """Join behind the page's back, and open it at the latest position."""
        if self.ask("/seat", seat)["invited"]:
            self.tokens[seat] = self.ask("/join", seat, method="POST")["token"]
        page.goto(f"{self.links[seat].partition('#')[0]}?at=99999#token={self.tokens[seat]}")
        caught_up(page, self.ask("/orders")["position"])

    def join(self, page, seat, name):
        page.goto(self.links[seat])
        page.get_by_label("Your name").fill(name)
        press(page, "Join")
        link = page.get_by_label("To play on another device").input_value()
        self.tokens[seat] = link.partition("#token=")[2]


def caught_up(page, position):
    page.locator(f"#play[data-position='{position}']").wait_for(state="attached", timeout=PATIENCE)


def press(page, name):
    page.locator("#play").get_by_role("button", name=name, exact=True).click()


def type_order(page, order):
    """Type an order, and confirm it if the page asks."""
    if not page.get_by_label("Order", exact=True).is_visible():
        page.get_by_text("Type an order").click()
    page.get_by_label("Order", exact=True).fill(order)
    with confirming(page):
        page.keyboard.press("Enter")


@contextmanager
def confirming(page):
    """Around what gives an order: go ahead, if the page then warns of its consequences."""
    with page.expect_response("**/consequences?*") as asked:
        yield
    consequences = asked.value.json()
    if consequences["warning"] or (consequences["odds"] or {}).get("risky"):
        page.locator("#play").locator("#warning:visible .primary, .odds .primary").click()


def amend(page, change):
    """Lay ``change(answer)`` over the server's next answer about an order's consequences."""

    def answer(route):
        real = route.fetch().json()
        route.fulfill(json=real | change(real))

    page.route("**/consequences?*", answer, times=1)


def click_order(page, choice, state):
    """Moves and attacks on the map, and all else in the panel."""
    if choice["verb"] == "attack":
        click_area(page, choice["target"])
        press(page, f"Commit: {choice['label']}")
        return
    on_the_map = choice["verb"] == "move"
    if on_the_map:
        click_piece(page, choice["pieces"][0])
        if choice["risky"] or sum(piece["at"] == choice["target"] for piece in state["pieces"].values()) > 1:
            on_the_map = False
    _unfold(page)
    button = page.locator("#play").get_by_role("button", name=choice["label"], exact=True)
    if not button.count():
        press(page, choice["pieces"][0])
        _unfold(page)
    if button.locator("small").count():
        expect(button).not_to_contain_text("Working out")
    if "risky" in button.get_attribute("class") and button.locator("small").count():
        button.click()
        return
    with confirming(page):
        click_area(page, choice["target"]) if on_the_map else button.click()


def _unfold(page):
    while (closed := page.locator("#choices details:not([open]) summary:visible")).count():
        closed.first.click()
