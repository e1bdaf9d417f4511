"""The viewer and one game as a single HTML file, which works from disk and can reach no network."""

import posixpath
import re
from base64 import b64encode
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
SUBTITLE = '<p id="subtitle"></p>'
PLAIN_IN_URL = " " + punctuation.replace("%", "").replace("#", "")
"""What a data URL holds unescaped. Code so written is a sixth shorter than in base64."""


def offline_page(archive: Archive) -> str:
    page = (STATIC / "game.html").read_text("utf-8")
    entries = ["offline.js", *(name for name in SCRIPT.findall(page) if (STATIC / name).exists())]
    scripts = {
        "importmap": _json({"imports": _modules(entries)}),
        "text/javascript": _plotly(),
        "module": "".join(f'import "viewer/{name}";' for name in entries),
    }
    policy = POLICY.format(hashes=" ".join(f"'sha256-{_digest(script)}'" for script in scripts.values()))
    page = SCRIPT.sub("", page).replace(
        CHARSET, f'{CHARSET}<meta http-equiv="Content-Security-Policy" content="{policy}" />'
    )
    page = STYLESHEET.sub(lambda link: f"<style>{(STATIC / link[1]).read_text('utf-8')}</style>", page)
    if archive.view:
        page = page.replace(SUBTITLE, f'{SUBTITLE}<p id="private-view">{escape(archive.view)}</p>')
    game = f'<script type="application/json" id="replay-document">{_json(replay_document(archive))}</script>'
    art = embedded(archive.pictures, named_by(archive.entries, archive.pictures))
    game += f'<script type="application/json" id="replay-pictures">{_json(art)}</script>'
    code = "".join(f'<script type="{kind}">{script}</script>' for kind, script in scripts.items())
    return page.replace("</body>", f"{game}{code}</body>")


def _modules(entries: list[str]) -> dict[str, str]:
    """Each module that the page needs as a data URL, by a bare name, since a relative import means nothing in one."""
    names = list(entries)
    for name in names:  # The list grows as imports are found.
        imports = RELATIVE_IMPORT.findall((STATIC / name).read_text("utf-8"))
        names += sorted({posixpath.normpath(posixpath.join(name, "..", path)) for _, path in imports} - {*names})
    return {f"viewer/{name}": f"data:text/javascript,{quote(_module(name), PLAIN_IN_URL)}" for name in names}


def _module(name: str) -> bytes:
    def bare(found: re.Match[str]) -> str:
        return f'{found[1]}"{posixpath.normpath(posixpath.join("viewer", name, "..", found[2]))}"'

    return RELATIVE_IMPORT.sub(bare, (STATIC / name).read_text("utf-8")).encode()


def _plotly() -> str:
    """Plotly's source, with anything that would end or confuse a script element escaped."""
    source = plotly_js().read_text("utf-8")
    return re.sub(r"<(?=/script|!--)", r"\\x3c", source, flags=re.IGNORECASE)


def _json(value: object) -> str:
    """JSON with each ``<`` escaped, so that users' text cannot close its script element."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def _digest(script: str) -> str:
    return b64encode(sha256(script.encode()).digest()).decode()
