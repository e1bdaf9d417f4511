"""Part of a surface as an SVG: one bounded JPEG of the map and its counters, with any marks drawn over it."""

from replay.diagram.surface.painter import Painter, Shade
from replay.diagram.surface.picture import Ring, surface_diagram
from replay.diagram.surface.window import Window, busiest, whole, window_on

__all__ = ["Painter", "Ring", "Shade", "Window", "busiest", "surface_diagram", "whole", "window_on"]
