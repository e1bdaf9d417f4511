"""Running luck, with the band in which fair dice usually stay."""

from dataclasses import dataclass

BAND = 1.96
"""Standard deviations that hold about 19 fair games in 20."""


@dataclass(frozen=True, slots=True)
class Point:
    """The luck so far, just after a roll. Fair dice keep it within plus or minus ``band``."""

    position: int
    luck: float
    band: float
