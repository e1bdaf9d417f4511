// The map's traces. A board always gives the same few, and only control and zoom ever change them.

import { bounds, joined } from "./geometry.js";

export const FRONT = { kind: "front", label: "front line", colour: "#2a1712" };
export const LANDMARKS = {
  town: { symbol: "circle", glyph: "•", size: 4.5 },
  capital: { symbol: "star", glyph: "★", size: 14 },
  objective: { symbol: "diamond", glyph: "◆", size: 9 },
  supply: { symbol: "triangle-up", glyph: "▲", size: 11 },
};

const INK = "#33291c";
const SERIF = "Georgia, 'Liberation Serif', serif";
const HALO = "0 0 2px #fffaf0, 0 0 2px #fffaf0, 0 0 3px #fffaf0";
const STROKES = { road: { width: 1.3 }, boundary: { width: 2, dash: "6px,4px" } };
/** Areas are named, where the name fits, once neighbours are this far apart on the screen. */
const NAMING_PIXELS = 44;
const NUMBERING_PIXELS = 17;
const LETTER_PIXELS = 6;

const stroke = (name, strokes, line) => ({
  name,
  mode: "lines",
  line: { simplify: false, ...line },
  ...joined(strokes),
});
const rings = (areas) => areas.flatMap((area) => area.outline);
const wash = (name, areas, fillcolor) => ({ ...stroke(name, rings(areas), { width: 0 }), fill: "toself", fillcolor });

/** Plotly reads a little HTML in its labels. */
const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export function groundTraces({ areas }) {
  const land = rings(areas.filter((area) => !area.off_map));
  const colours = [...new Set(areas.map((area) => area.colour))];
  return [
    stroke("shallows", land, { color: "#c4d9dc", width: 12 }),
    stroke("coast", rings(areas), { color: "#4d6468", width: 2.5 }),
    ...colours.map((colour) =>
      wash(
        "terrain",
        areas.filter((area) => area.colour === colour),
        colour,
      ),
    ),
  ];
}

export function controlTraces({ sides, areas }, control) {
  return sides.map(({ seat, colour }) => ({
    ...wash(
      `control ${seat}`,
      areas.filter((area) => control[area.id] === seat),
      colour,
    ),
    opacity: 0.2,
  }));
}

export function lineTraces({ borders, lines }) {
  return [
    stroke(
      "borders",
      borders.flatMap((border) => border.strokes),
      { color: "rgba(51, 41, 28, 0.42)", width: 0.8 },
    ),
    ...lines.map(({ kind, colour, strokes }) => stroke(kind, strokes, { color: colour, ...STROKES[kind] })),
  ];
}

export function frontTrace({ borders }, control) {
  const front = borders.filter(
    ({ areas: [one, other] }) => control[one] && control[other] && control[one] !== control[other],
  );
  return stroke(
    "front",
    front.flatMap((border) => border.strokes),
    { color: FRONT.colour, width: 3.5 },
  );
}

/** Names and landmarks stand clear of the counters, so their places depend on the zoom. */
export function labelTraces({ areas, sides }, { size, apart, scale }) {
  const named = apart * scale >= NAMING_PIXELS;
  const clearance = ({ room }) => Math.min(Math.max(0.3 * room.height, size / 2), size) + 6 / scale;
  const labels = areas.flatMap((area) => labelsOf(area, named, clearance(area), scale));
  const signs = areas.flatMap((area) => signsOf(area, sides, clearance(area), scale));
  const [notable, others] = [labels.filter((label) => label.notable), labels.filter((label) => !label.notable)];
  return [
    townTrace(areas),
    signTrace(signs),
    textTrace("names", others, { size: named ? 11 : 9 }),
    textTrace("notable names", notable, { size: named ? 13 : 10, weight: 700, shadow: HALO }),
  ];
}

const isTown = ({ kind }) => kind === "town";
const each = (items, field) => items.map((item) => item[field]);

function labelsOf(area, named, drop, scale) {
  const { id, name, outline, landmarks, room } = area;
  const [x, y] = area.centre;
  if (area.off_map) return [{ text: name, x, y: bounds(outline.flat()).top - 9 / scale, notable: true }];
  const notable = !landmarks.every(isTown);
  const fits = notable || name.length * LETTER_PIXELS < room.width * scale;
  if (named) return [{ text: fits ? `${id} ${name}` : id, x, y: y - drop, notable }];
  const capital = landmarks.some(({ kind }) => kind === "capital");
  const numbered = room.width * scale > NUMBERING_PIXELS;
  return [
    numbered && { text: id, x, y: y - 7 / scale },
    capital && { text: name, x, y: y - drop - 3 / scale, notable },
  ].filter(Boolean);
}

// A town is only the dot where the roads meet. Other signs stand beside it, where no counter hides them.
function signsOf({ centre: [x, y], landmarks }, sides, aside, scale) {
  const others = landmarks.filter((landmark) => !isTown(landmark));
  return others.map((landmark, index) => ({
    ...LANDMARKS[landmark.kind],
    x: x - aside,
    y: y + (((others.length - 1) / 2 - index) * 12) / scale,
    colour: sides.find(({ seat }) => seat === landmark.seat)?.colour ?? INK,
  }));
}

function townTrace(areas) {
  const [x, y] = [0, 1].map((axis) => areas.map(({ centre }) => centre[axis]));
  const size = areas.map(({ landmarks }) => (landmarks.length ? LANDMARKS.town.size : 0));
  const marker = { size, color: INK, opacity: 1, line: { color: "#fffaf0", width: 0.7 } };
  return { name: "towns", mode: "markers", ids: each(areas, "id"), x, y, marker };
}

function signTrace(signs) {
  const [x, y, symbol, size, color] = ["x", "y", "symbol", "size", "colour"].map((field) => each(signs, field));
  const marker = { symbol, size, color, opacity: 1, line: { color: "#fffaf0", width: 0.7 } };
  return { name: "landmarks", mode: "markers", x, y, marker };
}

function textTrace(name, labels, font) {
  const [x, y, text] = ["x", "y", "text"].map((field) => each(labels, field));
  return { name, mode: "text", x, y, text: text.map(literal), textfont: { family: SERIF, color: INK, ...font } };
}
