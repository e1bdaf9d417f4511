// Values typed into a table, as in a spreadsheet: the arrow keys move up and down, and a block of cells can be pasted.

import { element, filled } from "../core/dom.js";
import { form, submitButton } from "../play/widgets.js";
import { inRuns } from "./orders.js";

const STRIDES = { ArrowUp: -1, ArrowDown: 1 };
const MOST_NAMED = 14;

/** `submit` is given the orders for the cells that have changed. What was typed in an `earlier` form is carried over. */
export function gridForm(grid, submit, earlier) {
  const spare = Array.from({ length: grid.spare_columns }, (_, index) =>
    element("input", { name: `new-${index}`, ariaLabel: `New column ${index + 1}`, placeholder: "Heading" }),
  );
  const headings = [...grid.columns, ...spare];
  const cells = grid.rows.map((row) =>
    [...row.cells, ...spare.map(() => ({ parameter: 0, value: "" }))].map((cell, index) => cell && cellOf(grid, row, headings[index], cell)),
  );
  const inputs = cells.map((row) => row.map((cell) => cell?.input));
  const typed = () => cells.flat().filter((cell) => cell?.changed());

  const send = () => {
    const items = typed().map((cell) => filled(grid.item, cell.holes()));
    if (items.length) submit(inRuns(items, grid.most).map((run) => filled(grid.order, { items: run.join("; ") })));
    else view.closest("dialog")?.close();
  };
  const check = () => cells.flat().forEach((cell) => cell?.check());
  const view = form(
    { className: "entry-grid", ariaLabel: grid.title, oninput: check, onkeydown: (event) => stride(event, inputs) },
    send,
    element("p", { className: "hint" }, grid.note),
    element("div", { className: "scrolling" }, tableView(grid, headings, inputs)),
    submitButton("Declare these"),
  );
  view.onpaste = (event) => paste(event, inputs) && check();
  if (earlier) carryOver(earlier, view, grid.columns, spare);
  check();
  return view;
}

/** Copy what was typed and not yet declared. A spare column goes to the grid's own of that heading, if it now has one. */
function carryOver(earlier, view, columns, spare) {
  const [free, moved] = [[...spare], new Map()];
  for (const { name, value } of earlier.querySelectorAll("thead input")) {
    const declared = columns.find((column) => column.toLowerCase() === value.trim().toLowerCase());
    const heading = declared ? undefined : free.shift();
    if (heading) heading.value = value;
    moved.set(name, declared || heading?.name);
  }
  for (const { dataset, value } of earlier.querySelectorAll("[data-pending='true']")) {
    const input = view.elements[`${dataset.row} ${moved.get(dataset.column) ?? dataset.column}`];
    if (input?.value === "") input.value = value;
  }
}

function tableView({ corner, rows }, headings, inputs) {
  const head = element("tr", {}, [corner, ...headings].map((heading) => element("th", { scope: "col" }, heading)));
  const line = ({ label }, index) =>
    element("tr", {}, element("th", { scope: "row" }, label), inputs[index].map((input) => element("td", {}, input)));
  return element("table", {}, headings.some(Boolean) && element("thead", {}, head), element("tbody", {}, rows.map(line)));
}

/** `heading` is the column's, or the field in which it is typed. */
function cellOf(grid, row, heading, { parameter: index, value, fixed }) {
  const parameter = grid.parameters[index];
  const headed = typeof heading === "string";
  const column = () => (headed ? heading : heading.value.trim());
  const place = { row: row.id, column: headed ? heading : heading.name };
  const input = element("input", {
    name: `${place.row} ${place.column}`,
    ariaLabel: [row.label, headed ? heading : heading.ariaLabel].filter(Boolean).join(", "),
    value,
    readOnly: fixed,
    autocomplete: "off",
    autocapitalize: "off",
    inputMode: parameter.kind === "number" && parameter.least >= 0 ? "numeric" : "text",
  });
  Object.assign(input.dataset, place);
  const text = () => input.value.trim();
  const changed = () => text() !== "" && text().toLowerCase() !== value.toLowerCase();
  const check = () => {
    const unheaded = !headed && !column() && "Type this column's heading.";
    input.setCustomValidity(changed() ? unheaded || fault(parameter, text()) : "");
    input.dataset.pending = changed() || "";
  };
  return { input, changed, check, holes: () => ({ row: row.id, column: column(), value: text() }) };
}

/** What to write in place of `text`, or nothing if the parameter admits it. */
function fault({ kind, least, most, choices }, text) {
  if (kind === "number") return /^[+-]?\d+$/.test(text) && text >= least && text <= most ? "" : `Write a whole number from ${least} to ${most}.`;
  if (choices.some((choice) => choice.toLowerCase() === text.toLowerCase())) return "";
  return `Write one of ${choices.slice(0, MOST_NAMED).join(", ")}${choices.length > MOST_NAMED ? " and so on" : ""}.`;
}

/** The row and column of an input. */
function placeOf(input, inputs) {
  const row = inputs.findIndex((line) => line.includes(input));
  return [row, inputs[row]?.indexOf(input)];
}

function stride(event, inputs) {
  const [row, column] = placeOf(event.target, inputs);
  if (!STRIDES[event.key] || row < 0) return;
  event.preventDefault();
  inputs[row + STRIDES[event.key]]?.[column]?.focus();
}

/** Spread lines of cells over the grid, from the input pasted into. Says whether there was more than one cell. */
function paste(event, inputs) {
  const lines = event.clipboardData.getData("text").trimEnd().split(/\r?\n/);
  const block = lines.map((line) => (line.includes("\t") ? line.split("\t") : line.trim().split(/\s*,\s*|\s+/)));
  const [top, left] = placeOf(event.target, inputs);
  if (top < 0 || block.flat().length < 2) return false;
  event.preventDefault();
  for (const [down, texts] of block.entries()) {
    for (const [across, text] of texts.entries()) {
      const input = inputs[top + down]?.[left + across];
      if (input && !input.readOnly) input.value = text.trim();
    }
  }
  return true;
}
