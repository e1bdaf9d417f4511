// Sending a seat's commands, each to take effect once.

import { gameRequest } from "../source.js";
import { retrying, settled } from "./patience.js";

/** The idempotency key of each intended order, so that sending it again by any route cannot repeat it. */
const keys = new Map();

// Not `randomUUID`, which a page served over plain HTTP lacks.
export function randomHex() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Wait out a 202 from this game. */
export function applied(answer, tell) {
  return settled(answer, (location) => gameRequest(location.slice(location.lastIndexOf("/commands/"))), tell);
}

/**
 * Give `order` at the position `expected`, and resolve with `{ position, head, events }` once it is applied.
 * `tell` is given a sentence whenever there is a delay. A refusal rejects with `.status` and `.problem`.
 */
export async function sendOrder(order, expected, tell) {
  const intent = `${expected} ${order}`;
  if (!keys.has(intent)) keys.set(intent, randomHex());
  const request = { method: "POST", body: { order, expected }, headers: { "Idempotency-Key": keys.get(intent) } };
  return applied(await retrying(() => gameRequest("/commands", request), { tell }), tell);
}
