// Draws place names and landmarks. They stand clear of the counters, so their places depend on the zoom.

import { bounds } from "./geometry.js";
import { placed } from "./picture.js";
import { landmarkPicture } from "./marks/signs.js";

const LETTERING = { family: "Georgia, 'Liberation Serif', serif", color: "#33291c" };
const HALO = "0 0 2px #fffaf0, 0 0 2px #fffaf0, 0 0 3px #fffaf0";
/** Areas are named, where the name fits, once neighbours are this far apart on the screen. */
const NAMING_PIXELS = 44;
const NUMBERING_PIXELS = 17;
const LETTER_PIXELS = 6;
const LANDMARK_PIXELS = { least: 11, most: 20 };

/** Escapes a name, since Plotly reads a little HTML in its labels. */
const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
export const notableIn = ({ landmarks }) => landmarks.filter(({ kind }) => kind !== "town");

/** The names as Plotly traces. An area with no number has its name close under its centre, unless it is `occupied`. */
export function labelTraces({ areas }, { size, apart, scale }, occupied) {
  const named = apart * scale >= NAMING_PIXELS;
  const drop = ({ room }) => Math.min(Math.max(0.38 * room.height, 0.55 * size), size) + 6 / scale;
  const close = (area) => !area.number && !occupied.includes(area.id);
  const wanted = areas.flatMap((area) => labelsOf(area, named, close(area) ? 10 / scale : drop(area), scale));
  const stacks = areas.filter(({ id }) => occupied.includes(id)).map(({ centre: [x, y] }) => ({ x, y, half: [size / 2, size / 3] }));
  const labels = uncrowded(wanted, stacks, (named ? 1 : 0.8) / scale);
  const [notable, others] = [labels.filter((label) => label.notable), labels.filter((label) => !label.notable)];
  return [
    textTrace("names", others, { size: named ? 11 : 9 }),
    textTrace("notable names", notable, { size: named ? 13 : 11, weight: 700, shadow: HALO }),
  ];
}

/** Drops the names that would run into another, or into a stack. Short ones win, and zooming in shows the rest. */
function uncrowded(labels, stacks, pixel) {
  const taken = [...stacks];
  const meets = (one, other) =>
    Math.abs(one.x - other.x) < one.half[0] + other.half[0] && Math.abs(one.y - other.y) < one.half[1] + other.half[1];
  const yielding = labels.filter(({ yields }) => yields).sort((one, other) => one.text.length - other.text.length);
  const kept = yielding.filter(({ x, y, text }) => {
    const box = { x, y, half: [0.42 * LETTER_PIXELS * text.length * pixel, 5 * pixel] };
    return !taken.some((other) => meets(box, other)) && taken.push(box);
  });
  return [...labels.filter(({ yields }) => !yields), ...kept];
}

function labelsOf(area, named, drop, scale) {
  const { outline, landmarks, room } = area;
  const { number: id, name, title } = area;
  const [x, y] = area.centre;
  if (area.off_map) return [{ text: title, x, y: bounds(outline.flat()).top - 9 / scale, notable: named }];
  const notable = notableIn(area).length > 0;
  if (!id) return [{ text: title, x, y: y - drop, notable, yields: !notable }];
  const fits = notable || name.length * LETTER_PIXELS < 1.15 * room.width * scale;
  if (named) return [{ text: fits ? title : id, x, y: y - drop, notable }];
  const capital = landmarks.some(({ kind }) => kind === "capital");
  const numbered = room.width * scale > NUMBERING_PIXELS;
  return [
    numbered && { text: id, x, y: y - 9 / scale },
    capital && { text: name, x, y: y - drop - 2 / scale, notable },
  ].filter(Boolean);
}

function textTrace(name, labels, font) {
  const [x, y, text] = ["x", "y", "text"].map((field) => labels.map((label) => label[field]));
  return { name, mode: "text", x, y, text: text.map(literal), textfont: { ...LETTERING, ...font } };
}

/** Layout images, in a row above the town, or along the top of its `counters`, which would otherwise hide them. */
export function landmarkImages({ areas, sides }, counters, { size, scale }) {
  const side = Math.min(Math.max(0.42 * size, LANDMARK_PIXELS.least / scale), LANDMARK_PIXELS.most / scale);
  const colourOf = (seat) => sides.find((one) => one.seat === seat)?.colour;
  return areas.flatMap((area) => {
    const signs = notableIn(area);
    if (!signs.length) return [];
    const [x, y] = area.centre;
    const tops = counters.filter(({ at }) => at === area.id).map((counter) => counter.y + counter.side / 2);
    const source = landmarkPicture(signs.map(({ kind, seat }) => [kind, colourOf(seat)]));
    const above = Math.max(y + 0.3 * side, ...tops) + 0.45 * side;
    return { ...placed({ source }, x, above, side), sizex: side * signs.length };
  });
}
