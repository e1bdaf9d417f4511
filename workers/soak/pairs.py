"""Every pair of a game's options, each taken in every way that it can be."""

from collections.abc import Iterator
from itertools import combinations, product

from domain.game import About
from domain.options import Option


def option_pairs(about: About) -> Iterator[dict[str, str]]:
    """A pair comes with whatever its options require, so that only a real conflict keeps it from being played."""
    register = {option.id: option for option in about.options}
    for first, second in combinations(about.options, 2):
        for one, other in product(_ways(first), _ways(second)):
            wanted = {first.id: one, second.id: other}
            while missing := [name for taken in wanted for name in register[taken].requires if name not in wanted]:
                wanted |= {name: _ways(register[name])[0] for name in missing}
            yield wanted


def _ways(option: Option) -> list[str]:
    """A typed value is tried once."""
    if not (typed := option.typed):
        return list(option.choices)[1:]
    values = [*typed.likely, *typed.choices, *(str(end) for end in (typed.most, typed.least) if end is not None), "1"]
    return [value for value in values if value != option.default][:1]
