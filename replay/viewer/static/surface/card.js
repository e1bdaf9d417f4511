// The card that lays out a stack or a deck, top first, so that any piece in it can be read and picked.

import { counted, element } from "../core/dom.js";
import { fillCard } from "../map/inspector.js";
import { faceView } from "./faces.js";

const FACE_PIXELS = 240;

/** Shows the counters of one stack, or with none hides the card. */
export function showStack(stack, { held, pick, close }) {
  if (!stack.length) return fillCard();
  const { at, x, y, in_deck: deck } = stack[0].spot;
  const parts = [
    element("h2", {}, at && at !== "offboard" ? at : `${x}, ${y}`),
    stack.length > 1 && element("p", {}, counted(stack.length, "piece"), deck ? " in a deck" : "", ", top first"),
    element(
      "ul",
      {},
      stack.map((counter) => pieceView(counter, () => pick(counter))),
    ),
  ];
  fillCard(parts, { held, close });
}

function pieceView({ id, face }, onclick) {
  const state = [...(face.marks ?? []), ...(face.masked ? ["face down"] : [])].join(", ");
  const words = element("span", {}, face.name || "Unnamed piece", element("small", {}, state));
  const picture = Object.assign(faceView(face, FACE_PIXELS), { ariaHidden: "true" });
  return element("li", {}, element("button", { value: id, onclick }, picture, words));
}
