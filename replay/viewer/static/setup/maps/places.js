// How a map names its places: by a grid, by points, by a game's own areas, or not at all. Each is given with pins.

import { ask, bound, hint, input, previewing, removeButton } from "../controls.js";
import { button, field, select } from "../../play/widgets.js";
import { counted, element, fill } from "../../core/dom.js";
import { shape } from "./stage.js";

/** Above this many cells only some are numbered, since a browser is slow to draw so much text. */
const MOST_NUMBERS = 4000;

const CHOICES = [
  ["none", "None: pieces lie anywhere"],
  ["flat", "Hexes with flat tops ⬣"],
  ["pointed", "Hexes with pointed tops ⬢"],
  ["square", "Squares"],
  ["points", "Named points"],
];

const gridOf = (noun) => ({
  pins: "cells",
  noun,
  label: "Number",
  most: 3,
  help:
    `Click the middle of a ${noun} near one corner, and type its number, such as 0101 or A1. ` +
    "Do the same near the opposite corner. If the lines drift, drag the pins or add a third.",
  preview: gridPreview,
});

const KINDS = {
  flat: gridOf("hex"),
  pointed: gridOf("hex"),
  square: gridOf("square"),
  points: { pins: "points", noun: "point", label: "Name", help: "Click each place on the map, and type its name." },
  matches: {
    pins: "points",
    noun: "point",
    label: "Area",
    help: "Click the middle of three or more areas that lie far apart and not in a line, and say which each is.",
    preview: matchesPreview,
  },
};

const named = (pins) => pins.map((pin) => ({ ...pin, name: pin.name.trim() })).filter(({ name }) => name);

/** The fields of a kit's map that name its places. */
export function wantedPlaces({ places, cells, points, swap = false, stagger = false }) {
  if (places === "none") return {};
  if (places === "points") return { points: named(points) };
  if (places === "matches") return { matches: named(points).map(({ name, x, y }) => ({ area: name, x, y })) };
  return { grid: { shape: places, cells: named(cells), swap, stagger } };
}

const outlines = (shapes) => shape("path", { class: "lines", d: shapes.map((one) => `M${one.join("L")}Z`).join("") });

function labels(size, items) {
  const texts = items.map(([x, y, name]) => shape("text", { x, y }, name));
  return shape("g", { class: "numbers", "font-size": size, "stroke-width": size / 4 }, texts);
}

async function gridPreview(map) {
  const { grid } = wantedPlaces(map);
  if (grid.cells.length < 2) return null;
  const { cells, outline, doubts } = await ask("grids", { ...grid, width: map.width, height: map.height });
  const radius = Math.hypot(...outline[0]);
  const every = Math.ceil(cells.length / MOST_NUMBERS);
  // Below the middle, so that a number hides neither the printed one nor a pin.
  const numbers = cells.filter((_, index) => index % every === 0).map(([x, y, name]) => [x, y + radius * 0.55, name]);
  return {
    shapes: [outlines(cells.map(([x, y]) => outline.map(([dx, dy]) => [x + dx, y + dy]))), labels(radius / 3, numbers)],
    words: `The grid has ${counted(cells.length, "place")}. Check that its lines and numbers agree with the map’s.`,
    doubts,
  };
}

async function matchesPreview(map, game) {
  const { matches } = wantedPlaces(map);
  if (matches.length < 3) return null;
  const { areas } = await ask("matches", { game: game.id, matches, width: map.width, height: map.height });
  const names = areas.map(({ x, y, name }) => [x, y, name]);
  return {
    shapes: [outlines(areas.map(({ outline }) => outline)), labels(map.height / 110, names)],
    words: "Check that the areas lie on the map’s own. If they drift, drag the pins or add more.",
  };
}

/** The pins of one `kind`, on the stage and as a list of their names, with a preview of what they give. */
function pinsPanel(draft, map, stage, { kind, matched, message }) {
  const points = map[kind.pins];
  const [list, verdict] = [element("ol", { className: "pins" }), element("div", { className: "list", role: "status" })];
  const current = () => list.isConnected;
  const preview = previewing(message, async () => (current() ? kind.preview?.(map, matched) : null), showPreview);
  const changed = () => {
    draft.save();
    preview();
  };

  function showPreview(answer) {
    if (!current()) return;
    const doubtView = ({ choice, text }) =>
      element("label", {}, input(map, choice, { type: "checkbox", name: choice }, changed), " ", text);
    const focused = verdict.querySelector(":focus")?.name;
    stage.draw(answer?.shapes);
    fill(verdict, answer && hint(answer.words), answer?.doubts?.map(doubtView));
    verdict.querySelector(`[name="${focused}"]`)?.focus();
  }

  function nameControl(point, ariaLabel, renamed) {
    if (!matched) return input(point, "name", { ariaLabel, required: true, placeholder: kind.label }, renamed);
    const areas = matched.own_map.areas.map(({ id, name }) => [id, name]);
    return bound(select({ ariaLabel, required: true }, [["", "Which area?"], ...areas]), point, "name", renamed);
  }

  function views(point, index) {
    const title = `${kind.noun} ${index + 1}`;
    const pin = stage.pin(point, `Pin of ${title}`, changed);
    const showName = () => (pin.dataset.name = point.name || index + 1);
    const name = nameControl(point, `${kind.label} of ${title}`, () => {
      showName();
      changed();
    });
    const remove = () => {
      points.splice(index, 1);
      showPins();
      adder.focus();
    };
    showName();
    return [pin, element("li", { className: "field" }, name, removeButton(title, remove))];
  }

  function showPins() {
    const both = points.map(views);
    stage.showPins(both.map(([pin]) => pin));
    fill(
      list,
      both.map(([, item]) => item),
    );
    adder.hidden = points.length === kind.most;
    changed();
    return both.at(-1);
  }

  /** Put a pin at `point`, and give it and its row. A last pin that has no name yet is moved there instead. */
  function put(point) {
    if (points.at(-1)?.name === "") points.pop();
    if (points.length !== kind.most) points.push({ ...point, name: "" });
    return showPins();
  }

  const adder = button("Add a pin in the middle", () => put(stage.middle())[0].focus());
  stage.clicked = (point) => {
    put(point)[1].firstChild.focus({ preventScroll: true });
    list.scrollTop = list.scrollHeight;
  };
  showPins();
  return [hint(kind.help), list, adder, verdict];
}

/** The controls for the places of `map`, which is on `stage`. What is wrong with them is told to `message`. */
export function placesPanel(draft, map, stage, matched, message) {
  const panel = element("div", { className: "list places" });
  const show = () => {
    const kind = KINDS[map.places];
    stage.clicked = null;
    stage.draw();
    stage.showPins();
    fill(message);
    fill(panel, kind && pinsPanel(draft, map, stage, { kind, matched, message }));
  };
  show();
  return [!matched && field("Grid or points", bound(select({}, CHOICES), map, "places", show)), panel];
}
