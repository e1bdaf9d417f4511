// "What if…" and "Play on from here", and a link back from the games that they make.
// `page.emit("fork", { at, readings })` offers a fork; `readings` gives a choice by each reading's id.

import { byId, element, fill } from "../core/dom.js";
import { gameId, gameRequest, offline } from "../core/api.js";
import { browserStorage } from "../core/storage.js";
import { offerNewGame } from "./dialog.js";

const ORIGINS = { forked: "A sandbox, forked from ", resumed: "Resumed from " };

export function createForks(page) {
  if (offline) return;
  const { timeline } = page;
  const control = (id, label, onclick) => element("button", { id, onclick }, label);
  const resumable = page.readOnly && !timeline.scene(timeline.last).result;
  byId("sequels").append(control("what-if", "What if…", () => page.emit("fork", { at: page.position })));
  if (resumable) byId("sequels").append(control("play-on", "Play on from here", () => playOn(page)));
  page.on("fork", ({ at, readings = {} }) => whatIf(page, at, readings));
  // Ignore a failure: the log names the origin too, so only the link is lost.
  showOrigin(timeline, byId("origin")).catch(() => {});
}

function whatIf(page, at, readings) {
  offerNewGame(page, {
    path: "/forks",
    title: `What if… from position ${at}`,
    about:
      "A private sandbox in which you hold every seat. It has its own dice, and this game is left as it is. " +
      "Until this game is over, any secret hands and rolls are dealt afresh there, yours too.",
    action: "Make the sandbox",
    fork: { at, readings },
  });
}

function playOn(page) {
  page.go(page.timeline.last);
  offerNewGame(page, {
    path: "/resume",
    title: `Play on from position ${page.timeline.last}`,
    about: "A private game that keeps this one’s history, notes and open disputes, with new seats and new dice.",
    action: "Play on",
  });
}

async function showOrigin(timeline, view) {
  const position = timeline.seek(timeline.last + 1, -1, (at) => timeline.frame(at).type in ORIGINS);
  if (!position) return;
  const [{ type, data }] = (await gameRequest(`/events?after=${position - 1}&limit=1`)).events;
  const parent = data.parent ?? browserStorage.get(`parent:${gameId}`);
  const words = `position ${data.at} of ${parent ? `game ${parent}` : "another game"}`;
  const href = parent && `/games/${encodeURIComponent(parent)}?at=${data.at}`;
  const link = href ? element("a", { href, title: `Hash ${data.hash}` }, words) : words;
  fill(view, ORIGINS[type], link).hidden = false;
}
