// What orders would lead to, as the server works it out.

import { gameRequest } from "../../core/api.js";
import { retrying } from "../retry.js";

/** Resolves with an order's `odds`, `switches` and `warning`, at the latest position. */
export function consequencesOf(order, tell) {
  return retrying(() => gameRequest(`/consequences?${new URLSearchParams({ order })}`), { tell });
}

/** Whether an order must be confirmed: it cannot be undone, or it puts the player's own pieces at risk. */
export const isWeighty = ({ warning, odds }) => warning.length > 0 || Boolean(odds?.risky);
