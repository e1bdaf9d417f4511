"""Who played: one person's several names merged, and each given a side."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from domain.errors import UnusableInput, did_you_mean
from workers.importers.uploads import some
from workers.importers.vassal.chain.logs import Log

LONGEST_NAME = 100


@dataclass(frozen=True)
class Roster:
    aliases: Mapping[str, str]
    """The name that is kept, by each other name."""
    sides: Mapping[str, str]


def roster(stored: Sequence[Log], new: Sequence[Log], names: Mapping[str, str], sides: Mapping[str, str]) -> Roster:
    """What the stored logs settled, with the uploader's ``names`` and ``sides`` added."""
    in_store, in_new = (dict.fromkeys(name for log in logs for name in log.names()) for logs in (stored, new))
    merged = {alias: name for log in stored for alias, name in log.opened.aliases.items()}
    for alias, name in names.items():
        _check_known(alias, [*in_store, *in_new, *merged])
        _check_fit(name, least=1)
        if alias != name and (alias in in_store or merged.get(alias, name) != name):
            kept = merged.get(alias, alias)
            raise UnusableInput(f"The stored game already has {kept}, and is never rewritten. Merge into that name.")
    merged |= {alias: name for alias, name in names.items() if alias != name}
    aliases = {alias: _kept_name(alias, merged) for alias in merged}

    seated = {name: side for log in stored for name, side in log.opened.sides.items() if side}
    for name, side in sides.items():
        _check_known(name, [*in_store, *in_new, *aliases, *aliases.values()])
        _check_fit(side, least=0)
        seated[aliases.get(name, name)] = side
    return Roster(aliases, seated)


def _kept_name(alias: str, merged: Mapping[str, str]) -> str:
    name = alias
    for _ in merged:
        name = merged.get(name, name)
    if name in merged:
        raise UnusableInput(f"{name} and {merged[name]} are each merged into the other. Keep one of the names.")
    return name


def _check_known(name: str, known: Iterable[str]) -> None:
    if name not in (known := dict.fromkeys(known)):
        hint = did_you_mean(name, known) or (f"The names are {some(known, 20)}." if known else "")
        raise UnusableInput(f"Nobody in these logs is called '{name}'. {hint}".strip())


def _check_fit(text: str, least: int) -> None:
    if not (least <= len(text.strip()) <= LONGEST_NAME and text.isprintable()):
        raise UnusableInput(f"{text[:LONGEST_NAME]!r} cannot be a name or a side. Give 1 to {LONGEST_NAME} characters.")
