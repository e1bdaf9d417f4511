// A card for one area, with its whole stack laid out so that any counter in it can be read and picked.

import { byId, element, fill } from "../core/dom.js";
import { counterPicture } from "./looks.js";
import { stacksOf } from "./stacks.js";
import { surveyed } from "../core/places.js";
import { seatView } from "../status/status.js";

export function inspect(board, scene, area, { held, pick, close }) {
  if (!area) return fillCard();
  const master = board.sides.find(({ seat }) => seat === scene.control[area.id]);
  const stack = stacksOf(scene.pieces).get(area.id) ?? [];
  const features = [surveyed(area, scene.terrain).terrain, ...area.landmarks.map(({ kind, label }) => (label === area.name ? kind : label))];
  const parts = [
    element("h2", {}, area.title, master && seatView(master)),
    element("p", {}, features.filter(Boolean).join(" · ")),
    element(
      "ul",
      {},
      stack.map((id) => pieceView(id, scene.pieces[id], () => pick(area, id))),
    ),
  ];
  fillCard(parts, { held, close });
}

/** Shows the card, or with no `parts` hides it. One that is `held` open takes clicks. Otherwise they pass through. */
export function fillCard(parts, { held, close } = {}) {
  const card = byId("inspector");
  card.hidden = !parts;
  if (!parts) return;
  const focused = card.contains(document.activeElement) && document.activeElement.value;
  card.classList.toggle("held", held);
  fill(card, parts, held && element("button", { className: "close", ariaLabel: "Close", onclick: close }, "×"));
  if (focused) ([...card.querySelectorAll("button")].find(({ value }) => value === focused) ?? byId("map")).focus();
}

function pieceView(id, piece, onclick) {
  const picture = element("img", { src: counterPicture(piece), alt: piece.face });
  const words = element("span", {}, id, element("small", {}, piece.marks.join(", ")));
  return element("li", {}, element("button", { value: id, onclick }, picture, words));
}
