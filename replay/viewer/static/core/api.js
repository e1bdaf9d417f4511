// Requests to the server. No other module makes one.

import { keptKey, randomHex, wasRefused } from "./idempotency.js";
import { retrying, settled } from "../play/retry.js";
import * as seats from "./seats.js";

const API = "/api/v1";
const COOKIES = "/seats";
const REFUSED = "This link no longer opens the game. An invitation works only in the browser that accepted it.";
const NO_ANSWER = "The server did not answer. Check that it is running, then try again.";
const PRIVATE = "This game is private. Open it with the link that you were sent for your seat, or for spectators.";

const embedded = document.getElementById("replay-document");
export const gameId = location.pathname.split("/").filter(Boolean).at(-1);

/** Whether this page is the one-file export, which has no server. */
export const offline = embedded !== null;

export const token = () => (offline ? null : seats.tabToken(gameId));

/** The seat that this tab holds, as `seats.js` keeps it. */
export const ownSeat = () => seats.tabSeat(gameId);

const underWay = new Set();
let swapping = Promise.resolve();

/** The replay document of the game that this page shows. */
export async function loadReplay(around) {
  if (offline) return JSON.parse(embedded.textContent);
  const linked = takeToken();
  await recoverSeats(gameId);
  seats.selectSeat(gameId, linked);
  try {
    const replay = await retrying(() => gameRequest(`/replay?around=${around}`), {});
    if (token()) await keepInCookie(ownSeat());
    return replay;
  } catch (error) {
    if (error.status !== 401) throw error;
    if (!token()) throw new Error(PRIVATE, { cause: error });
    seats.markRefused(gameId);
    throw new Error(REFUSED, { cause: error });
  }
}

/** As `request`, for a `path` under this page's game and with this tab's token. */
export const gameRequest = (path, options) => asSeat(request, path, options);

/** The final answer to a request that may have been queued, for whoever holds `token`. `tell` is told of the wait. */
export const finalAnswer = (first, token, tell) =>
  settled(first, (at) => request(at.slice(at.indexOf(API) + API.length), { token }), tell);

/** The download at a `path` under this page's game, as a File with `headers`. A plain link would send no token. */
export const gameFile = (path, options) => asSeat(requestFile, path, options);

/** Ask between swaps of the token, since one that is sent during a swap may be refused. */
async function asSeat(ask, path, options) {
  await swapping;
  const asked = ask(`/games/${gameId}${path}`, { token: token(), ...options });
  underWay.add(asked);
  return asked.finally(() => underWay.delete(asked));
}

/**
 * Post to a route that answers with tokens, so that a lost answer loses none. The request is repeated under one key,
 * which outlasts a reload until `hold` has been given the answer. `options.tell` is given a sentence at any delay.
 */
export async function requestOnce(path, options, hold) {
  const { key, forget } = keptKey(path, options);
  const answer = await postWithKey(path, options, key, forget);
  await hold(answer);
  forget();
  return answer;
}

/** As `requestOnce`, for a `path` under this page's game and with this tab's token. */
export async function gameRequestOnce(path, options, hold) {
  await swapping;
  return requestOnce(`/games/${gameId}${path}`, { token: token(), ...options }, hold);
}

/** Post to a route that replaces this tab's token. Other requests wait for it, since the old token would be refused. */
export function swapToken(path, body, tell) {
  const swapped = Promise.allSettled([swapping, ...underWay]).then(() => {
    const seat = ownSeat();
    // Repeat any earlier swap that got no answer. It may have taken effect, and then only its key gets the new token.
    return finishSwap(seats.amend(seat, { swap: seat.swap ?? { path, body, key: randomHex() } }), { tell });
  });
  swapping = Promise.allSettled([swapped]);
  return swapped;
}

async function finishSwap(seat, retryOptions) {
  const { path, body, key } = seat.swap;
  const options = { token: seat.tokens.at(-1), body, ...retryOptions };
  const answer = await postWithKey(`/games/${seat.id}${path}`, options, key, () => seats.amend(seat, { swap: null }));
  await keepInCookie(seats.swapped(seat, answer.token));
  return answer;
}

async function postWithKey(path, { tell, attempts, headers, ...options }, key, forget) {
  const post = () => request(path, { ...options, method: "POST", headers: { ...headers, "Idempotency-Key": key } });
  try {
    return await retrying(post, { tell, attempts });
  } catch (error) {
    if (wasRefused(error)) forget();
    throw error;
  }
}

export function holdSeat(id, token) {
  return keepInCookie(seats.holdSeat(id, token));
}

/** Get back the seats of one game, or of all: those that only a cookie still has, and those whose answer was lost. */
export async function recoverSeats(id) {
  const unanswered = seats.swappingSeats().filter((seat) => !id || seat.id === id);
  // Failures are ignored: the page works without these seats, and its next request reports a server that is down.
  await Promise.allSettled(unanswered.map((seat) => finishSwap(seat, { attempts: 1 })));
  await fetch(id ? `${COOKIES}?game=${id}` : COOKIES)
    .then(async (response) => (await response.json()).seats.forEach(seats.restoreSeat))
    .catch(() => {});
}

/** Keep a backup of the seat in a cookie. A failure is ignored, since this is repeated whenever the game is opened. */
function keepInCookie(seat) {
  return fetch(COOKIES, { method: "PUT", body: JSON.stringify(seats.cookieOf(seat)) }).catch(() => {});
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

/** As `request`, for an answer that is a download. */
export async function requestFile(path, options) {
  const response = await answered(path, options);
  const name = response.headers.get("Content-Disposition")?.split("filename=").at(-1).replaceAll('"', "");
  const content = await response.blob();
  return Object.assign(new File([content], name ?? "", { type: content.type }), { headers: response.headers });
}

async function answered(path, { method, body, headers, token: bearer, keepalive, signal } = {}) {
  const json = body?.constructor === Object;
  const response = await fetch(API + path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: json ? JSON.stringify(body) : body,
    keepalive,
    signal,
    headers: {
      ...(json && { "Content-Type": "application/json" }),
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
      ...headers,
    },
  }).catch(() => {
    throw failure(NO_ANSWER, 0, {});
  });
  if (response.ok) return response;
  throw refusal(response, await response.json().catch(() => ({})));
}

/** Post files as a form, and answer as `request` does. `fetch` cannot tell `progress` the percentage that has gone. */
export function sendFiles(path, files, { token: bearer, headers, progress }) {
  const [form, post] = [new FormData(), new XMLHttpRequest()];
  for (const file of files) form.append("files", file, file.webkitRelativePath || file.name);
  post.open("POST", API + path);
  post.responseType = "json";
  for (const header of Object.entries(headers ?? {})) post.setRequestHeader(...header);
  if (bearer) post.setRequestHeader("Authorization", `Bearer ${bearer}`);
  post.upload.onprogress = ({ loaded, total }) => progress((100 * loaded) / total);
  return new Promise((resolve, reject) => {
    post.onload = () => (post.status < 300 ? resolve(post.response) : reject(refusal(post, post.response ?? {})));
    post.onerror = () => reject(failure(NO_ANSWER, 0, {}));
    post.send(form);
  });
}

function refusal({ status, statusText }, problem) {
  return failure(problem.detail ?? `The server answered ${status} ${statusText}.`, status, problem);
}

function failure(message, status, problem) {
  return Object.assign(new Error(message), { status, problem });
}

/** Take the token out of the address and return it, so that a copied address never gives a seat away. */
function takeToken() {
  // Reload for a link that is pasted over this page's address. The browser does not, when only the fragment differs.
  addEventListener("hashchange", () => linkedToken() && location.reload());
  const given = linkedToken();
  if (given) history.replaceState(null, "", location.pathname + location.search);
  return given;
}

function linkedToken() {
  return new URLSearchParams(location.hash.slice(1)).get("token");
}
