// The key to the map, made from what this game's board and pieces use.

import { byId, capitalised, element, fill } from "../core/dom.js";
import { ARROWS } from "./marks/arrows.js";
import { notableIn } from "./labels.js";
import { FRONT } from "./layers.js";
import { BLOOD, LIT, picture } from "./picture.js";
import { arrowPicture, burstPicture, crossPicture, landmarkPicture, outlinePicture } from "./marks/signs.js";

export function drawLegend(board, timeline) {
  const onAreas = board.areas.length > 0 || !timeline.hasTabletop;
  const all = [...(timeline.hasTabletop ? surfaceEntries() : []), ...(onAreas ? boardEntries(board, timeline) : [])];
  const entries = [...new Map(all.map((entry) => [entry[1], entry])).values()];
  fill(
    byId("legend"),
    entries.filter(([, name]) => name).map(([sign, name]) => element("li", {}, sign, capitalised(name))),
  );
}

function surfaceEntries() {
  return [
    [image(outlinePicture(LIT)), "just moved or changed"],
    [image(arrowPicture(ARROWS.move)), "move"],
    [image(outlinePicture(BLOOD)), "gone to another map"],
    [image(crossPicture()), "removed"],
    [image(outlinePicture()), "picked"],
  ];
}

function boardEntries(board, timeline) {
  const land = board.areas.filter((area) => !area.off_map);
  const terrains = new Map([
    ...land.map((area) => [area.terrain, area.colour]),
    ...Object.values(timeline.scene(timeline.last).terrain ?? {}),
  ]);
  const meet = board.borders.some(({ areas: [one, other] }) => one !== other);
  const fronts = meet && timeline.some(({ patch }) => Object.keys(patch?.control ?? {}).length);
  const drawn = ([kind]) => timeline.some(({ arrows }) => arrows.some((arrow) => arrow.kind === kind));
  const losses = [
    [image(burstPicture()), "just reduced"],
    [image(crossPicture()), "eliminated"],
  ];
  const lines = new Map([...board.lines, ...(fronts ? [FRONT] : [])].map((line) => [line.label, line]));
  const landmarks = new Set(land.flatMap(notableIn).map(({ kind }) => kind));
  return [
    // The owner's scan shows its own ground.
    ...(board.traced ? [] : [...terrains]).map(([name, colour]) => [swatch("terrain", colour), name]),
    ...[...lines].map(([name, line]) => [swatch(line.kind, line.colour), name]),
    ...[...landmarks].map((kind) => [image(landmarkPicture([[kind]])), kind]),
    ...board.sides.map((side) => [image(picture(side.card)), `${side.seat} counter`]),
    ...[...timeline.marks()].map(([mark, sign]) => [image(picture(sign)), mark]),
    ...Object.entries(ARROWS).filter(drawn).map(([kind, colour]) => [image(arrowPicture(colour)), kind]),
    ...(timeline.some(({ kind }) => kind === "loss") ? losses : []),
  ];
}

const image = (src) => element("img", { src, alt: "" });

function swatch(kind, colour) {
  const sign = element("i", { className: kind });
  sign.style.color = colour;
  return sign;
}
