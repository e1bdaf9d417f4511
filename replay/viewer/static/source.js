// Where the pages get their data. No other module makes a request.

import { replaceToken, sit, standUp, tabToken } from "./seats.js";

export { heldSeats, holdSeat } from "./seats.js";

const API = "/api/v1";
const REFUSED = "This link no longer opens the game. An invitation works only in the browser that accepted it.";
const PRIVATE = "This game is private. Open it with the link that you were sent for your seat, or for spectators.";

const embedded = document.getElementById("replay-document");
const gameId = location.pathname.split("/").filter(Boolean).at(-1);

/** Whether this page is the one-file export, which has no server. */
export const offline = embedded !== null;

export const token = () => (offline ? null : tabToken(gameId));

const underWay = new Set();
let swapping = Promise.resolve();

/** The replay document of the game that this page shows. */
export async function loadReplay() {
  if (offline) return JSON.parse(embedded.textContent);
  sit(gameId, takeToken());
  try {
    return await gameRequest("/replay");
  } catch (error) {
    if (error.status !== 401) throw error;
    if (!token()) throw new Error(PRIVATE, { cause: error });
    standUp(gameId);
    throw new Error(REFUSED, { cause: error });
  }
}

/** As `request`, for a `path` under this page's game and with this tab's token. */
export async function gameRequest(path, options) {
  await swapping;
  const asked = request(`/games/${gameId}${path}`, { token: token(), ...options });
  underWay.add(asked);
  return asked.finally(() => underWay.delete(asked));
}

/** Posts to a route that answers with a new token. No other request crosses it, since the old token would be refused. */
export function swapToken(path, body) {
  const swapped = Promise.allSettled([swapping, ...underWay]).then(async () => {
    const answer = await request(`/games/${gameId}${path}`, { token: token(), body });
    // Kept before a queued swap is applied: the server cannot say it again, and the page may be closed meanwhile.
    replaceToken(gameId, answer.token);
    return answer;
  });
  swapping = Promise.allSettled([swapped]);
  return swapped;
}

/**
 * The API's answer at `path`. A `body` that is a plain object goes as JSON. A queued command gives
 * `{ pending: true, location, ... }`. A failure throws an Error with `status` (0 for no answer) and `problem`.
 */
export async function request(path, options) {
  const response = await answered(path, options);
  const answer = await response.json();
  return response.status === 202 ? { pending: true, location: response.headers.get("Location"), ...answer } : answer;
}

/** The download at a `path` under this page's game, as a File. A plain link would not send this tab's token. */
export async function gameFile(path) {
  const response = await answered(`/games/${gameId}${path}`, { token: token() });
  const name = response.headers.get("Content-Disposition")?.split("filename=").at(-1).replaceAll('"', "");
  const content = await response.blob();
  return new File([content], name ?? "", { type: content.type });
}

async function answered(path, { method, body, headers, token: bearer } = {}) {
  const json = body?.constructor === Object;
  const response = await fetch(API + path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: json ? JSON.stringify(body) : body,
    headers: {
      ...(json && { "Content-Type": "application/json" }),
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
      ...headers,
    },
  }).catch(() => {
    throw failure("The server did not answer. Check that it is running, then try again.", 0, {});
  });
  const { status, statusText } = response;
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw failure(problem.detail ?? `The server answered ${status} ${statusText}.`, status, problem);
}

function failure(message, status, problem) {
  return Object.assign(new Error(message), { status, problem });
}

// The token leaves the address at once, so that a copied address never gives a seat away.
function takeToken() {
  // A link pasted over this page's own address loads nothing by itself.
  addEventListener("hashchange", () => linkedToken() && location.reload());
  const given = linkedToken();
  if (given) history.replaceState(null, "", location.pathname + location.search);
  return given;
}

function linkedToken() {
  return new URLSearchParams(location.hash.slice(1)).get("token");
}
