// Takes files through an upload: sending them, the plan and its changes, and storing the game.

import { element, fill } from "../core/dom.js";
import { planView } from "./plan.js";
import { request, sendFiles } from "../core/api.js";
import { retrying } from "../play/retry.js";

const POLL_MS = 250;
const MOST_BYTES = 500_000_000;
const megabytes = (bytes) => `${Math.ceil(bytes / 1e6).toLocaleString("en-GB")} MB`;

/**
 * Upload `files`, showing all in `place`. Resolves with the stored game and its `token`, or with nothing if the user
 * gives it up or `signal` aborts it. `storing` gives more fields for the request that stores it. Throws as `request`.
 */
export async function upload(files, place, { query, token, headers, signal, storing = () => ({}) }) {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size > MOST_BYTES) throw new Error(`These files have ${megabytes(size)}. Send ${megabytes(MOST_BYTES)} at most.`);
  const bar = progressView();
  const show = (label, percent) => {
    bar.show(label, percent);
    if (!signal?.aborted && !place.contains(bar.view)) fill(place, bar.view);
  };
  const progress = (percent) => show(`Sending ${megabytes(size)}…`, percent);
  progress(0);
  let job = await sendFiles(`/uploads?${new URLSearchParams(query)}`, files, { token, headers, progress });
  token = job.annotator ?? token;
  const ask = (options) => request(`/uploads/${job.id}`, { token, ...options });
  const giveUp = () => ask({ method: "DELETE", keepalive: true }).catch(() => {});
  const settle = async (waiting) => {
    while (["queued", "working"].includes(job.status)) {
      waiting(job);
      await new Promise((resume) => setTimeout(resume, POLL_MS));
      job = await retrying(ask, {});
    }
  };
  const showing = (label) => () => show(job.status === "queued" ? "Waiting for the server…" : label, job.percent);

  await settle(showing("Reading the files…"));
  for (let choices = {}; job.status === "planned"; ) {
    const answer = signal?.aborted ? null : await chosen(place, job, choices, signal, giveUp);
    if (!answer) return void giveUp();
    choices = answer.choices;
    // A plan that has lapsed refuses the answer, and its status then says why.
    job = await ask({ body: { ...answer, ...storing() } }).catch((error) => {
      if (error.status === 422) return { ...job, detail: error.message };
      return error.status === 409 ? ask() : Promise.reject(error);
    });
    await settle(answer.store ? showing("Storing the game…") : () => {});
  }
  if (job.status === "failed") throw new Error(job.detail);
  return { ...job.game, token };
}

/** Show the plan, and resolve with what the user makes of it. Leaving the page gives it up. */
function chosen(place, job, choices, signal, giveUp) {
  return new Promise((resolve) => {
    addEventListener("pagehide", giveUp);
    signal?.addEventListener("abort", () => resolve(null));
    const first = !place.querySelector(".plan");
    const view = planView(job, choices, resolve);
    fill(place, view);
    view.querySelector(`[data-focus="${CSS.escape(place.dataset.focus ?? "")}"]:enabled`)?.focus();
    view.addEventListener("focusin", ({ target }) => (place.dataset.focus = target.dataset.focus ?? ""));
    if (first) view.scrollIntoView({ block: "nearest" });
  }).finally(() => removeEventListener("pagehide", giveUp));
}

function progressView() {
  const [words, bar] = [element("span", { role: "status" }), element("progress", { max: 100 })];
  const show = (label, percent) => {
    if (words.textContent !== label) words.textContent = label;
    if (percent) bar.value = percent;
    else bar.removeAttribute("value");
  };
  return { view: element("label", { className: "sending" }, words, bar), show };
}
