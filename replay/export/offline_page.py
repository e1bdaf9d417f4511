"""The viewer and one game as a single HTML file, which works from disk and can reach no network."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from html import escape
from string import punctuation
from urllib.parse import quote

import msgspec

from replay.log.archive import Archive
from replay.pictures.served import embedded, named_by
from replay.viewer.assets import STATIC, plotly_js
from replay.viewer.frames import replay_document

POLICY = (
    "default-src 'none'; script-src data: {hashes}; style-src 'unsafe-inline'; img-src data: blob:; "
    "base-uri 'none'; form-action 'none'"
)

STYLESHEET = re.compile(r'<link rel="stylesheet" href="/static/([^"]+)" />')
SCRIPT = re.compile(r'<script [^>]*src="/static/([^"]+)"[^>]*></script>')
RELATIVE_IMPORT = re.compile(r'(\b(?:from|import)\s*\(?\s*)"(\.\.?/[^"]+\.js)"')
CHARSET = '<meta charset="utf-8" />'
SIDES = '<ul id="sides"></ul>'
FOR_READERS = re.compile(r"^ *(?:(?://.*|/\*.*\*/)\n)?", re.MULTILINE)
"""Indents, and comments that have a line to themselves."""
PLAIN_IN_URL = " " + punctuation.replace("%", "").replace("#", "")
"""What a data URL holds unescaped. Code so written is a sixth shorter than in base64."""


def offline_page(archive: Archive) -> str:
    return b"".join(page_parts(archive)).decode()


def page_parts(archive: Archive) -> Iterator[bytes]:
    """The page in UTF-8, a part at a time, since a large game's is tens of megabytes. The first has its head."""
    policy, code = _scripts()
    page = SCRIPT.sub("", _read("game.html")).replace(
        CHARSET, f'{CHARSET}<meta http-equiv="Content-Security-Policy" content="{policy}" />'
    )
    page = STYLESHEET.sub(lambda link: f"<style>{_code(link[1])}</style>", page)
    if archive.view:
        page = page.replace(SIDES, f'<p id="private-view">{escape(archive.view)}</p>{SIDES}')
    opening, closing = page.split("</body>")
    yield f'{opening}<script type="application/json" id="replay-document">'.encode()
    yield _json(replay_document(archive) | ({"title": archive.title} if archive.title else {}))
    yield b'</script><script type="application/json" id="replay-pictures">'
    yield _json(embedded(archive.pictures, named_by(archive.entries, archive.pictures)))
    yield b"</script>"
    yield code
    yield f"</body>{closing}".encode()


@cache
def _scripts() -> tuple[str, bytes]:
    """The policy that allows the viewer's scripts, and their elements. They are the same for every game."""
    entries = ["offline.js", *(name for name in SCRIPT.findall(_read("game.html")) if (STATIC / name).exists())]
    scripts = {
        "importmap": _json({"imports": _modules(entries)}).decode(),
        "text/javascript": _plotly(),
        "module": "".join(f'import "viewer/{name}";' for name in entries),
    }
    policy = POLICY.format(hashes=" ".join(f"'sha256-{_digest(script)}'" for script in scripts.values()))
    return policy, "".join(f'<script type="{kind}">{script}</script>' for kind, script in scripts.items()).encode()


def _modules(entries: list[str]) -> dict[str, str]:
    """Each module that the page needs as a data URL, by a bare name, since a relative import means nothing in one."""
    names, urls = list(entries), {}
    for name in names:  # The list grows as imports are found.
        source, imported = _module(name)
        names += sorted(imported - {*names})
        urls[f"viewer/{name}"] = f"data:text/javascript,{quote(source, PLAIN_IN_URL)}"
    return urls


def _module(name: str) -> tuple[str, set[str]]:
    """A module's source with its imports made bare, and the modules that it imports."""
    imported = set()

    def bare(found: re.Match[str]) -> str:
        imported.add(path := posixpath.normpath(posixpath.join(name, "..", found[2])))
        return f'{found[1]}"viewer/{path}"'

    return RELATIVE_IMPORT.sub(bare, _code(name)), imported


def _code(name: str) -> str:
    return FOR_READERS.sub("", _read(name))


def _read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _plotly() -> str:
    """Plotly's source, with anything that would end or confuse a script element escaped."""
    source = plotly_js().read_text("utf-8")
    return re.sub(r"<(?=/script|!--)", r"\\x3c", source, flags=re.IGNORECASE)


def _json(value: object) -> bytes:
    """JSON with each ``<`` escaped, so that users' text cannot close its script element."""
    return msgspec.json.encode(value).replace(b"<", b"\\u003c")


def _digest(script: str) -> str:
    return b64encode(sha256(script.encode()).digest()).decode()
