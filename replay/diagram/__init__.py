"""A position as a picture, in plain SVG 1.1 that a browser, a printer or a rasteriser can all draw."""

from replay.diagram.picture import Marks, diagram

__all__ = ["Marks", "diagram"]
