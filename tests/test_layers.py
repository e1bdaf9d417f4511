"""The architecture's rules, held by reading the source."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

MAY_IMPORT = {
    "service": {"workers", "replay", "domain", "config"},
    "workers": {"replay", "domain", "config"},
    "replay": {"domain", "config"},
    "domain": set(),
    "config": set(),
}
PURE_MODULES = {
    *("__future__", "abc", "bisect", "collections", "contextlib", "copy", "dataclasses", "difflib", "enum"),
    *("fractions", "functools", "hashlib", "heapq", "hmac", "itertools", "json", "math", "operator", "re"),
    *("string", "textwrap", "types", "typing", "unicodedata"),
}
# hash and id change from one process to the next, so they are randomness too.
IMPURE_BUILTINS = {"open", "print", "input", "eval", "exec", "__import__", "hash", "id"}


def imports(tree):
    """Top-level names. A relative import cannot leave its own layer."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def calls(tree):
    return (node for node in ast.walk(tree) if isinstance(node, ast.Call))


def impurities(tree):
    yield from set(imports(tree)) - PURE_MODULES - {"domain"}
    yield from {call.func.id for call in calls(tree) if isinstance(call.func, ast.Name)} & IMPURE_BUILTINS


def store_writes(tree):
    """A store's append takes a game and an Append, where a list's takes one argument."""
    for call in calls(tree):
        name = ast.unparse(call.func).rpartition(".")[2]
        if name == "Append" or (name == "append" and len(call.args) + len(call.keywords) == 2):
            yield f"line {call.lineno}: {name}"


def findings(layer, find):
    paths = sorted((ROOT / layer).rglob("*.py"))
    assert paths
    return [f"{path.relative_to(ROOT)}: {found}" for path in paths for found in find(ast.parse(path.read_bytes()))]


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    forbidden = {*MAY_IMPORT, "tests"} - MAY_IMPORT[layer] - {layer}
    assert findings(layer, lambda tree: forbidden.intersection(imports(tree))) == []


def test_the_domain_has_no_io_clock_randomness_or_framework():
    assert findings("domain", impurities) == []


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_workers_append_to_a_store_and_nothing_else_does(layer):
    writes = findings(layer, store_writes)
    assert bool(writes) == (layer == "workers"), writes


@pytest.mark.parametrize(
    "source", ["import random", "from datetime import date", "def f():\n  import os.path", "open('map.csv')"]
)
def test_an_impure_line_would_be_caught(source):
    assert list(impurities(ast.parse(source)))
