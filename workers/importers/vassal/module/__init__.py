"""A VASSAL module, as far as a replay needs it: maps, images, dice and turn trackers. None of its Java is run."""

from workers.importers.vassal.module.definitions import Placement
from workers.importers.vassal.module.module import Module

__all__ = ["Module", "Placement"]
