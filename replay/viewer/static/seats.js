// The seats that this browser holds. Each is `{ id, tokens, used, refused }`, under a key of its own so that two tabs
// never overwrite each other. `tokens` runs from the invitation to the one that works now: any of them finds the seat.

import { browserShelf, tabShelf } from "./storage.js";

/** `{ id, token }` for each token that the server has not refused, the last used first. */
export function heldSeats() {
  return usable().map(({ id, tokens }) => ({ id, token: tokens.at(-1) }));
}

export function holdSeat(id, token) {
  if (!find(id, token)) save({ id, tokens: [token], used: 0 });
}

/** Make this tab the holder of `token`, or with none of the seat that it had, or else of the one last used. */
export function sit(id, token) {
  if (token) holdSeat(id, token);
  const seat = token ? find(id, token) : (tabSeat(id) ?? usable().find((held) => held.id === id));
  if (!seat) return;
  save({ ...seat, used: Date.now(), refused: false });
  tabShelf.set(`sitting:${id}`, seat.tokens[0]);
}

export function tabToken(id) {
  return tabSeat(id)?.tokens.at(-1) ?? null;
}

export function replaceToken(id, token) {
  const seat = tabSeat(id);
  if (seat) save({ ...seat, tokens: [...seat.tokens, token] });
  else sit(id, token);
}

/** Leave a seat that the server refuses. It is kept, since a token whose joining is still queued will work later. */
export function standUp(id) {
  save({ ...tabSeat(id), refused: true });
  tabShelf.set(`sitting:${id}`, null);
}

function usable() {
  const seats = browserShelf.all("seat:").filter((seat) => !seat.refused);
  return seats.sort((one, other) => other.used - one.used);
}

function tabSeat(id) {
  return find(id, tabShelf.get(`sitting:${id}`));
}

function find(id, token) {
  return browserShelf.all(`seat:${id}:`).find((seat) => seat.tokens.includes(token));
}

function save(seat) {
  browserShelf.set(`seat:${seat.id}:${seat.tokens[0]}`, seat);
}
