// Sending a seat's commands, each to take effect once.

import { randomHex } from "../core/idempotency.js";
import { gameRequest } from "../core/api.js";
import { retrying, settled } from "./retry.js";

const STALE = "The game had moved on, so your order was not given. This is the latest position.";

/** The idempotency key of each intended order, so that sending it again by any route cannot repeat it. */
const keys = new Map();

function keyOf(intent) {
  if (!keys.has(intent)) keys.set(intent, randomHex());
  return keys.get(intent);
}

/** The final answer to one of this game's commands. A queued one (202) is waited for. */
export function applied(answer, tell) {
  return settled(answer, (location) => gameRequest(location.slice(location.lastIndexOf("/commands/"))), tell);
}

/**
 * Give `order` at the position `expected`, and resolve with `{ position, head, events }` once it is applied.
 * `tell` is given a sentence whenever there is a delay. A refusal rejects with `.status` and `.problem`.
 * Later events stand in its way only if they changed the seat's question or, with `byPiece`, touched its pieces.
 */
export async function sendOrder(order, expected, tell, { key = keyOf(`${expected} ${order}`), byPiece } = {}) {
  const request = { method: "POST", body: { order, expected, by_piece: byPiece, lenient: true }, headers: { "Idempotency-Key": key } };
  return applied(await retrying(() => gameRequest("/commands", request), { tell }), tell);
}

/** As `sendOrder`, but if the game has moved on, the page catches up and the refusal is in a player's words. */
export async function sendFromPage(page, order, expected, tell) {
  try {
    return await sendOrder(order, expected, tell);
  } catch (error) {
    if (error.status !== 409) throw error;
    page.emit("refresh");
    throw new Error(STALE, { cause: error });
  }
}
