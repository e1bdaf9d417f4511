// The scene's sheets, in a tab: ledgers, tracks and odds.

import { byId, element, fill, remembering } from "../core/dom.js";
import { explained } from "../event/codes.js";
import { positionLink } from "../core/links.js";

/** Whether a sheet lists the rolls made before a correction. It starts folded, since the Disputes tab lists them too. */
export const listsOvertaken = ({ role }) => role === "overtaken";

const FIGURE = /^[-+−–]?[\d.,/ ]*%?$/;

/** A scene's sheets, and a sheet's rows, as lists. They are sent by number, so that a patch holds only the changed rows. */
export const sheetsOf = (scene) => Object.values(scene.sheets ?? {});
export const rowsOf = (sheet) => Object.values(sheet.rows);

export function createSheets(page) {
  const { timeline } = page;
  const [panel, views] = [byId("sheets"), []];
  const list = panel.appendChild(element("div"));
  /** Whether each sheet was left open, by its title. */
  const opened = new Map();

  function show() {
    panel.hidden = !timeline.hasSheets;
    const shown = sheetsOf(timeline.scene(page.position)).map((sheet, index) =>
      (views[index] ??= remembering((one) => sheetView(page, one, opened)))(sheet),
    );
    for (const [index, view] of shown.entries()) {
      const old = list.children[index];
      if (!old) list.append(view);
      else if (old !== view) old.replaceWith(view);
    }
    while (list.children.length > shown.length) list.lastChild.remove();
    const { anchor } = timeline.frame(page.position);
    for (const row of list.querySelectorAll("[data-anchor]")) row.classList.toggle("now", row.dataset.anchor === anchor);
  }

  panel.hidden = !timeline.hasSheets;
  // A player works from the sheets. A reader starts with the log.
  if (page.seat && timeline.hasSheets) page.emit("reveal", "sheets");
  page.on("position", show);
}

function sheetView(page, sheet, opened) {
  const { title, columns, note } = sheet;
  const rows = rowsOf(sheet);
  const aligned = (index) => (index && rows.every(({ cells }) => FIGURE.test(cells[index] ?? "")) ? "figure" : "");
  const classes = (rows[0]?.cells ?? columns).map((_, index) => aligned(index));
  const headings = columns.map((name, index) => element("th", { scope: "col", className: classes[index] ?? "" }, explained(page, name)));
  const table = element(
    "table",
    {},
    columns.some(Boolean) && element("thead", {}, element("tr", {}, headings)),
    element(
      "tbody",
      {},
      rows.map((row) => rowView(page, row, classes)),
    ),
  );
  const ontoggle = ({ target }) => opened.set(title, target.open);
  return fill(
    element("details", { open: opened.get(title) ?? !listsOvertaken(sheet), ontoggle }),
    element("summary", {}, title),
    rows.length ? table : !note && element("small", {}, "Nothing yet."),
    note && element("small", {}, note),
  );
}

function rowView(page, { cells, anchor, share, strong }, classes) {
  const source = anchor && page.timeline.anchored(anchor, page.position);
  const linked = source ? cells.findIndex(Boolean) : -1;
  const cellView = (cell, index) =>
    element("td", { className: classes[index] ?? "" }, index === linked ? positionLink(page, source, cell) : explained(page, cell));
  const row = element("tr", { className: strong ? "strong" : "" }, cells.map(cellView));
  if (source) {
    Object.assign(row, { title: `Go to #${source}`, onclick: ({ target }) => target.closest("a") || page.go(source) });
    row.dataset.anchor = anchor;
  }
  if (share !== undefined) row.style.setProperty("--share", `${100 * share}%`);
  return row;
}
