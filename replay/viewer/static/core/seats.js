// The seats that this browser holds, each under a key of its own so that two tabs never overwrite each other.
//
//   id, used  its game, and when it was last opened
//   tokens    from the invitation to the one that works now. Any of them finds the seat
//   refused   the server has refused its token
//   swap      a request for a new token, `{ path, body, key }`, whose answer has not come
//   reminded  its player has been asked to keep the private link

import { browserStorage, tabStorage } from "./storage.js";

const MARK_LENGTH = 12;

/** This tab's seat as it was last read, so that an open page keeps it even if the browser's storage is cleared. */
let lastRead;

/** `{ id, token }` for each token that the server has not refused, the last used first. */
export function heldSeats() {
  return usable().map(({ id, tokens }) => ({ id, token: tokens.at(-1) }));
}

export function holdSeat(id, token) {
  return find(id, token) ?? save({ id, tokens: [token], used: 0 });
}

/** A seat in the form that its cookie keeps: the current token, and the beginning of the first one as its `mark`. */
export function cookieOf({ id, tokens }) {
  return { id, mark: tokens[0].slice(0, MARK_LENGTH), token: tokens.at(-1) };
}

export function restoreSeat({ id, mark, token, used }) {
  if (!find(id, token)) save({ id, tokens: [mark, token], used: used * 1000, reminded: true });
}

export function swappingSeats() {
  return browserStorage.all("seat:").filter((seat) => seat.swap);
}

/** Store a seat's new token. If another tab has stored one meanwhile, that is kept, since it may be in use already. */
export function swapped(seat, token) {
  const now = current(seat);
  if (now.tokens.length > seat.tokens.length) return now;
  return amend(now, { tokens: [...now.tokens, token], swap: null, refused: false });
}

export function amend(seat, changes) {
  return save({ ...current(seat), ...changes });
}

/** Choose this tab's seat: that of `token` if there is one, or else the seat that it had, or else the one last used. */
export function selectSeat(id, token) {
  if (token) holdSeat(id, token);
  const seat = token ? find(id, token) : (tabSeat(id) ?? usable().find((held) => held.id === id));
  if (!seat) return;
  save({ ...seat, used: Date.now(), refused: false });
  tabStorage.set(`sitting:${id}`, seat.tokens[0]);
}

export function tabToken(id) {
  return tabSeat(id)?.tokens.at(-1) ?? null;
}

/** Leave a seat that the server refuses. It is kept, since a token whose joining is still queued will work later. */
export function markRefused(id) {
  save({ ...tabSeat(id), refused: true });
  tabStorage.set(`sitting:${id}`, null);
  lastRead = undefined;
}

function usable() {
  const seats = browserStorage.all("seat:").filter((seat) => !seat.refused);
  return seats.sort((one, other) => other.used - one.used);
}

export function tabSeat(id) {
  lastRead = find(id, tabStorage.get(`sitting:${id}`)) ?? lastRead;
  return lastRead;
}

/** The seat as it is now stored, since another tab may have changed it. */
function current(seat) {
  return find(seat.id, seat.tokens[0]) ?? seat;
}

function find(id, token) {
  const isOf = ({ tokens }) => tokens.includes(token) || tokens[0] === token?.slice(0, MARK_LENGTH);
  return browserStorage.all(`seat:${id}:`).find(isOf);
}

const keyOf = ({ id, tokens }) => `seat:${id}:${tokens[0]}`;

function save(seat) {
  browserStorage.set(keyOf(seat), seat);
  return seat;
}
