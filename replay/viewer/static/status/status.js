// Shows the turn, phase, result, sides, tracks and panels.

import { byId, capitalised, element, fill, remembering } from "../core/dom.js";
import { explained } from "../event/codes.js";
import { playersOf, playerView } from "./players.js";
import { SET_UP } from "../core/timeline.js";

export function createStatus(page) {
  const { timeline, replay } = page;
  const { sides } = page.board;
  const showTracks = remembering((tracks, seatTracks, panels) => {
    const { bySeat, common } = sortTracks(tracks, seatTracks);
    const rows = [...bySeat].map(([name, values]) =>
      row(
        page,
        name,
        sides.map(({ seat }) => values[seat] ?? ""),
      ),
    );
    const head = element(
      "tr",
      {},
      element("td"),
      sides.map((side) => element("th", {}, seatView(side))),
    );
    fill(byId("tracks"), rows.length > 0 && head, rows);
    fill(
      byId("panels"),
      [...common, ...Object.entries(panels)].map(([name, value]) => row(page, name, [value])),
    );
  });
  const showSides = () => fill(byId("sides"), sides.map(sideView), Object.entries(playersOf(timeline)).map(namedView));
  showSides();
  page.on("grown", showSides);

  function sideView(side) {
    const player = replay.players[side.seat] ?? (replay.bots[side.seat] && `${replay.bots[side.seat]} bot`);
    return element("li", {}, seatView(side), element("span", {}, side.name !== side.seat && side.name, element("small", {}, player)));
  }

  function namedView([name, side]) {
    return element("li", {}, playerView(page, name), side);
  }

  // Writing the same words again would lay out the page again.
  const [writeTurn, writePhase] = ["turn", "phase"].map((id) => remembering((words) => fill(byId(id), words ? explained(page, words) : null)));
  const showTurn = () => writeTurn(timeline.turnAt(page.position).label || (replay.has.rules ? "Before play" : ""));

  page.on("annotated", showTurn);
  page.on("position", (position) => {
    const { phase, outcome, tracks, seat_tracks: seatTracks, panels } = timeline.scene(position);
    showTurn();
    writePhase(position >= SET_UP && phase && capitalised(phase));
    byId("result").textContent = outcome ?? "";
    showTracks(tracks, seatTracks, panels);
  });
}

export function seatView({ seat, colour }) {
  const badge = element("b", { className: "seat" }, seat);
  badge.style.background = colour;
  return badge;
}

/** The seats' tracks, by title and then by seat, and the `common` ones as pairs of a name and a value. */
function sortTracks(tracks, seatTracks) {
  const bySeat = new Map();
  const common = [];
  for (const [name, value] of Object.entries(tracks)) {
    const { seat, title } = seatTracks[name] ?? {};
    if (seat) bySeat.set(title, { ...bySeat.get(title), [seat]: value });
    else common.push([name, value]);
  }
  return { bySeat, common };
}

function row(page, name, values) {
  const title = name.length <= 2 ? name.toUpperCase() : capitalised(name);
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, explained(page, title)),
    values.map((value) => element("td", {}, explained(page, value))),
  );
}
