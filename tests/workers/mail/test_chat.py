"""Notices for Discord and Slack, sent to a server on loopback that holds them to those services' limits."""

import html
import re

import pytest

from config.settings.notices import notice_settings
from tests.workers.mail.conftest import DISCORD, SLACK
from workers.notices.delivery import send
from workers.notices.messages import Notice
from workers.notices.transports.webhook import Webhook

LINK = "https://club.example/games/_a_b_"
UNSEEN = "\N{ZERO WIDTH SPACE}"
TITLE = r"@everyone <@1> <!channel> **a** _b_ ~~c~~ `d` ||e|| [f](https://g.example) :smile: \ & Séoul"


def notice(title="Ours", events=(), question=None):
    return Notice("turn", "_a_b_", title, "SU", 9, "f" * 64, LINK, question, events)


@pytest.fixture
def sent(hook):
    def post(path, message):
        send(message, hook.url + path, notice_settings())
        return hook.calls[-1][1]

    return post


@pytest.mark.parametrize(("path", "field", "longest"), [(DISCORD, "content", 2000), (SLACK, "text", 4000)])
def test_a_long_notice_loses_its_oldest_events_and_keeps_its_link(sent, path, field, longest):
    text = sent(path, notice(events=[f"{n}. US-7 moves to Séoul" for n in range(1, 201)], question="Hold?"))[field]
    assert longest - 30 < len(text) <= longest
    assert re.search(rf"(?s)Earlier events.*\n200\\?\. US-7.*Hold\?.*{'f' * 64}\n<?{LINK}", text)
    for mark in "&*@🎲":
        assert LINK in sent(path, notice(mark * 3000, [mark * 3000] * 3, mark * 3000))[field]


def test_discord_shows_a_players_words_as_they_were_typed(sent):
    body = sent(DISCORD, notice(TITLE, ["# 1", "- 2", "> 3", "14. Moves"]))
    words = body["content"].partition(f"<{LINK}>")[0]
    assert body["allowed_mentions"] == {"parse": []}
    assert not re.search(r"(?m)[*_~`|<>#\[\\]|@\w|://|:\w+:|^-|^\d+\. ", re.sub(r"\\.", "§", words))
    shown = re.sub(r"\\(\W|_)", r"\1", words).replace(UNSEEN, "")
    assert shown.startswith(f"To SU. Your turn: {TITLE}\n\n# 1\n- 2\n> 3\n14. Moves\n")


def test_slack_shows_a_players_words_as_they_were_typed(sent):
    body = sent(SLACK, notice(TITLE))
    assert body["mrkdwn"] is False
    assert not re.search(r"[<>]|&(?!amp;|lt;|gt;)|@\w|://|:\w+:", body["text"].replace(LINK, ""))
    assert TITLE in html.unescape(body["text"]).replace(UNSEEN, "")


def test_discord_is_asked_to_confirm_and_a_thread_is_kept(hook, sent):
    sent(f"{DISCORD}/slack?thread_id=7&wait=false", notice())
    assert hook.calls[0][0] == f"{DISCORD}?thread_id=7&wait=true"


def test_a_program_whose_path_looks_like_discords_still_gets_its_fields(sent):
    assert sent(DISCORD, notice(TITLE))["title"] == TITLE


@pytest.mark.parametrize("api", ["/api", "/api/v6"])
def test_discord_itself_gets_only_its_own_fields_at_a_version_whose_waits_are_in_seconds(api):
    path, body = Webhook.at(f"https://discord.com{api}/webhooks/1/a")._request(notice())
    assert (path, set(body)) == ("/api/v10/webhooks/1/a?wait=true", {"content", "allowed_mentions", "flags"})
