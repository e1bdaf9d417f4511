// Polls the server for new events and commentary. It goes on after a game's end, since disputes and notes still come.
// `page.emit("refresh")` asks the server at once.
// When the commentary has changed, `annotated` follows `grown`.

import { byId } from "./dom.js";
import { openingPosition } from "../controls/news.js";
import { gameRequest, offline } from "./api.js";
import { retrying } from "../play/retry.js";

const SOONEST_MS = 1000;
const LATEST_MS = 15000;
const BACK_OFF = 1.3;
const TROUBLE = {
  401: "Your link to this game has been replaced, so this page no longer updates. Open the new link.",
  404: "The server no longer has this game.",
};

/** The whole game is fetched in ranges of at least so many frames, and in no more ranges than this. */
const [LEAST_RANGE, MOST_RANGES] = [2000, 20];

/** Fetch all of a game that opened with only some of its frames. */
export async function fetchWhole({ replay, timeline }) {
  const { last } = timeline;
  const size = Math.max(LEAST_RANGE, Math.ceil(last / MOST_RANGES));
  const tell = (words) => (byId("connection").textContent = words);
  const ranges = [];
  for (let after = 0; after < last; after += size) {
    tell(`Fetching the rest of the game… ${Math.round((100 * after) / last)}%`);
    const path = `/replay?after=${after}&upto=${Math.min(after + size, last)}`;
    ranges.push(await retrying(() => gameRequest(path), { tell, attempts: Infinity }));
  }
  tell("");
  timeline.replace({ ...ranges[0], last }, ...ranges.slice(1));
  Object.assign(replay, { players: ranges.at(-1).players, position: last });
}

export function createLive(page) {
  if (offline) return;
  const { replay, timeline } = page;
  let wait = SOONEST_MS;
  let timer;
  let wasAway = false;
  // One request at a time, so that answers arrive in order.
  let asking = Promise.resolve();

  function schedule() {
    clearTimeout(timer);
    if (!page.readOnly && !document.hidden) timer = setTimeout(poll, wait);
  }

  function poll() {
    clearTimeout(timer);
    // Where pieces are dragged, the other player may move one at any moment.
    const atTable = page.seat && timeline.hasTabletop && !timeline.ended;
    wait = atTable ? SOONEST_MS : Math.min(wait * BACK_OFF, LATEST_MS);
    asking = asking.then(() => fetchUpdate().then(take, showFailure));
  }

  /** Fetch the new frames, or all of them if the game has ended or reopened, since that shows or hides its secrets. */
  async function fetchUpdate() {
    const update = await gameRequest(`/replay?after=${timeline.last}`);
    const result = update.frames.findLast(({ patch }) => patch?.result !== undefined)?.patch.result;
    return result === undefined || Boolean(result) === timeline.ended ? update : gameRequest("/replay");
  }

  function refresh() {
    wait = SOONEST_MS;
    poll();
  }

  function take(update) {
    const { last, commentary } = timeline;
    const following = page.position === last;
    byId("connection").textContent = "";
    const whole = update.after === 0;
    if (whole) timeline.replace(update);
    if (whole || timeline.extend(update)) {
      wait = SOONEST_MS;
      Object.assign(replay, { players: update.players, commentary: update.commentary, position: timeline.last });
      page.emit("grown");
      if (timeline.commentary !== commentary) page.emit("annotated");
      // A player who comes back to the tab has not seen what happened meanwhile.
      if (following && timeline.last > last) page.go(wasAway && page.seat ? openingPosition(page) : timeline.last);
      else if (whole) page.go(page.position);
    }
    wasAway = document.hidden;
    schedule();
  }

  function showFailure({ status }) {
    byId("connection").textContent = TROUBLE[status] ?? "The server is not answering. Trying again…";
    if (!TROUBLE[status]) schedule();
  }

  page.on("refresh", refresh);
  document.addEventListener("visibilitychange", () => {
    wasAway = true;
    if (!page.readOnly && !document.hidden) refresh();
    else clearTimeout(timer);
  });
  schedule();
}
