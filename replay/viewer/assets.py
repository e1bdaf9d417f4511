"""Where the pages' files are, and which version of them this is."""

from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

STATIC = Path(__file__).with_name("static")


def plotly_js() -> Path:
    """The path of Plotly's script, found without importing Plotly, which is slow."""
    spec = find_spec("plotly")
    assert spec
    return Path(str(spec.origin)).with_name("package_data") / "plotly.min.js"


@cache
def version() -> str:
    """A digest of all the files, as they were when this process first served a page."""
    digest = sha256()
    for path in (*sorted(STATIC.rglob("*.*")), plotly_js()):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
