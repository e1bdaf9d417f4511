"""The Why? tab."""

import pytest
from playwright.sync_api import expect

from tests.replay.dossier.cut_off import ATTACK, COMBAT, CUT, record


@pytest.mark.smoke
def test_why_opens_a_dossier_with_a_link_a_download_and_a_what_if(page):
    game_id = page.request.post("/api/v1/imports", data=record()).json()["id"]
    page.goto(f"/games/{game_id}?at={COMBAT}")
    page.locator("#event .why").click()
    page.wait_for_url(f"**dossier={COMBAT}*")
    page.reload()
    tab = page.locator("#dossier")
    expect(tab).to_contain_text("NK-27 was out of supply")
    with page.expect_download() as download:
        tab.get_by_role("button", name="Download").click()
    assert b"NK-27 was out of supply" in download.value.path().read_bytes()
    tab.get_by_label("Another reading").select_option('{"reduced-armour":"loses"}')
    tab.get_by_role("button", name="Judge it").click()
    expect(tab.get_by_role("button", name=f"Fork at #{ATTACK - 1}")).to_be_visible()
    tab.get_by_role("link", name=f"#{CUT}").first.click()
    expect(page.locator("#caption")).to_contain_text("US-7 moves")
