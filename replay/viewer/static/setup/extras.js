// The step for what lies beside the map: tracks, off-map boxes, cups and decks.

import { bound, hint, input, messageView, removeButton, row, step } from "./controls.js";
import { button, field } from "../play/widgets.js";
import { element, fill } from "../core/dom.js";

const opening = (track) => field("Starts at", input(track, "start", { type: "number", placeholder: 0 }));
const contents = (label) => (pile) => field(label, bound(element("textarea", { rows: 3 }), pile, "items"));

const KINDS = [
  { key: "tracks", noun: "track", label: "Track", example: "Victory points", more: opening },
  { key: "boxes", noun: "box", label: "Box", example: "Reserve" },
  { key: "cups", noun: "cup", label: "Cup", example: "Random events", more: contents("Chits, one on each line") },
  { key: "decks", noun: "deck", label: "Deck", example: "Strategy cards", more: contents("Cards, one on each line") },
];

function kindView(draft, { key, noun, label, example, more }) {
  const things = draft.design[key];
  const list = element("div", { className: "list" });

  function thingView(thing) {
    const remove = () => {
      things.splice(things.indexOf(thing), 1);
      draft.save();
      view.remove();
      adder.focus();
    };
    const name = field(label, input(thing, "name", { placeholder: `Such as ${example}` }));
    const view = row(name, more?.(thing), removeButton(`this ${noun}`, remove));
    return view;
  }

  const adder = button(`Add a ${noun}`, () => {
    things.push({ name: "" });
    list.appendChild(thingView(things.at(-1))).querySelector("input").focus();
  });
  return element("div", { className: "list" }, fill(list, things.map(thingView)), adder);
}

export function extrasStep(draft) {
  const kinds = KINDS.map((kind) => kindView(draft, kind));
  return step(
    "Tracks, boxes, cups and decks",
    element("div", { className: "kinds" }, kinds),
    hint("For a card or chit with a face of its own, make a counter that starts in its deck or cup."),
    messageView(),
  );
}

/** These parts of the kit. A row that was left wholly empty is no part of it. */
export function wantedExtras({ tracks, boxes, cups, decks }) {
  const filled = (things) => things.filter((thing) => Object.values(thing).some((value) => value.trim()));
  const lines = (text) => text.split("\n").flatMap((line) => line.trim() || []);
  const pile = ({ name, items = "" }) => ({ name: name.trim(), items: lines(items) });
  return {
    tracks: filled(tracks).map(({ name, start }) => ({ name: name.trim(), start: Number(start ?? 0) })),
    boxes: filled(boxes).map(({ name }) => name.trim()),
    cups: filled(cups).map(pile),
    decks: filled(decks).map(pile),
  };
}
