// Letters the areas. The middle of a name always lies in its own area, and a name that has no room there is left out.

import { remembering } from "../../core/dom.js";
import { bounds } from "../geometry.js";
import { notableIn } from "./landmarks.js";
import { grounds, holds, meet, reachOf, roomFor } from "./room.js";

const SERIF = "Georgia, 'Liberation Serif', 'DejaVu Serif Condensed', serif";
const SANS = "Helvetica, Arial, 'DejaVu Sans Condensed', sans-serif";
const HALO = "0 0 2px #fffaf0, 0 0 2px #fffaf0, 0 0 3px #fffaf0";
/** Each is one trace. */
const FONTS = {
  numbers: { family: SANS, size: 11, color: "#4d4433" },
  "sampled numbers": { family: SANS, size: 11, color: "#33291c", shadow: HALO },
  names: { family: SERIF, size: 11, color: "#33291c" },
  "notable names": { family: SERIF, size: 12, color: "#33291c", weight: 700, shadow: HALO },
};
/** Numbered areas are named too, where the name fits, once neighbours are this far apart on the screen. */
const NAMING_PIXELS = 44;
/** Half the height of a line of type, how far apart lines are, and how far under its town a name stands. */
const [HALF_PIXELS, LINE_PIXELS, DROP_PIXELS] = [5, 14, 10];
/** Numbers that are wider than their areas are thinned out until they are this far apart. */
const SAMPLE_PIXELS = 26;
/** How far counters may be moved up, as a share of their size, to leave room for the name under them. */
const MOST_LIFT = 0.4;

/** Escapes a name, since Plotly reads a little HTML in its labels. */
const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const isCapital = ({ landmarks }) => landmarks.some(({ kind }) => kind === "capital");
/** Whether an area's name moves out of the way of counters. The others keep still, and may be covered. */
const dodges = (area) => !area.off_map && (!area.number || isCapital(area));

export class Labels {
  #areas;
  #grounds;
  /** The areas whose names move, in the order in which they are placed, and those that are known by a number. */
  #dodging;
  #numbered;

  constructor({ areas, traced }) {
    // The owner's map prints its own numbers.
    this.#areas = traced ? areas.filter(({ name }) => name) : areas;
    this.#grounds = grounds(areas);
    // A small area has the least choice of where its name goes.
    const breadth = (area) => bounds(area.outline.flat()).width;
    this.#dodging = this.#areas.filter(dodges).sort((one, other) => isCapital(other) - isCapital(one) || breadth(one) - breadth(other));
    this.#numbered = this.#areas.filter((area) => !area.off_map && !dodges(area));
  }

  /** Where an area's counters stand: on its town, or a little above it if only that leaves room for the name. */
  standOf(area, { size, scale }) {
    const [[x, y], owns] = [area.centre, this.#grounds.get(area.id)];
    const under = y - 0.58 * size - (HALF_PIXELS + 2) / scale;
    for (let lift = 0; dodges(area) && lift <= MOST_LIFT * size; lift += 1 / scale) {
      if (holds(owns, x, under + lift, scale) && holds(owns, x, under + lift + 2 / scale, scale)) return [x, y + lift];
    }
    return area.centre;
  }

  /** The Plotly `traces`, and the `names` as boxes, each with the id of the area that it is `at`. Names keep off `taken`. */
  lettered(sizes, taken) {
    const moving = this.#moving(sizes, taken);
    return this.#drawn(this.#still(sizes), JSON.stringify(moving));
  }

  // Plotly leaves alone any trace whose arrays are the very same as last time.
  #drawn = remembering((still, json) => {
    const moving = JSON.parse(json);
    const labels = [...still.filter((label) => !moving.some((other) => meet(label, other))), ...moving];
    const traces = Object.keys(FONTS).map((name) => textTrace(name, labels.filter(({ font }) => font === name)));
    return { traces, names: labels.filter(({ font }) => !font.endsWith("numbers")) };
  });

  #moving(sizes, taken) {
    const towns = this.#dodging.filter(({ landmarks }) => landmarks.length).map((area) => townOf(area, sizes.scale));
    const boxes = [...taken, ...towns];
    return this.#placers(sizes).flatMap((place) => {
      const label = place(boxes);
      if (label) boxes.push(label);
      return label ?? [];
    });
  }

  /** For each name, a function that places it among some boxes. It searches again only when those near it have changed. */
  #placers = remembering(({ apart, scale }) =>
    this.#dodging.map((area) => {
      const font = notableIn(area).length ? "notable names" : "names";
      const labels = (wordings) => wordings.map((lines) => labelOf(area, lines, font, DROP_PIXELS / scale, scale));
      const numbered = labels(area.number && apart * scale >= NAMING_PIXELS ? [[area.title]] : []);
      const plain = labels(wrappings(area.name || area.title));
      const reach = reachOf(numbered[0] ?? plain[0], scale);
      const among = remembering((json) => {
        const room = (choices) => roomFor(choices, this.#grounds.get(area.id), JSON.parse(json), scale);
        return room(numbered) ?? room(plain);
      });
      return (boxes) => among(JSON.stringify(boxes.filter((box) => meet(box, reach))));
    }),
  );

  #still = remembering((sizes) => {
    const { apart, scale } = sizes;
    const kept = this.#areas.filter((area) => area.off_map).map((area) => headingOf(area, scale));
    const numbers = this.#numbered.map((area) => labelOf(area, [area.number], "sampled numbers", 0, scale));
    if (numbers.some(({ half }) => half[0] > 0.65 * apart)) return [...kept, ...sampleOf(numbers, SAMPLE_PIXELS / scale)];
    for (const area of this.#numbered.toSorted((one, other) => notableIn(other).length - notableIn(one).length)) {
      const [number, full] = numberingOf(area, sizes);
      const taken = area.name ? [townOf(area, scale), ...kept] : [];
      const room = (label) => label && roomFor([label], this.#grounds.get(area.id), taken, scale);
      const label = room(full) || room(number);
      if (label) kept.push(label);
    }
    return kept;
  });
}

/** Those of the labels that are a `gap` away from all the earlier ones kept. On a grid, that is a regular sample. */
function sampleOf(labels, gap) {
  const kept = [];
  for (const label of labels) {
    const spaced = { ...label, half: label.half.map((length) => length + gap) };
    if (!kept.some((other) => meet(spaced, other))) kept.push(label);
  }
  return kept;
}

/** An area's number, and where that would fit its number and name. Zoomed in, they stand below where counters would. */
function numberingOf(area, { size, apart, scale }) {
  const named = apart * scale >= NAMING_PIXELS;
  const drop = named ? 0.55 * size + 6 / scale : DROP_PIXELS / scale;
  const notable = notableIn(area).length > 0;
  const full = named && area.name && labelOf(area, [area.title], notable ? "notable names" : "names", drop, scale);
  return [labelOf(area, [area.number], "numbers", drop, scale), full && (notable || full.half[0] < 0.65 * area.room.width) && full];
}

/** A name on one line, and if it has several words on two that are as even as can be. */
function wrappings(name) {
  const words = name.split(" ");
  const splits = words.slice(1).map((_, index) => [words.slice(0, index + 1).join(" "), words.slice(index + 1).join(" ")]);
  const longest = (lines) => Math.max(...lines.map(({ length }) => length));
  return [[name], ...splits.sort((one, other) => longest(one) - longest(other)).slice(0, 1)];
}

/** An off-map box has its name along its top. */
function headingOf(area, scale) {
  const { top, height } = bounds(area.outline.flat());
  return { ...labelOf(area, [area.title], "names", 0, scale), y: top - Math.min(9 / scale, height / 2) };
}

/** A label whose first line is `drop` below its area's centre. */
function labelOf({ id, centre: [x, y] }, lines, font, drop, scale) {
  const width = Math.max(...lines.map((line) => widthOf(line, FONTS[font])));
  const more = ((lines.length - 1) * LINE_PIXELS) / 2;
  const half = [width / 2 + 1, HALF_PIXELS + more].map((pixels) => pixels / scale);
  return { at: id, text: lines.map(literal).join("<br>"), font, x, y: y - drop - more / scale, half };
}

const townOf = ({ centre: [x, y] }, scale) => ({ x, y, half: [3 / scale, 3 / scale] });

const ruler = new OffscreenCanvas(1, 1).getContext("2d");

function widthOf(text, { family, size, weight = 400 }) {
  ruler.font = `${weight} ${size}px ${family}`;
  return ruler.measureText(text).width;
}

function textTrace(name, labels) {
  const [x, y, text, ids] = ["x", "y", "text", "at"].map((field) => labels.map((label) => label[field]));
  return { name, mode: "text", x, y, text, ids, textfont: FONTS[name] };
}

/** The id of the area whose name is lettered at a point. */
export const namedAt = (names, [x, y]) => names.findLast((name) => meet(name, { x, y, half: [0, 0] }))?.at;
