// The Details tab: the state and history of the piece or area that the reader picked on the map.

import { byId, capitalised, element, fill, remembering } from "../core/dom.js";
import { LIT, positionLink } from "../core/links.js";
import { counterPicture } from "../map/looks.js";
import { explained } from "./codes.js";
import * as onSurface from "./piece.js";
import { areaName, counterOf, surveyed } from "../core/places.js";

const [OPEN, CUT] = ["#0b7a3b", "#c0231d"];

export function createDetails(page) {
  const [panel, summary] = [byId("details"), element("div", { className: "picked" })];
  const isOnSurface = ({ piece }) => page.timeline.hasTabletop && page.timeline.history(piece).length > 0;
  let picked, lines;

  // Drawn again only when what it shows has changed, since most steps leave it as it was.
  const drawSummary = remembering((_, line) => {
    const scene = page.timeline.scene(page.position);
    fill(summary, picked.piece ? pieceView(page, picked.piece, scene) : areaView(page, picked.area, scene));
    page.overlay("details", picked.piece ? lineMarks(picked.piece, line) : areaMarks(picked.area));
  });

  const drawOnSurface = remembering(({ piece }, face, spot) => {
    fill(summary, onSurface.pieceView(page, piece, face, spot));
    page.overlay("details", { pieces: [piece], trail: piece });
  });

  function show() {
    if (!picked) return;
    const { pieces, control, supply, tabletop } = page.timeline.scene(page.position);
    if (isOnSurface(picked)) drawOnSurface(picked, tabletop.faces[picked.piece], tabletop.spots[picked.piece]);
    else if (picked.piece) drawSummary(picked, supply[picked.piece], pieces[picked.piece]);
    else drawSummary(picked, pieces, control);
    const latest = lines.findLast(({ position }) => position <= page.position);
    for (const line of lines) {
      line.view.classList.toggle("later", line.position > page.position);
      line.view.classList.toggle("latest", line === latest);
    }
  }

  function write() {
    if (!picked) return;
    lines = isOnSurface(picked) ? onSurface.historyLines(page, picked.piece) : historyOf(page, picked);
    const close = element("button", { className: "close", title: "Close", ariaLabel: "Close", onclick: forget }, "×");
    const views = lines.map(({ view }) => view);
    fill(
      panel,
      close,
      summary,
      element("h3", {}, picked.piece ? "Its history" : "What happened here"),
      views.length ? element("ul", { className: "history" }, views) : element("p", {}, "Nothing, in this game."),
    );
    show();
  }

  function forget() {
    picked = undefined;
    panel.hidden = true;
    page.overlay("details");
  }

  page.on("pick", ({ piece, area }) => {
    if (!piece && typeof area !== "string") return;
    picked = { piece, area };
    write();
    panel.hidden = false;
    page.emit("reveal", "details");
  });
  panel.hidden = true;
  page.on("position", show);
  page.on("grown", write);
}

function historyOf(page, { piece, area }) {
  const lines = [];
  for (let position = 1; position <= page.timeline.last; position++) {
    const { text, kind, quiet, pieces, areas } = page.timeline.frame(position);
    if (quiet || !(piece ? pieces.includes(piece) : areas.includes(area))) continue;
    const turn = element("span", { className: "when" }, page.timeline.scene(position).turn);
    const view = element("li", {}, positionLink(page, position, turn, element("span", {}, explained(page, text))));
    view.dataset.kind = kind;
    lines.push({ position, view });
  }
  return lines;
}

const sideName = (board, seat) => board.sides.find((side) => side.seat === seat)?.name ?? seat;

function pickButton(page, detail, ...children) {
  return element("button", { className: "pick", onclick: () => page.emit("pick", detail) }, children);
}

function pieceView(page, id, { pieces, supply }) {
  const [{ board }, piece] = [page, pieces[id]];
  const { seat, symbol } = counterOf(board, id, piece);
  const placed = board.areas.some((area) => area.id === piece?.at);
  return [
    piece && element("img", { className: "portrait", src: counterPicture(piece), alt: piece.face }),
    element("h2", {}, id),
    element("p", {}, [sideName(board, seat), symbol, ...(piece?.marks ?? [])].filter(Boolean).join(" · ")),
    element("p", {}, placed ? pickButton(page, { area: piece.at }, areaName(board, piece.at)) : "Not on the map"),
    supply[id] && lineView(board, supply[id]),
  ];
}

function lineView(board, { path, via, holds, cut_at: cutAt }) {
  const names = (areas) => areas.map((id) => areaName(board, id)).join(", ");
  const route = `${via ? `through ${via} ` : ""}to ${names(path.slice(-1))}`;
  const [verdict, words] = holds
    ? ["Line of communication open:", path.length > 1 ? `${route}.` : "it is supplied where it stands."]
    : cutAt.length
      ? ["Line of communication cut", `at ${names(cutAt)}. It would run ${route}.`]
      : ["No line of communication:", "nothing that could supply it is in reach."];
  return element("p", { className: holds ? "supply" : "supply cut" }, element("b", {}, verdict), " ", words);
}

function lineMarks(piece, line) {
  if (!line) return { pieces: [piece] };
  const colour = line.holds ? OPEN : CUT;
  const [ends, label] = line.holds ? [line.path.slice(-1), "supply"] : [line.cut_at, "cut"];
  return {
    pieces: [piece, line.via].filter(Boolean),
    paths: line.path.length > 1 ? [{ areas: line.path, colour, dashed: !line.holds }] : [],
    areas: ends.map((id) => ({ id, colour, label })),
  };
}

const areaMarks = (id) => ({ areas: [{ id, colour: LIT }] });

function areaView(page, id, { pieces, control, terrain: declared }) {
  const { board } = page;
  const { name, terrain, landmarks } = surveyed(board.areas.find((area) => area.id === id), declared);
  const features = [terrain, ...landmarks.map(({ kind, label }) => (label === name ? kind : label))];
  const stack = Object.entries(pieces)
    .filter(([, piece]) => piece.at === id)
    .map(([piece, shown]) => {
      const picture = element("img", { src: counterPicture(shown), alt: shown.face });
      return pickButton(page, { piece, area: id }, picture, piece);
    });
  return [
    element("h2", {}, areaName(board, id)),
    element("p", {}, capitalised(features.filter(Boolean).join(" · "))),
    control[id] && element("p", {}, `Held by ${sideName(board, control[id])}`),
    element("div", { className: "occupants" }, stack.length ? stack : "Nobody is here."),
  ];
}
