// Shows the turn, phase, result, sides, tracks and panels.

import { byId, capitalised, element, fill, remembering } from "../core/dom.js";
import { SET_UP } from "../core/timeline.js";

export function createStatus(page) {
  const { timeline, replay } = page;
  const { sides } = page.board;
  const showTracks = remembering((tracks, panels) => {
    const { bySeat, common } = sortTracks(tracks, sides);
    const rows = [...bySeat].map(([name, values]) =>
      row(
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
      [...common, ...Object.entries(panels)].map(([name, value]) => row(name, [value])),
    );
  });
  const showSides = () => fill(byId("sides"), sides.map(sideView));
  showSides();
  page.on("grown", showSides);

  function sideView(side) {
    const player = replay.players[side.seat] ?? (replay.bots[side.seat] && `${replay.bots[side.seat]} bot`);
    return element("li", {}, seatView(side), element("span", {}, side.name, element("small", {}, player)));
  }

  function resultText({ winner, kind }) {
    const side = sides.find(({ seat }) => seat === winner);
    return side ? `${side.name}: ${kind}` : capitalised(kind);
  }

  page.on("position", (position) => {
    const { turn, phase, result, tracks, panels } = timeline.scene(position);
    const begun = position >= SET_UP;
    byId("turn").textContent = begun && turn ? turnName(turn) : "Before play";
    byId("phase").textContent = begun ? capitalised(phase) : "";
    byId("result").textContent = result ? resultText(result) : "";
    showTracks(tracks, panels);
  });
}

/** A game may call its turns `3` or `J1`, or else `Day 1` or `Set-up`. */
export const turnName = (turn) => (/^\S*\d\S*$/.test(turn) ? `Turn ${turn}` : capitalised(turn));

export function seatView({ seat, colour }) {
  const badge = element("b", { className: "seat" }, seat);
  badge.style.background = colour;
  return badge;
}

// A track whose name ends in a seat, such as "vp NO", goes in that seat's column.
function sortTracks(tracks, sides) {
  const bySeat = new Map();
  const common = [];
  for (const [name, value] of Object.entries(tracks)) {
    const seat = sides.find((side) => name.endsWith(` ${side.seat}`))?.seat;
    const title = seat && name.slice(0, -seat.length - 1);
    if (seat) bySeat.set(title, { ...bySeat.get(title), [seat]: value });
    else common.push([name, value]);
  }
  return { bySeat, common };
}

function row(name, values) {
  const title = name.length <= 2 ? name.toUpperCase() : capitalised(name);
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, title),
    values.map((value) => element("td", {}, value)),
  );
}
