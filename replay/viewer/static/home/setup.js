// The set-up that the chosen options give, laid out to be printed and taken to the table.

import { byId, element, fill } from "../core/dom.js";
import { button } from "../play/widgets.js";

const part = (title, ...children) => element("section", {}, element("h3", {}, title), children);
const row = (heading, ...cells) =>
  element(
    "tr",
    {},
    element("th", { scope: "row" }, heading),
    cells.map((cell) => element("td", {}, cell)),
  );
const table = (rows, head) => element("table", {}, head, element("tbody", {}, rows));

function pieceView({ id, face, marks }) {
  const detail = [face, ...marks].filter(Boolean).join(", ");
  return element("li", {}, id, detail && " ", detail && element("small", {}, detail));
}

function sideView({ name, areas }) {
  const count = areas.reduce((sum, { pieces }) => sum + pieces.length, 0);
  const rows = areas.map((area) => row(area.name, element("ul", {}, area.pieces.map(pieceView))));
  return part(`${name} (${count})`, table(rows));
}

/** Wrap each hyphenated word in a span, so that no line breaks inside a unit's name. */
const unbroken = (text) => text.split(/(\S+-\S+)/).map((part, index) => (index % 2 ? element("span", {}, part) : part));

function sheetView({ title, columns, rows, note }) {
  const headings = columns.map((name) => element("th", { scope: "col" }, name));
  const head = columns.some(Boolean) && element("thead", {}, element("tr", {}, headings));
  const lines = rows.map(({ cells, strong }) =>
    Object.assign(row(...cells.map(unbroken)), { className: strong ? "strong" : "" }),
  );
  return part(title, table(lines, head), note && element("small", {}, note));
}

function termsView({ options, readings }) {
  const citing = (text, cited) => [text, " ", element("cite", {}, cited)];
  const rows = [
    ...options.map(({ title, cited, summary, chosen }) =>
      row(citing(chosen === "on" ? title : `${title}: ${chosen}`, cited), summary),
    ),
    ...readings.map(({ question, cited, meaning }) => row(citing(question, cited), meaning)),
  ];
  return rows.length > 0 && part("Options and readings", table(rows));
}

/** The views of the forces, and the other sheets. A game's own rosters are used if it has any, since they say more. */
function forcesAndSheets({ sides, sheets }) {
  const { roster, other = [] } = Object.groupBy(sheets, ({ role }) => (role === "roster" ? role : "other"));
  return [roster ? roster.map(sheetView) : sides.map(sideView), other];
}

export function showSetup(setup) {
  const dialog = byId("setup");
  const panels = Object.entries(setup.panels).map(([title, text]) => row(title, text));
  const scenario = setup.scenario.title !== setup.title && element("b", {}, `${setup.scenario.title}. `);
  const [forces, sheets] = forcesAndSheets(setup);
  fill(
    dialog,
    element(
      "nav",
      {},
      button("Print", () => print(), "primary"),
      button("Close", () => dialog.close()),
    ),
    element("h2", { id: "setup-title" }, setup.title),
    element("p", {}, scenario, "The set-up, with nothing secret in it."),
    termsView(setup),
    forces,
    panels.length > 0 && part("At the start", table(panels)),
    sheets.map(sheetView),
    element("small", {}, setup.credit),
  );
  dialog.showModal();
}
