"""The architecture's rules, held by reading the source."""

import ast
import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

from domain.games import GAMES, PLAYABLE
from workers.engine.new_game import set_up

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
    *("statistics", "string", "textwrap", "types", "typing", "unicodedata"),
}
# hash and id change from one process to the next, so they are randomness too.
IMPURE_BUILTINS = {"open", "print", "input", "eval", "exec", "__import__", "hash", "id"}
MOST_LOOSE_FILES = 15
GAME_FOLDERS = {game.replace("-", "_") for game in GAMES}
REGISTRIES = {f"{folder}/__init__.py" for folder in ("domain/games", "config/games", "workers/bots", "workers/soak")}
# They set it up, or write and read its facts.
OF_THE_OPEN_TABLE = ("workers/kits/", "workers/importers/vassal/", "replay/audit/findings.py")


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


def sources(*suffixes, layers=tuple(MAY_IMPORT)):
    paths = (path for layer in layers for path in (ROOT / layer).rglob("*") if path.suffix in suffixes)
    return sorted(path.relative_to(ROOT) for path in paths)


def modules_named(tree):
    """In full, wherever the import stands. What is imported from a package may be a module too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name,) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module}.{alias.name}", node.module) for alias in node.names)


def cycle_among(texts):
    """Some modules that import one another in a ring, if any do. An import that is only for types counts."""
    graph = {
        module: {next((name for name in names if name in texts), "") for names in modules_named(ast.parse(text))}
        for module, text in texts.items()
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as cycle:
        return cycle.args[1]
    return []


def test_no_modules_import_one_another_in_a_ring():
    names = {".".join(path.with_suffix("").parts).removesuffix(".__init__"): path for path in sources(".py")}
    assert cycle_among({name: (ROOT / path).read_bytes() for name, path in names.items()}) == []


def test_a_ring_would_be_caught():
    assert cycle_among({"p.a": "from p import b", "p.b": "if TYPE_CHECKING:\n  from p.a import A"})


def test_no_folder_has_many_loose_files():
    files = sources(".py", ".js", ".css", ".html", ".md", layers=[*MAY_IMPORT, "tests", "docs"])
    loose = Counter(str(path.parent) for path in files if path.name != "__init__.py")
    assert {folder: count for folder, count in loose.items() if count > MOST_LOOSE_FILES} == {}


def code_common_to_the_games():
    """The text of each file that is not in a game's folder, named after a game, or a list of what each game has."""
    for path in sources(".py", ".js"):
        exempt = str(path).startswith((*REGISTRIES, *OF_THE_OPEN_TABLE))
        if not exempt and GAME_FOLDERS.isdisjoint([*path.parts, path.stem]):
            yield path, (ROOT / path).read_text("utf-8")


def found_in_common_code(pattern):
    return [f"{path}: {found}" for path, text in code_common_to_the_games() for found in re.findall(pattern, text)]


def quoted(words):
    return f"[\"'](?:{'|'.join(map(re.escape, words))})[\"']"


def test_common_code_imports_no_game():
    assert found_in_common_code(rf"(?m)^\s*(?:from|import) .*\b(?:{'|'.join(GAME_FOLDERS)})\b.*") == []


def test_common_code_names_no_games_id():
    assert found_in_common_code(quoted(GAMES)) == []


def test_common_code_names_no_games_marks():
    marks = {mark for game in PLAYABLE for mark in set_up(game).presenter.board().marks}
    assert {"fatigued", "reduced"} <= marks
    assert found_in_common_code(quoted(marks)) == []


def test_pages_and_reports_tell_a_table_side_game_by_its_traits_and_not_by_its_class():
    asking = found_in_common_code(r"\bTakesAsides\b|(?:from|import) domain\.tableside")
    assert [found for found in asking if found.startswith(("replay", "service"))] == []


@pytest.mark.parametrize("game", PLAYABLE)
def test_the_rules_show_nothing_and_the_presenter_judges_nothing(game):
    edition = set_up(game)
    assert [name for name in ("scene", "caption", "working") if hasattr(edition.rules, name)] == []
    assert [name for name in ("decide", "resolve", "waiting") if hasattr(edition.presenter, name)] == []
