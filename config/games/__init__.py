"""Each game's data: the bundled files, with an owner's laid over them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, get_args

from config.errors import DataError, Fault, found
from config.games import coree1950, korean_war, ocs_korea, pacific_storm, red_beach_one
from config.games.loader import Loader, Source
from config.readers.folder import read_folder, recognise
from config.readers.merge import DataFiles

_LOADERS: dict[str, Loader] = {
    "coree1950": coree1950,
    "ocs-korea": ocs_korea.LOADER,
    "korean-war": korean_war.LOADER,
    "red-beach-one": red_beach_one.LOADER,
    "pacific-storm": pacific_storm.LOADER,
}


@dataclass(frozen=True)
class Difference:
    """A pinned value unlike the bundled one. `source` is the bundled value's; None stands for an absent value."""

    what: str
    bundled: Any
    pinned: Any
    source: str


def load_data(game: str, overlay: Mapping[str, bytes] | None = None, version: str | None = None) -> dict[str, Any]:
    """A game's data as plain JSON values, with its "version" (by default the newest) and each value's source."""
    version = _version(game, version)
    bundled: dict[str, Any] = json.loads(_bundled_json(game, version))
    if not overlay:
        return bundled
    data = bundled | _read(game, version, overlay)
    data["sources"] |= {difference.what: "owner" for difference in differences(game, data)}
    return data


def differences(game: str, data: Mapping[str, Any]) -> list[Difference]:
    """How pinned data departs from the bundled version that it names (else the newest), printed values first."""
    bundled = load_data(game, version=data.get("version") if data.get("version") in versions(game) else None)
    ours = _loader(game).named_values(bundled)
    try:
        theirs = _loader(game).named_values(data)
    except (KeyError, TypeError, AttributeError):
        raise DataError(Fault(f"The pinned data does not have the form of {game}'s data.")) from None
    changed = [
        Difference(what, ours.get(what), theirs.get(what), bundled["sources"].get(what, "reconstructed"))
        for what in ours | theirs
        if ours.get(what) != theirs.get(what)
    ]
    return sorted(changed, key=lambda difference: get_args(Source).index(difference.source))


def read_overlay(directory: Path) -> dict[str, bytes]:
    """The data files in an owner's folder."""
    return read_folder(directory, {name for loader in _LOADERS.values() for name in loader.FILES})


def bundled_files(game: str) -> dict[str, bytes]:
    """The files for an owner to edit."""
    files = _files(game, versions(game)[-1])
    return {name: files[name] for name in _loader(game).FILES}


def versions(game: str) -> list[str]:
    """The bundled versions of a game's data, oldest first."""
    folders = _children(_data_folder(game))
    return sorted((folder.name for folder in folders if folder.name.isdigit()), key=int) or ["1"]


def _loader(game: str) -> Loader:
    if game not in _LOADERS:
        raise DataError(Fault(f"Found {found(game)} as the game; there is data for {', '.join(_LOADERS)}."))
    return _LOADERS[game]


def _data_folder(game: str) -> Traversable:
    _loader(game)
    return resources.files(__name__) / game.replace("-", "_") / "data"


def _children(folder: Traversable) -> list[Traversable]:
    """A game that bundles no value has no folder."""
    return list(folder.iterdir()) if folder.is_dir() else []


def _version(game: str, version: str | None) -> str:
    known = versions(game)
    if version is not None and version not in known:
        raise DataError(Fault(f"Found {found(version)} as the data's version; this release has {', '.join(known)}."))
    return version or known[-1]


def _files(game: str, version: str) -> dict[str, bytes]:
    bundled = {file.name: file.read_bytes() for file in _children(_data_folder(game) / version) if file.is_file()}
    return {**_loader(game).BLANKS, **bundled}


@cache
def _bundled_json(game: str, version: str) -> str:
    """The bundled data as JSON. It is cached as text, so that each caller gets a copy of its own."""
    sources = _loader(game).bundled_sources(DataFiles(_files(game, version), {}))
    return json.dumps({"version": version, **_read(game, version, {}), "sources": sources})


def _read(game: str, version: str, overlay: Mapping[str, bytes]) -> dict[str, Any]:
    loader = _loader(game)
    files = DataFiles(_files(game, version), *recognise(overlay, loader.FILES))
    tables = loader.read_tables(files)
    if files.faults:
        raise DataError(*files.faults)
    return tables
