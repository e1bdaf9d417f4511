// The step for maps: adding one, and straightening a photograph by its corners.

import { ask, fileButton, hint, input, LONGEST_NAME, messageView, PICTURES, row, stemOf, step } from "../controls.js";
import { button, field } from "../../play/widgets.js";
import { element, fill } from "../../core/dom.js";
import { placesPanel, wantedPlaces } from "./places.js";
import { shape, Stage } from "./stage.js";
import { problemView } from "../../home/adding.js";

const CORNERS = [
  ["Top left corner", 0.1, 0.1],
  ["Top right corner", 0.9, 0.1],
  ["Bottom right corner", 0.9, 0.9],
  ["Bottom left corner", 0.1, 0.9],
];

const pairs = (points) => points.map(({ x, y }) => [x, y]);
const source = ({ file, corners }) => ({ file, ...(corners && { corners: pairs(corners) }) });

export const wantedMap = (map) => ({ name: map.name.trim(), ...source(map), ...wantedPlaces(map) });

/** The map as the game will have it. The server reads it, so a bad picture is found at once. */
async function pictureOf(draft, { file, corners }) {
  const { width, height, preview } = await ask("maps", draft.body(source({ file, corners }), [file]));
  // A scan is shown from its own file, so that its smallest numbers can be read.
  return { width, height, url: corners ? preview : URL.createObjectURL(draft.file(file)) };
}

/** One map's card. `plain` is its picture with no straightening, if that has been fetched already. */
function mapView(draft, map, { matched, plain, remove }) {
  const [stage, panel, message] = [new Stage(), element("div", { className: "panel" }), messageView()];
  const remover = button("Remove this map", remove);
  const unstraightened = async () => (plain ??= await pictureOf(draft, { file: map.file }));

  /** `work`, as a handler that says that it is under way, and then anything that went wrong. */
  const telling = (work) => async () => {
    if (view.ariaBusy === "true") return;
    view.ariaBusy = "true";
    fill(message, "Working…");
    await work().then(
      () => fill(message),
      (error) => fill(message, problemView(error)),
    );
    view.ariaBusy = "false";
  };

  async function showPlaces(corners) {
    const picture = await (corners ? pictureOf(draft, { ...map, corners }) : unstraightened());
    // Pins keep their share of the picture's size, which is near enough after a small change to the corners.
    for (const pin of [...map.cells, ...map.points]) {
      Object.assign(pin, { x: (pin.x * picture.width) / map.width, y: (pin.y * picture.height) / map.height });
    }
    Object.assign(map, { corners, width: picture.width, height: picture.height });
    draft.save();
    stage.show(picture);
    fill(
      panel,
      field("Name of the map", input(map, "name", { required: true })),
      row(button(corners ? "Move the corners" : "Straighten a photograph", telling(showCorners)), remover),
      placesPanel(draft, map, stage, matched, message),
    );
  }

  async function showCorners() {
    stage.show(await unstraightened());
    const start = map.corners ?? CORNERS.map(([, x, y]) => ({ x: x * stage.width, y: y * stage.height }));
    const corners = structuredClone(start);
    const outline = () => stage.draw(shape("polygon", { class: "edge", points: pairs(corners).join(" ") }));
    const pins = corners.map((corner, index) => stage.pin(corner, CORNERS[index][0], outline));
    const choice = (label, chosen, className) => {
      const choose = () => showPlaces(chosen).then(() => panel.querySelector("select, .places button").focus());
      return button(label, telling(choose), className);
    };
    stage.showPins(pins);
    outline();
    fill(
      panel,
      hint("Drag the four pins onto the corners of the map. Zoom in to place them exactly."),
      row(choice("Straighten", corners, "primary"), choice("Use the picture as it is", null)),
    );
    pins[0].focus({ preventScroll: true });
  }

  const view = element("div", { className: "map" }, stage.view, element("div", {}, fill(panel, remover), message));
  telling(() => showPlaces(map.corners))();
  return view;
}

/** `matched` is the catalogue's entry for a game whose own areas are laid over one map, if it is such a game. */
export function mapsStep(draft, matched = null) {
  const { maps } = draft.design;
  const [list, message] = [element("div", { className: "list" }), messageView()];
  const [adder, chooser] = fileButton("Add a map…", { accept: PICTURES, multiple: !matched }, addAll);
  const showAdder = () => (adder.hidden = Boolean(matched) && maps.length > 0);

  function show(map, plain) {
    const remove = () => {
      if (map.cells.length + map.points.length && !confirm(`Remove ${map.name}, with its pins?`)) return;
      maps.splice(maps.indexOf(map), 1);
      draft.drop(map.file);
      draft.save();
      view.remove();
      showAdder();
      adder.focus();
    };
    const view = list.appendChild(mapView(draft, map, { matched, plain, remove }));
    showAdder();
    return view;
  }

  async function addOne(chosen) {
    const file = await draft.keep(chosen);
    const plain = await pictureOf(draft, { file }).catch((error) => {
      draft.drop(file);
      throw error;
    });
    const places = matched ? "matches" : "none";
    maps.push({ name: stemOf(file).slice(0, LONGEST_NAME), file, corners: null, places, cells: [], points: [] });
    show(maps.at(-1), plain).scrollIntoView({ block: "nearest" });
  }

  async function addAll(files) {
    const problems = [];
    fill(message, "Reading the picture…");
    for (const file of files) await addOne(file).catch((error) => problems.push(element("p", {}, problemView(error))));
    fill(message, problems);
  }

  for (const map of maps) show(map);
  const without = !matched && " With no map, each place that you name in play becomes a box.";
  const about = hint("A scan or a photograph, as PNG, JPEG or WebP.", without);
  return step("Maps", list, element("div", { className: "finish" }, adder, chooser, about), message);
}
