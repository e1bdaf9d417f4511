// The key to the map, made from what this game's board and pieces use.

import { byId, capitalised, element, fill, remembering } from "../core/dom.js";
import { counterOf } from "../core/places.js";
import { ARROWS } from "./marks/arrows.js";
import { notableIn } from "./names/landmarks.js";
import { BEYOND, FRONT } from "./layers.js";
import { counterPicture } from "./looks.js";
import { BLOOD, LIT, picture } from "./picture.js";
import { arrowPicture, burstPicture, crossPicture, landmarkPicture, outlinePicture, tallyPicture } from "./marks/signs.js";

/** The symbols whose own names would not do in the key. */
const SYMBOLS = { hq: "headquarters", paras: "airborne", marker: "" };

export function createLegend(page) {
  // Few events add to the key, and each of its pictures costs the browser a document.
  const draw = remembering((parts) => fill(byId("legend"), JSON.parse(parts).map(partView)));
  const show = () => draw(JSON.stringify(partsOf(page)));
  show();
  page.on("grown", show);
}

/** Pairs of a title and its entries. Each entry is a sign and its name, and of several with one name the first is kept. */
function partsOf({ board, timeline }) {
  const onAreas = board.areas.length > 0;
  const parts = {
    Counters: onAreas ? counterEntries(board, timeline) : [],
    Play: [...(timeline.hasTabletop ? surfaceEntries() : []), ...(onAreas ? playEntries(timeline) : [])],
    Ground: onAreas ? groundEntries(board, timeline) : [],
  };
  const distinct = (entries) => [...Map.groupBy(entries.filter(([, name]) => name), ([, name]) => name).values()].map(([first]) => first);
  return Object.entries(parts).map(([title, entries]) => [title, distinct(entries)]);
}

function partView([title, entries]) {
  const items = entries.map(([sign, name]) => element("li", {}, signView(sign), capitalised(name)));
  return items.length > 0 && [element("h2", {}, title), element("ul", {}, items)];
}

/** A blank of each colour, a counter with each symbol, and each mark. All are the art of the game's own pieces. */
function counterEntries(board, timeline) {
  const pieces = timeline.everyLook().map(([id, piece]) => ({ ...counterOf(board, id, piece), piece }));
  pieces.sort((one, other) => one.piece.marks.length - other.piece.marks.length);
  const sample = (source) => ({ ...image(source), className: "counter" });
  const firstOfEach = (key) => [...Map.groupBy(pieces, key).values()].map(([first]) => first);
  const forceOf = ({ seat, colour }) => board.forces[colour] ?? board.sides.find((side) => side.seat === seat)?.name ?? "no side";
  const bySide = (one, other) => one.seat.localeCompare(other.seat);
  const symbolName = ({ symbol }) => SYMBOLS[symbol] ?? symbol.replaceAll("-", " ");
  return [
    ...firstOfEach(forceOf).sort(bySide).map((one) => [sample(picture(one.piece.look.card)), forceOf(one)]),
    ...firstOfEach(symbolName).map((one) => [sample(counterPicture(one.piece, { small: true })), symbolName(one)]),
    ...[...new Map(pieces.flatMap(({ piece }) => piece.look.signs))].map(([mark, sign]) => [image(picture(sign)), mark]),
    ...(pieces.length > 1 ? [[image(tallyPicture(3)), "a pile of three"]] : []),
  ];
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

function playEntries(timeline) {
  const drawn = ([kind]) => timeline.some(({ arrows }) => arrows.some((arrow) => arrow.kind === kind));
  const losses = [
    [image(burstPicture()), "just reduced"],
    [image(crossPicture()), "eliminated"],
  ];
  return [
    ...Object.entries(ARROWS).filter(drawn).map(([kind, colour]) => [image(arrowPicture(colour)), kind]),
    ...(timeline.some(({ kind }) => kind === "loss") ? losses : []),
  ];
}

function groundEntries(board, timeline) {
  const land = board.areas.filter((area) => !area.off_map);
  const terrains = new Map([
    ...land.map((area) => [area.terrain, area.colour]),
    ...Object.values(timeline.scene(timeline.last).terrain ?? {}),
    ...(board.land.length ? [["out of play", BEYOND]] : []),
  ]);
  const meet = board.borders.some(({ areas: [one, other] }) => one !== other);
  const fronts = meet && timeline.some(({ patch }) => Object.keys(patch?.control ?? {}).length);
  const colourOf = (seat) => board.sides.find((side) => side.seat === seat)?.colour;
  return [
    // The owner's scan shows its own ground.
    ...(board.traced ? [] : [...terrains]).map(([name, colour]) => [swatch("terrain", colour), name]),
    ...[...board.lines, ...(fronts ? [FRONT] : [])].map((line) => [swatch(line.kind, line.colour), line.label]),
    ...land.flatMap(notableIn).map(({ kind, seat }) => [image(landmarkPicture([[kind, colourOf(seat)]])), seat ? `${seat} ${kind}` : kind]),
  ];
}

const image = (src) => ({ src });
const swatch = (className, colour) => ({ className, colour });

function signView({ colour, ...properties }) {
  if (properties.src) return element("img", { ...properties, alt: "" });
  const sign = element("i", properties);
  sign.style.color = colour;
  return sign;
}
