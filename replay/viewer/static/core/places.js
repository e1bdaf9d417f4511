// What to call an area and a piece, whatever the board. replay/views/names.py does the same for the reports.

const LONGEST_NUMBER = 5;

/** The id, where it is a number that players use. One that only spells the name is not shown. */
export function numberOf({ id, name, off_map: offMap }) {
  return !name || (!offMap && id.length <= LONGEST_NUMBER && /\d/.test(id)) ? id : "";
}

/** The name, unless it only repeats the number, as a plain hex's does. */
export function nameOf(area) {
  return numberOf(area) && area.name.toLowerCase().replace(/^hex /, "") === area.id.toLowerCase() ? "" : area.name;
}

/** As it is lettered on the map. */
export const titleOf = (area) => [numberOf(area), nameOf(area)].filter(Boolean).join(" ");

export function areaName(board, id) {
  const area = board.areas.find((one) => one.id === id);
  const [name, number] = area ? [nameOf(area), numberOf(area)] : [id];
  return name && number ? `${name} (${number})` : name || number;
}

/** A piece that nothing describes is still drawn, as a grey marker. */
export function counterOf(board, id, piece) {
  if (piece?.counter) return piece.counter;
  if (Object.hasOwn(board.counters, id)) return board.counters[id];
  return { label: id, seat: "", colour: "#b9b2a0", symbol: "marker", size: "" };
}

/** An area with the terrain that has been declared for it in play, if any has. */
export function surveyed(area, declared) {
  const [terrain, colour] = declared?.[area.id] ?? [];
  return terrain ? { ...area, terrain, colour } : area;
}
