"""A typed ``[position]``: reading one, the values that it gives, what it leaves out, and writing one."""

from domain.games.coree1950.position.reader import BOXES, FACES, PositionReader, read_position

__all__ = ["BOXES", "FACES", "PositionReader", "read_position"]
