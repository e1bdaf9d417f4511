"""A notice as Discord and Slack take it: short enough, with its link, and with nobody's words as markup."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from html import escape
from typing import Any

from workers.notices.messages import HOW_TO_STOP, Notice

DISCORD_LONGEST = 2000
SLACK_LONGEST = 4000
"""What Slack advises for a message's text. It cuts one at 40,000."""
LONGEST_LINE = 300
"""What a line is cut to in a notice that is too long. A title and a question then fit, however they are escaped."""
SUPPRESS_EMBEDS = 4
UNSEEN = "\N{ZERO WIDTH SPACE}"

_DISCORD_MARKUP = re.compile(r"(?m)[\\*_~`|<>#\[\]/]|:(?=\S)|(?<!\S)-|(?<=\d)\.(?= )")
"""Emphasis, headings, links, emoji, and lists, which would also renumber the events."""


def for_discord(notice: Notice) -> dict[str, Any]:
    def plain(text: str) -> str:
        return _DISCORD_MARKUP.sub(r"\\\g<0>", text).replace("@", f"@{UNSEEN}")

    content = _fitted(notice, plain, f"<{notice.link}>", DISCORD_LONGEST)
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}


def for_slack(notice: Notice) -> dict[str, Any]:
    def plain(text: str) -> str:
        return escape(re.sub(r"[@:](?=\S)", rf"\g<0>{UNSEEN}", text), quote=False)

    text = _fitted(notice, plain, escape(notice.link, quote=False), SLACK_LONGEST)
    return {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


def _fitted(notice: Notice, plain: Callable[[str], str], link: str, longest: int) -> str:
    """The fullest wording that fits. It names the seat, since both players may use one channel."""
    for shorter in _ever_shorter(notice):
        text = f"{plain(f'To {notice.seat}. {shorter.news}')}\n{link}\n\n{HOW_TO_STOP}"
        # An emoji counts as two, which is safe whether a service counts characters or UTF-16 units.
        if len(text.encode("utf-16-le")) // 2 <= longest:
            break
    return text


def _ever_shorter(notice: Notice) -> Iterator[Notice]:
    """The notice whole, then with its long lines cut, then without its oldest events."""
    yield notice
    events = [_cut(line) for line in notice.events]
    notice = replace(notice, title=_cut(notice.title), question=_cut(notice.question or ""), events=events)
    yield notice
    for dropped in range(1, len(events) + 1):
        yield replace(notice, events=["(Earlier events are in the game's log.)", *events[dropped:]])


def _cut(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else line[: LONGEST_LINE - 1] + "…"
