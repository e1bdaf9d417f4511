"""The set-up page, from the home page to a game's links."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.table.setting_up import MAP, PATIENT, centre, choose, fill_in_hex_game, start


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def pinned(page, link):
    """What the first event pins, in the game that a link opens."""
    address, _, token = link.partition("#token=")
    path = address.replace("/games", "/api/v1/games") + "/events?limit=1"
    return page.request.get(path, headers={"Authorization": f"Bearer {token}"}).json()["events"][0]["data"]


def test_a_hex_game_is_set_up_from_a_photograph_through_mistakes_and_a_reload(page, console, tmp_path):
    fill_in_hex_game(page, tmp_path)
    maps, counters = (page.get_by_role("region", name=name, exact=True) for name in ("Maps", "Counters"))

    choose(page, "Add a map…", file("notes.png", b"Not a picture"))
    expect(maps.get_by_role("alert")).to_contain_text("notes.png", **PATIENT)
    choose(page, "Add from a CSV file…", file("more.csv", b"name,side\nFort,Red\nSpy,Green\n"))
    expect(counters.get_by_role("alert")).to_contain_text(re.compile("more.csv, row 3.*Green"), **PATIENT)
    for name in ("Tank.png", "Tank-back.png"):
        Image.new("RGB", (40, 40), "olive").save(tmp_path / name)
    choose(page, "Add from pictures…", tmp_path / "Tank-back.png", tmp_path / "Tank.png")
    expect(page.get_by_label("Change Tank").locator("img")).to_have_count(2, **PATIENT)
    page.get_by_label("Number of hex 2").fill("0101")
    expect(page.locator(".map").get_by_role("alert")).to_contain_text("0101", **PATIENT)

    page.reload()
    expect(page.locator(".counters b")).to_have_text(["Tank", "Guard", "2 Arm", "1 Inf"])
    expect(page.get_by_label("Cards, one on each line")).to_have_value("Ambush\nTruce\nStorm")
    page.get_by_label("Number of hex 2").fill("0806", **PATIENT)
    # The preview puts a hex that was never clicked where the map has it.
    number = page.locator(".numbers text", has_text="0503")
    number.wait_for(**PATIENT)
    width = float(page.locator(".paper svg").get_attribute("viewBox").split()[2])
    assert float(number.get_attribute("x")) / width == pytest.approx(centre("0503")[0] / MAP[0], abs=0.01)
    first = page.get_by_label("Pin of hex 1")
    left = first.bounding_box()["x"]
    first.press("Shift+ArrowRight")
    assert first.bounding_box()["x"] == pytest.approx(left + 20, abs=0.5)
    first.press("Shift+ArrowLeft")

    # The counters of a side that is renamed stay with it.
    page.get_by_role("textbox", name="Second side").fill("Red Army")
    links = start(page)
    assert set(links) == {"Blue", "Red Army", "Spectators"}
    created = pinned(page, links["Spectators"])
    kit = created["data"]
    assert [created["title"], kit["tracks"], kit["boxes"]] == ["Valley Crossing", {"VP": 0}, ["Reserve"]]
    assert {one["name"]: (one.get("side", ""), one.get("at", "")) for one in kit["counters"]} == {
        "1 Inf": ("Blue", "0202"),
        "2 Arm": ("Blue", "0203"),
        "Guard": ("Red Army", "0705"),
        "Tank": ("", ""),
    }
    assert {pile["name"]: len(pile["contents"]) for pile in kit["piles"]} == {"Weather": 2, "Events": 3}

    page.goto(links["Spectators"])
    page.get_by_role("button", name="Use this set-up again").click(**PATIENT)
    again = start(page)
    assert again["Blue"] != links["Blue"]
    assert pinned(page, again["Spectators"])["data"] == kit
    assert all("422" in line for line in console)
    console.clear()
