"""Where the pages' files are."""

from importlib.util import find_spec
from pathlib import Path

STATIC = Path(__file__).with_name("static")


def plotly_js() -> Path:
    """The path of Plotly's script, found without importing Plotly, which is slow."""
    spec = find_spec("plotly")
    assert spec
    return Path(str(spec.origin)).with_name("package_data") / "plotly.min.js"
