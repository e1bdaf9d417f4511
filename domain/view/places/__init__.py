"""How the points of a surface are named: by a numbered grid, by the nearest named point, or by zone."""

from domain.view.places.grids import Axis, Grid, Numbering, Pixel
from domain.view.places.sheets import Layout, NamedPoint, Places, Sheet, Zone

__all__ = ["Axis", "Grid", "Layout", "NamedPoint", "Numbering", "Pixel", "Places", "Sheet", "Zone"]
