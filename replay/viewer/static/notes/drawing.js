// Arrows and highlights: showing those that are saved, and making new ones by picking areas, or points of a surface.

import { byId, capitalised, element, fill } from "../core/dom.js";
import { areaName } from "../core/places.js";
import { button } from "../play/widgets.js";

const POINT_FIELDS = ["surface", "x", "y"];
const COLOURS = { red: "#e0301e", blue: "#1f6fe0", green: "#1d9e3c", yellow: "#f5c400" };

/** Whether two places, or two paths, are the same. A stored point's fields may come in any order. */
export const alike = (one, other) => JSON.stringify(one, POINT_FIELDS) === JSON.stringify(other, POINT_FIELDS);

const washOf = (id, colour) => ({ id, colour: COLOURS[colour], foremost: true });

export function overlayOf(drawings) {
  const all = (list) => drawings.flatMap((drawing) => drawing[list]);
  return {
    paths: all("arrows").map(({ path, colour }) => ({ areas: path, colour: COLOURS[colour], arrow: true })),
    areas: all("highlights").map(({ area, colour }) => washOf(area, colour)),
  };
}

/** A drawing that is being made. Its `palette` lies on the map, since on a phone the tabs are out of sight. */
export class Sketch {
  #page;
  /** The drawing after each stroke, so that strokes can be undone. */
  #versions;
  #colour = "red";
  #from;
  #hint = element("p", { role: "status" });
  #palette;
  #changed;

  constructor(page, { arrows = [], highlights = [] }, { save, cancel, changed }) {
    [this.#page, this.#versions, this.#changed] = [page, [{ arrows, highlights }], changed];
    this.#palette = element(
      "div",
      { id: "palette", role: "group", ariaLabel: "Drawing" },
      this.#hint,
      Object.keys(COLOURS).map((colour) => this.#swatch(colour)),
      button("Undo", () => this.#undo()),
      button("Save", save, "primary"),
      button("Cancel", cancel),
    );
  }

  get drawing() {
    return this.#versions.at(-1);
  }

  begin() {
    byId("inspector").after(this.#palette);
    this.#page.emit("sketching", true);
    this.#show();
  }

  end() {
    this.#palette.remove();
    this.#page.emit("sketching", false);
    this.#page.overlay("sketch");
  }

  pick(area) {
    const [colour, { arrows, highlights }] = [this.#colour, this.drawing];
    // An arrow cannot lead from one surface to another, so a pick on another begins afresh.
    const from = this.#from?.surface === area.surface ? this.#from : undefined;
    this.#from = from === undefined ? area : undefined;
    if (alike(from, area)) this.#versions.push({ arrows, highlights: toggled(highlights, { area, colour }, "area") });
    else if (from) this.#versions.push({ highlights, arrows: toggled(arrows, { path: [from, area], colour }, "path") });
    this.#changed();
    this.#show();
  }

  #undo() {
    if (!this.#from && this.#versions.length > 1) this.#versions.pop();
    this.#from = undefined;
    this.#changed();
    this.#show();
  }

  #swatch(colour) {
    const onchange = () => {
      this.#colour = colour;
      this.#show();
    };
    const name = capitalised(colour);
    const properties = { type: "radio", name: "pencil", ariaLabel: name, title: name, onchange };
    const swatch = element("input", { ...properties, checked: colour === this.#colour });
    swatch.style.background = COLOURS[colour];
    return swatch;
  }

  #show() {
    const marks = overlayOf([this.drawing]);
    if (this.#from) marks.areas.unshift(washOf(this.#from, this.#colour));
    fill(this.#hint, hintAfter(this.#page, this.#from));
    this.#page.overlay("sketch", marks);
  }
}

function hintAfter({ board, timeline }, from) {
  if (from) return `From ${timeline.hasTabletop ? "there" : areaName(board, from)}: now pick where to.`;
  return `Pick two ${timeline.hasTabletop ? "points" : "areas"} for an arrow, or one twice for a highlight.`;
}

/** The strokes with `stroke` added. One in the same place is removed if it has this colour, and recoloured if not. */
function toggled(strokes, stroke, place) {
  const there = strokes.find((other) => alike(other[place], stroke[place]));
  const others = strokes.filter((other) => other !== there);
  return there?.colour === stroke.colour ? others : [...others, stroke];
}
