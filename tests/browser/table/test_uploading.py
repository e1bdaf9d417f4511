"""A VASSAL game, from its files on the home page to its next log."""

import re

import pytest
from playwright.sync_api import expect

from examples.vassal import write_example

PATIENT = {"timeout": 60_000}


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    return write_example(tmp_path_factory.mktemp("vassal"), logs=4, steps=1, pieces=10)


def choose(page, button, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(files)


def test_files_are_planned_changed_and_stored_and_their_uploader_adds_the_next_log(page, example):
    first, second = (log.name for log in example.logs[:2])
    page.goto("/")
    expect(page.get_by_label("Reveal")).to_have_accessible_description(re.compile("Everyone who can read this game"))
    choose(page, "Choose files", [*example.logs[:2], example.module])
    logs, players = page.locator(".plan ol b"), page.locator(".plan ul li")
    expect(logs).to_have_text([first, second], **PATIENT)
    page.get_by_label(f"Move {second} earlier").click()
    expect(logs).to_have_text([second, first], **PATIENT)
    page.get_by_label(f"Move {second} later").click()
    expect(logs).to_have_text([first, second], **PATIENT)
    kept, merged = players.locator("b").all_text_contents()[:2]
    page.get_by_label(f"Side of {kept}").fill("Blue")
    page.get_by_label(f"{merged} is the same person as").select_option(kept)
    expect(players.first).to_contain_text(f"also {merged}", **PATIENT)
    expect(page.get_by_label(f"Side of {kept}")).to_have_value("Blue")
    page.locator(".plan").get_by_label("Title").fill("<b>Ours</b>")
    page.get_by_role("button", name="Store the game").click()
    expect(page.locator("#title")).to_have_text("<b>Ours</b>", **PATIENT)

    state = "/api/v1" + re.search(r"/games/\w+", page.url)[0]
    before = page.request.get(state).json()["position"]
    choose(page, "Add the next log", example.logs[2])
    expect(logs).to_have_count(3, **PATIENT)
    with page.expect_navigation(url=re.compile(rf"at={before + 1}\b"), **PATIENT):
        page.get_by_role("button", name="Add to the game").click()
    expect(page.locator("#title")).to_have_text("<b>Ours</b>")
    assert page.request.get(state).json()["position"] > before


def test_a_folder_is_read_again_when_secrets_are_revealed_and_its_plan_can_be_cancelled(page, example):
    page.goto("/")
    choose(page, "Choose a folder", example.module.parent)
    expect(page.locator(".plan .dropped")).to_contain_text(example.logs[2].name, **PATIENT)
    with page.expect_request(re.compile("/uploads.*reveal=true")):
        page.get_by_label("Reveal").check()
    expect(page.locator(".plan")).to_be_visible(**PATIENT)
    with page.expect_request(lambda request: request.method == "DELETE"):
        page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#upload-plan")).to_be_empty()
