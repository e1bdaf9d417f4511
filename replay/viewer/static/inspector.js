// The area under the pointer, with its whole stack laid out.

import { byId, element, fill } from "./dom.js";
import { counterPicture } from "./map/counter.js";
import { seatView } from "./status.js";

export function inspect(board, scene, area) {
  const card = byId("inspector");
  card.hidden = !area;
  if (!area) return;
  const master = board.sides.find(({ seat }) => seat === scene.control[area.id]);
  const stack = Object.entries(scene.pieces).filter(([, piece]) => piece.at === area.id);
  const features = [area.terrain, ...area.landmarks.map(({ kind, label }) => (label === area.name ? kind : label))];
  fill(
    card,
    element("h2", {}, area.off_map ? area.name : `${area.id} ${area.name}`, master && seatView(master)),
    element("p", {}, features.filter(Boolean).join(" · ")),
    element(
      "ul",
      {},
      stack.map(([id, piece]) => pieceView(board, id, piece)),
    ),
  );
}

function pieceView(board, id, piece) {
  return element(
    "li",
    {},
    element("img", { src: counterPicture(board, id, piece), alt: piece.face }),
    element("span", {}, id, element("small", {}, piece.marks.join(", "))),
  );
}
