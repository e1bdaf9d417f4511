"""Finds the data files in an owner's folder, and matches their names to those that a game knows."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path

from config.errors import DataError, Fault, found
from config.readers.cells import did_you_mean

_DATA_SUFFIXES = (".csv", ".geojson")
_SCAN_SUFFIXES = (".png", ".jpg", ".jpeg", ".pdf")
_LARGEST_FILE = 2_000_000  # bytes; every game pins its data in its first event


def read_folder(directory: Path, known: Collection[str]) -> dict[str, bytes]:
    """The files that are meant as data, misnamed ones included. Notes, scans and backups are passed over."""
    try:
        paths = sorted(path for path in directory.iterdir() if not path.is_dir())
        present = {path.name.casefold() for path in paths}
        files = {path.name: path.read_bytes() for path in paths if _is_meant_as_data(path, known, present)}
    except NotADirectoryError:
        raise DataError(Fault("This is a file. Give the folder that holds it.", str(directory))) from None
    except OSError as error:
        raise DataError(Fault(f"This cannot be read: {error.strerror}.", str(error.filename or directory))) from None
    if not files:
        message = "This folder holds no data file. 'staffride data GAME -o DIR' writes out those of a game."
        raise DataError(Fault(message, str(directory)))
    return files


def _is_meant_as_data(path: Path, known: Collection[str], present: set[str]) -> bool:
    name = path.name.casefold()
    if name.startswith((".", "~$")) or name.endswith(_SCAN_SUFFIXES):
        return False
    # units.xlsx is a mistake when it stands alone, but not beside the units.csv that was saved from it.
    # Stems are compared, or the many games' names would pass any notes for a misnamed file.
    stems = {Path(file).stem: file for file in sorted(known, reverse=True)}
    near = [stems[stem] for stem in get_close_matches(name.partition(".")[0], stems, n=1, cutoff=0.85)]
    return name.endswith(_DATA_SUFFIXES) or not present.issuperset(near)


def recognise(overlay: Mapping[str, bytes], known: Collection[str]) -> tuple[dict[str, bytes], list[Fault]]:
    """The usable files under their proper names, and a fault for each of the others."""
    files: dict[str, bytes] = {}
    faults = []
    for given, raw in overlay.items():
        name = given.casefold()
        if name not in known:
            message = f"Found a file named {found(given)}; expected any of {', '.join(known)}."
            faults.append(Fault(message + did_you_mean(name, known)))
        elif name in files:
            faults.append(Fault("Two files have this name, in different letter case. Keep one.", name))
        elif len(raw) > _LARGEST_FILE:
            faults.append(Fault(f"This file has {len(raw):,} bytes; expected at most {_LARGEST_FILE:,}.", name))
        else:
            files[name] = raw
    return files, faults
