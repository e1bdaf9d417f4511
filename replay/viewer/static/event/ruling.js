// Draws a ruling as a card: its arithmetic, table and chances, and the readings, values and facts that it used.

import { capitalised, element } from "../core/dom.js";
import { lighting, positionLink, ruleView } from "../core/links.js";
import { explained } from "./codes.js";
import { counterPicture } from "../map/looks.js";
import { areaName } from "../core/places.js";

const SOURCES = {
  reconstructed: "Reconstructed, since the rulebook does not print them",
  owner: "Supplied by an owner of the game",
  derived: "Derived from the rulebook",
  printed: "Printed in the rulebook",
};

/**
 * `title` is words or elements, and `scene` gives the counters their faces. The other fields are a `Working`'s and
 * a `Ruling`'s, and each is optional, so an `Odds` makes a card too.
 */
export function rulingCard(page, { title, scene, opening = [], modifiers = [], closing = [], ...rest }) {
  const { cell, chances, out_of: outOf, inputs = [], readings = [], sources = [], anchors = {} } = rest;
  const table = cell && page.board.tables[cell.table];
  const shown = new Set(opening.map(({ label }) => label.toLowerCase()));
  return element(
    "article",
    { className: "card", ariaLive: "off" },
    title && element("h3", {}, title),
    element(
      "ul",
      { className: opening.some(({ pieces }) => pieces?.length) ? "figures" : "figures brief" },
      opening.map((figure) => figureView(page, figure, scene)),
      modifiers.map((modifier) => modifierView(page, modifier)),
      closing.map((figure) => figureView(page, figure, scene)),
    ),
    table && tableView(table, cell),
    chances && chancesView(chances, outOf, table, table && resultAt(table, cell)),
    element(
      "div",
      { className: "folds" },
      fold(
        "Readings",
        pairs(readings).map(([id, choice]) => readingView(page, id, choice)),
      ),
      sourcesFold(pairs(sources)),
      fold(
        "Facts used",
        inputs.filter(({ name }) => !shown.has(name)).map((input) => inputView(page, input, anchors[input.name])),
      ),
    ),
  );
}

const pairs = (mapping) => (Symbol.iterator in mapping ? [...mapping] : Object.entries(mapping));
const resultAt = ({ cells, rows, columns }, { row, column }) => cells[rows.indexOf(row)]?.[columns.indexOf(column)];

function rowView(page, { label, value, rule, ...about }, className, ...more) {
  const row = element(
    "li",
    { className },
    element("span", { className: "label" }, explained(page, label)),
    element("b", { className: "value" }, explained(page, value)),
    element("span", { className: "more" }, more),
    ruleView(page, rule),
  );
  return lighting(page, row, about);
}

function figureView(page, figure, scene) {
  const counters = (figure.pieces ?? []).map((id) => counterView(id, scene?.pieces[id]));
  // Leave out the rule, which the card's title gives: the opposing forces share one line, and fill it.
  if (counters.length) return rowView(page, { ...figure, rule: "" }, "figure forces", counters);
  return rowView(page, figure, "figure", figure.note);
}

function counterView(id, piece) {
  if (!piece) return element("span", {}, id);
  return element("img", { src: counterPicture(piece), alt: `${id} ${piece.face}`, title: id });
}

function modifierView(page, { reason, by, ...modifier }) {
  const value = `${by < 0 ? "−" : "+"}${Math.abs(by)}`;
  const row = { ...modifier, label: capitalised(reason), value };
  return rowView(page, row, by < 0 ? "shift down" : "shift up", involved(page.board, modifier));
}

function involved(board, { pieces = [], areas = [] }) {
  return (pieces.length ? pieces : areas.map((id) => areaName(board, id))).join(", ");
}

/** Shade `view` by its result: `--tone` runs from 0 for the table's first result to 1 for its last. */
function toned(view, table, result) {
  const results = Object.keys(table?.meanings ?? {});
  if (results.length > 1) view.style.setProperty("--tone", results.indexOf(result) / (results.length - 1));
  return view;
}

function tableView(table, { row, column, start }) {
  const marked = (heading) => (heading === column ? "on" : heading === start ? "start" : "");
  const headings = table.columns.map((name) =>
    element("th", { scope: "col", className: marked(name), title: name === start ? "Before the shifts" : "" }, name),
  );
  const rows = table.rows.map((name, down) => {
    const cells = table.cells[down].map((result, across) => {
      const inColumn = table.columns[across] === column;
      const className = inColumn ? (name === row ? "on lit" : "on") : "";
      return toned(element("td", { className, title: table.meanings[result] ?? "" }, result), table, result);
    });
    return element("tr", {}, element("th", { scope: "row", className: name === row ? "on" : "" }, name), cells);
  });
  return element(
    "table",
    { className: "grid", ariaLabel: `${table.title}, by ${table.row_title} and ${table.column_title}` },
    element("tr", {}, element("th", {}, table.row_title), headings),
    rows,
  );
}

function chancesView(chances, outOf, table, outcome) {
  const shares = Object.entries(chances).map(([result, count]) => {
    const share = element(
      "li",
      { className: result === outcome ? "lit" : "" },
      element("b", {}, `${result} ${count}/${outOf}`),
      element("span", {}, table?.meanings[result]),
    );
    share.style.flexGrow = count;
    return toned(share, table, result);
  });
  return element("ul", { className: "shares", ariaLabel: "The chance of each result" }, shares);
}

function fold(title, items, count = items.length) {
  if (!items.length) return null;
  return element("details", {}, element("summary", {}, `${title} (${count})`), element("ul", {}, items));
}

function readingView(page, id, choice) {
  const { rule, question = id, choices = {} } = page.replay.readings[id] ?? {};
  const answer = element("p", {}, choices[choice] ?? choice, " ", element("code", {}, `${id}: ${choice}`));
  return element("li", {}, element("b", {}, question), " ", ruleView(page, rule), answer);
}

function sourcesFold(sources) {
  const from = (source) => sources.filter(([, its]) => its === source).map(([name]) => name.replaceAll("_", " "));
  const groups = Object.entries(SOURCES)
    .filter(([source]) => from(source).length)
    .map(([source, words]) => element("li", {}, element("b", {}, words), element("p", {}, from(source).join(" · "))));
  const guessed = from("reconstructed").length;
  if (!guessed) return fold("Game values", groups, sources.length);
  return fold("Reconstructed values", groups, `${guessed} of ${sources.length}`);
}

/** One fact that the ruling used. With an `anchor`, it links to the event that declared it. */
function inputView(page, { name, value, rule, ...input }, anchor) {
  const words = typeof value === "boolean" ? (value ? "yes" : "no") : value;
  const said = element("b", {}, `${capitalised(name)}: ${words}`);
  const declared = page.timeline.anchored(anchor, page.position);
  const view = element("li", {}, declared ? positionLink(page, declared, said) : said, " ", involved(page.board, input));
  view.append(" ", ruleView(page, rule) ?? "");
  return lighting(page, view, input);
}
