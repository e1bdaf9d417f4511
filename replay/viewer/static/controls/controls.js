// The buttons and keys that move through a game.

import { byId, element, fill } from "../core/dom.js";
import { bindKeys } from "./keys.js";
import { spoken } from "../log/talk/passages.js";
import { markAt } from "./rail.js";

/** The ways to step in this game: where each stops, and its keys for back and forward. */
function strides({ timeline, replay }) {
  const frame = (at) => timeline.frame(at);
  const refereed = {
    order: { one: "an order", keys: ["Shift+←", "Shift+→"], stops: (at) => timeline.isChoice(at), toEnd: true },
    combat: { one: "a combat", keys: ["Shift+C", "C"], stops: (at) => frame(at).kind === "combat" },
    phase: { one: "a phase", keys: ["Shift+P", "P"], stops: (at) => timeline.phaseAt(at).first === at, toEnd: true },
  };
  const open = {
    remark: { one: "a remark", keys: ["Shift+←", "Shift+→"], stops: (at) => spoken(frame(at)).length > 0 },
    roll: { one: "a roll", keys: ["Shift+R", "R"], stops: (at) => frame(at).rolls.length > 0 },
    log: { one: "a log", keys: ["Shift+L", "L"], stops: (at) => Boolean(frame(at).chapter), toEnd: true },
  };
  return {
    event: { one: "an event", keys: ["←", "→"], stops: () => true, toEnd: true },
    ...(replay.has.rules ? refereed : open),
    turn: { one: "a turn", keys: ["↑", "↓"], stops: (at) => timeline.turnAt(at).first === at, toEnd: true },
    note: {
      one: replay.seats.length ? "a note or dispute" : "a note",
      keys: ["Shift+N", "N"],
      stops: (at) => markAt(timeline, at) !== undefined,
    },
  };
}

export function createControls(page) {
  const { timeline } = page;
  const ways = strides(page);
  const menu = byId("stride");
  const buttons = {
    first: () => 1,
    "jump-back": () => next(ways[menu.value], -1),
    back: () => next(ways.event, -1),
    forward: () => next(ways.event, 1),
    "jump-forward": () => next(ways[menu.value], 1),
    last: () => timeline.last,
  };

  function next({ stops, toEnd }, direction) {
    const end = direction > 0 ? timeline.last : 1;
    return timeline.seek(page.position, direction, stops) ?? (toEnd ? end : undefined);
  }

  function nameJumps() {
    const { one, keys } = ways[menu.value];
    Object.assign(byId("jump-back"), { ariaLabel: `Back ${one}`, title: `Back ${one} (${keys[0]})` });
    Object.assign(byId("jump-forward"), { ariaLabel: `Forward ${one}`, title: `Forward ${one} (${keys[1]})` });
  }

  function show() {
    // Not `disabled`: a button would lose the keyboard's focus on reaching the end.
    for (const [id, to] of Object.entries(buttons)) byId(id).ariaDisabled = String((to() ?? page.position) === page.position);
  }

  fill(
    menu,
    Object.keys(ways).flatMap((name) => (name === "event" ? [] : element("option", {}, name))),
  ).value = page.replay.has.rules ? "turn" : "remark";
  nameJumps();
  menu.addEventListener("change", nameJumps);
  menu.addEventListener("change", show);
  for (const [id, to] of Object.entries(buttons)) byId(id).addEventListener("click", () => page.move(to));
  for (const way of Object.values(ways)) {
    const [back, forward] = way.keys;
    bindKeys(`Back or forward ${way.one}`, {
      [back]: () => page.move(() => next(way, -1)),
      [forward]: () => page.move(() => next(way, 1)),
    });
  }
  bindKeys("First or last", { Home: () => page.go(1), End: () => page.go(timeline.last) });
  page.on("position", show);
  page.on("grown", show);
}
