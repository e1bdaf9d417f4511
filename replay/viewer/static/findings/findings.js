// The Findings tab of an imported game. They are fetched when it is opened, and again if the game has grown since.

import { counted, element, fill } from "../core/dom.js";
import { positionLink } from "../core/links.js";
import { gameRequest, offline } from "../core/api.js";
import { addTab } from "../controls/tabs.js";

const LINKS = {
  "changed-between-logs": { before: "End of the earlier log", position: "Start of this log" },
  "abandoned-log": { position: "Its start", after: "Its end" },
  "undone-roll": { before: "The roll", position: "The undo", after: "The next roll" },
  "typed-roll": { position: "The line" },
};

export function createFindings(page) {
  if (offline) return;
  const tab = element("section", { id: "findings", ariaLabel: "Findings" }, element("p", {}, "Reading the logs…"));
  let [open, known] = [false, 0];

  async function load() {
    if (!open || known >= page.timeline.last) return;
    known = page.timeline.last;
    if (!(await show(tab, "/findings", (review) => reviewView(page, review), load))) known = 0;
  }

  addTab(page, tab);
  page.on("reveal", (id) => {
    open = id === tab.id;
    load();
  });
  page.on("grown", load);
}

/** Fill `parent` with a view of the answer at `path`, or with why there is none. Says whether there was one. */
async function show(parent, path, view, retry) {
  try {
    fill(parent, view(await gameRequest(path)));
    return true;
  } catch (error) {
    fill(parent, element("p", { role: "alert" }, error.message), element("button", { onclick: retry }, "Try again"));
    return false;
  }
}

function reviewView(page, { logs, findings, words }) {
  const group = (title, items) =>
    items.length > 0 &&
    element(
      "details",
      { open: items.length <= 20 },
      element("summary", {}, element("b", {}, `${title} (${items.length})`)),
      element("ul", { ariaLabel: title }, items),
    );
  return [
    element("p", {}, findings.length ? words.ordinary : "There are no findings."),
    element("p", {}, words.unproved),
    Object.entries(words.titles).map(([kind, title]) =>
      group(title, findings.filter((finding) => finding.kind === kind).map((finding) => findingView(page, finding))),
    ),
    group("Logs", logs.map((log) => logView(page, log))),
  ];
}

function logView(page, { file, first, saved, dropped }) {
  const facts = [saved && `, saved on ${saved.slice(0, 10)}`, dropped && " (dropped)"];
  return element("li", {}, positionLink(page, first, file), facts);
}

function findingView(page, finding) {
  const links = Object.entries(LINKS[finding.kind]).filter(([field]) => finding[field]);
  return element(
    "li",
    {},
    finding.text,
    finding.dropped && " This is in a dropped line of play.",
    element("p", { className: "finding-links" }, links.map(([field, label]) => positionLink(page, finding[field], label))),
    finding.pieces?.length > 0 && changesView(finding),
  );
}

/** The pieces that differ. Their pictures are made only once it is opened. */
function changesView({ position, pieces }) {
  const pictures = element("div", {}, element("p", { role: "status" }, "Drawing…"));
  const load = () => show(pictures, `/findings/${position}/pictures`, comparisonView, load);
  const view = element(
    "details",
    {},
    element("summary", {}, `Before and after: ${counted(pieces.length, "piece")}`),
    pictures,
    element("ol", {}, pieces.map(({ text }) => element("li", {}, text))),
  );
  view.addEventListener("toggle", load, { once: true });
  return view;
}

function comparisonView({ pairs, partial }) {
  return [
    pairs.map(({ surface, before, after }) =>
      element("div", { className: "finding-pair" }, figureView(`${surface}, before`, before), figureView(`${surface}, after`, after)),
    ),
    element("p", {}, "The pieces that differ are ringed.", partial && " Some lie outside these pictures."),
  ];
}

function figureView(caption, svg) {
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: caption });
  return element("figure", {}, image, element("figcaption", {}, caption));
}
