"""The callbacks by which long work says how far it has got."""

from collections.abc import Callable

Progress = Callable[[int], None]
"""It is given the percentage done."""
Steps = Callable[[int, int], None]
"""It is given the steps done, and how many there are."""
