// The key to the map, made from what this game's board and pieces use.

import { byId, capitalised, element, fill } from "./dom.js";
import { markPicture } from "./map/counter.js";
import { FRONT, LANDMARKS } from "./map/layers.js";

export function drawLegend(board, timeline) {
  const land = board.areas.filter((area) => !area.off_map);
  const terrains = new Map(land.map((area) => [area.terrain, area.colour]));
  const lines = new Map([...board.lines, FRONT].map((line) => [line.label, line]));
  const landmarks = new Set(land.flatMap((area) => area.landmarks.map(({ kind }) => kind)));
  const entries = [
    ...[...terrains].map(([name, colour]) => [swatch("terrain", colour), name]),
    ...[...lines].map(([name, line]) => [swatch(line.kind, line.colour), name]),
    ...[...landmarks].map((kind) => [element("i", {}, LANDMARKS[kind].glyph), kind]),
    ...[...timeline.marks()].map((mark) => [element("img", { src: markPicture(mark), alt: "" }), mark]),
  ];
  fill(
    byId("legend"),
    entries.map(([sign, name]) => element("li", {}, sign, capitalised(name))),
  );
}

function swatch(kind, colour) {
  const sign = element("i", { className: kind });
  sign.style.color = colour;
  return sign;
}
