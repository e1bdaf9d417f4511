// The open table's orders, as docs/reference/table/open-table.md spells them. Every name is quoted, so none is misread.

import { samePoint } from "../core/tabletop.js";

export const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

export const listed = (pieces) => pieces.map(({ id }) => quoted(id)).join(", ");

/** A place is a name, or a point of a surface. */
const placed = (place) =>
  typeof place === "string" ? quoted(place) : `${place.x},${place.y} on ${quoted(place.surface)}`;

const ARRIVALS = { hand: "play", removed: "restore", new: "place" };

/** The order that puts pieces of one `source` down, each at its place `to`. */
export function puttingDown(pieces) {
  const [{ source, to }] = pieces;
  if (source in ARRIVALS) return `${ARRIVALS[source]} ${listed(pieces)} at ${placed(to)}`;
  const stacks = Map.groupBy(pieces, (piece) => placed(piece.to));
  return `move ${[...stacks].map(([place, stack]) => `${listed(stack)} to ${place}`).join("; ")}`;
}

/** Whether putting a piece down leaves it where it was. */
export const stays = ({ spot, to }) => samePoint(spot, to);
