// The game page's way to the set-up page: to play an open table's set-up again, or to play on from an import.

import { byId, element } from "../core/dom.js";
import { gameId, offline } from "../core/api.js";

export function createOnward(page) {
  if (offline) return;
  const control = (label, query) =>
    element("button", { onclick: () => location.assign(`/new?${new URLSearchParams(query())}`) }, label);
  const onward = page.replay.seats.length
    ? control("Use this set-up again", () => ({ again: gameId }))
    : control("Play on from here", () => ({ from: gameId, at: page.position }));
  byId("sequels").append(onward);
}
