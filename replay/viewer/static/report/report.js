// The Report tab: have a report written, follow its progress, and take the game away in any other form.

import { element, fill } from "../core/dom.js";
import { retrying } from "../play/retry.js";
import { button, form, submitButton } from "../play/widgets.js";
import { gameFile, gameRequest, offline } from "../core/api.js";
import { addTab } from "../controls/tabs.js";
import { createChoices } from "./choices.js";
import { createPreview } from "./preview.js";
import { createPublishing } from "./publish.js";

const POLL_MS = 400;
const COPIES = { bundle: "Bundle, with pictures", archive: "Archive", record: "Typed record", replay: "Replay in one file" };
const STAGES = { queued: "Waiting for the server…", working: "Writing the report…" };

export function createReport(page) {
  if (offline) return;
  const content = element("section", { id: "report", ariaLabel: "Report" });
  addTab(page, content);
  page.on("reveal", (id) => {
    if (id !== content.id || content.children.length) return;
    const choices = createChoices(page);
    const [options, preview] = [reportForm(choices), createPreview(page, choices)];
    options.addEventListener("change", preview.refresh);
    fill(content, options, createPublishing(choices), copies(page.replay, choices), preview.view);
    page.on("reveal", (shown) => shown === content.id && preview.refresh());
    preview.refresh();
  });
}

function reportForm(choices) {
  const submit = submitButton("Make the report");
  const bar = element("progress", { max: 100, hidden: true, ariaLabel: "The report's progress" });
  const status = element("p", { role: "status" });

  async function follow(job) {
    while (job.status in STAGES) {
      bar.value = job.percent;
      status.textContent = STAGES[job.status];
      await new Promise((resume) => setTimeout(resume, POLL_MS));
      job = await retrying(() => gameRequest(`/reports/${job.id}`), {});
    }
    if (job.status === "failed") throw new Error(job.detail);
    return gameFile(`/reports/${job.id}/file`);
  }

  async function make() {
    [submit.disabled, bar.hidden, bar.value, status.className] = [true, false, 0, ""];
    await offer(status, async () => follow(await gameRequest("/reports", { body: choices.all() })));
    [submit.disabled, bar.hidden] = [false, true];
  }

  return form({}, make, choices.fields, submit, bar, status);
}

function copies({ has, board, seats }, choices) {
  const status = element("p", { role: "status" });
  const fetchCopy = (format) => gameFile(`/export?${new URLSearchParams({ format, ...choices.view() })}`);
  const one = ([format, label]) => button(label, () => offer(status, () => fetchCopy(format)));
  const possible = { bundle: has.surfaces || Boolean(board.scan), record: has.rules || seats.length > 0 };
  const fits = ([format]) => possible[format] ?? true;
  const buttons = element("div", { className: "buttons" }, Object.entries(COPIES).filter(fits).map(one));
  return [element("h3", {}, "Download the game itself"), buttons, status];
}

/** Save the file that `fetchFile` resolves with, and leave a link to it in `status`, or else what went wrong. */
async function offer(status, fetchFile) {
  URL.revokeObjectURL(status.querySelector("a")?.href);
  Object.assign(status, { textContent: "Asking the server…", className: "" });
  try {
    const file = await fetchFile();
    const link = element("a", { href: URL.createObjectURL(file), download: file.name }, file.name);
    const remarks = JSON.parse(file.headers.get("Staffride-Remarks") ?? "[]");
    fill(status, "Ready: ", link, ...remarks.map((remark) => element("small", {}, remark)));
    link.click();
  } catch ({ message }) {
    Object.assign(status, { textContent: message, className: "message" });
  }
  status.scrollIntoView({ block: "nearest" });
}
