"""The optional rules of Pacific Storm 2020."""

from domain.games.pacific_storm.options.register import OPTIONS

__all__ = ["OPTIONS"]
