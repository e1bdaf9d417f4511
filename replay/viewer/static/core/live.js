// Checks for new events and commentary, and fetches them. It goes on after the end, since disputes and notes still come.
// `page.emit("refresh")` asks the server at once.
// When the commentary has changed, `annotated` follows `grown`.

import { byId } from "./dom.js";
import { openingPosition } from "../controls/news.js";
import { gameRequest, offline } from "./api.js";
import { retrying } from "../play/retry.js";

/** The time between checks, which leaves time to show an opponent's order within two seconds. */
const CHECK_MS = 1400;
/** After each failure the wait doubles, up to this. */
const LONGEST_MS = 15000;
const TROUBLE = {
  401: "Your link to this game has been replaced, so this page no longer updates. Open the new link.",
  404: "The server no longer has this game.",
};

/** The whole game is fetched in ranges of at least so many frames, and in no more ranges than this. */
const [LEAST_RANGE, MOST_RANGES] = [2000, 20];

/** Some frames, with the commentary. The server sends that only if it differs from the `held` document's. */
async function fetchRange(range, { commentary, comments }) {
  return { commentary, ...(await gameRequest(`/replay?${range}&comments=${comments}`)) };
}

/** Fetch all of a game that opened with only some of its frames. */
export async function fetchWhole({ replay, timeline }) {
  const { last } = timeline;
  const size = Math.max(LEAST_RANGE, Math.ceil(last / MOST_RANGES));
  const tell = (words) => (byId("connection").textContent = words);
  const ranges = [];
  for (let after = 0; after < last; after += size) {
    tell(`Fetching the rest of the game… ${Math.round((100 * after) / last)}%`);
    const range = `after=${after}&upto=${Math.min(after + size, last)}`;
    ranges.push(await retrying(() => fetchRange(range, ranges.at(-1) ?? replay), { tell, attempts: Infinity }));
  }
  tell("");
  timeline.replace({ ...ranges[0], last }, ...ranges.slice(1));
  remember(replay, ranges.at(-1), last);
}

function remember(replay, { players, commentary, comments }, position) {
  Object.assign(replay, { players, commentary, comments, position });
}

export function createLive(page) {
  if (offline) return;
  const { replay, timeline } = page;
  let wait = CHECK_MS;
  let timer;
  let wasAway = false;
  // One request at a time, so that answers arrive in order.
  let asking = Promise.resolve();

  function schedule() {
    clearTimeout(timer);
    if (!page.readOnly && !document.hidden) timer = setTimeout(() => ask(check), wait);
  }

  function ask(fetchAny) {
    clearTimeout(timer);
    asking = asking.then(() => fetchAny().then(goOn, showFailure));
  }

  async function check() {
    const { position, comments } = await gameRequest("/news");
    return position > timeline.last || comments !== replay.comments ? fetchUpdate() : null;
  }

  /** Fetch the new frames, or all of them if the game has ended or reopened, since that shows or hides its secrets. */
  async function fetchUpdate() {
    const update = await fetchRange(`after=${timeline.last}`, replay);
    const result = update.frames.findLast(({ patch }) => patch?.result !== undefined)?.patch.result;
    return result === undefined || Boolean(result) === timeline.ended ? update : gameRequest("/replay");
  }

  function goOn(update) {
    byId("connection").textContent = "";
    if (update) take(update);
    [wait, wasAway] = [CHECK_MS, document.hidden];
    schedule();
  }

  function take(update) {
    const { last, commentary } = timeline;
    const following = page.position === last;
    const whole = update.after === 0;
    if (whole) timeline.replace(update);
    const changed = whole || timeline.extend(update);
    remember(replay, update, timeline.last);
    if (!changed) return;
    page.emit("grown");
    if (timeline.commentary !== commentary) page.emit("annotated");
    // A player who comes back to the tab has not seen what happened meanwhile.
    if (following && timeline.last > last) page.go(wasAway && page.seat ? openingPosition(page) : timeline.last);
    else if (whole) page.go(page.position);
  }

  function showFailure({ status }) {
    byId("connection").textContent = TROUBLE[status] ?? "The server is not answering. Trying again…";
    wait = Math.min(2 * wait, LONGEST_MS);
    if (!TROUBLE[status]) schedule();
  }

  page.on("refresh", () => ask(fetchUpdate));
  document.addEventListener("visibilitychange", () => {
    wasAway = true;
    if (!page.readOnly && !document.hidden) ask(check);
    else clearTimeout(timer);
  });
  schedule();
}
