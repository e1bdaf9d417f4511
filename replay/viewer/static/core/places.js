// Looks up areas and pieces on the board.

/** The area as it stands in a sentence, or its id if it is not on the board. */
export const areaName = (board, id) => board.areas.find((area) => area.id === id)?.label ?? id;

/** The `seat` and `symbol` of a piece. One that nothing describes is nobody's marker. */
export function counterOf(board, id, piece) {
  if (piece?.counter) return piece.counter;
  return Object.hasOwn(board.counters, id) ? board.counters[id] : { seat: "", symbol: "marker" };
}

/** An area with the terrain that has been declared for it in play, if any has. */
export function surveyed(area, declared) {
  const [terrain, colour] = declared?.[area.id] ?? [];
  return terrain ? { ...area, terrain, colour } : area;
}
