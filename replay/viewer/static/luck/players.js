// Each player's dice, in a game whose rolls were made elsewhere: their spread, running line and runs.

import { element } from "../core/dom.js";
import { positionLink } from "../core/links.js";
import { playerView } from "../status/players.js";
import { createChart, reachOf } from "./chart.js";

const NOBODYS = "#6d624d";
const MOST_LABELS = 20;

/** Returns a function that gives the view of a ledger's players. Charts are kept from one ledger to the next. */
export function createPlayers(page) {
  const charts = new Map();

  function chartOf(label, colour) {
    if (!charts.has(label)) charts.set(label, createChart(page, label, colour));
    return charts.get(label);
  }

  return (players, words) => {
    const everyKind = Object.values(players).flatMap(({ kinds }) => kinds);
    return Object.entries(players).map(([name, { kinds, undone, dropped }]) => {
      const heading = playerView(page, name);
      const colour = heading.style.getPropertyValue("--player") || NOBODYS;
      return element(
        "section",
        { className: "luck-player", ariaLabel: name },
        element("h2", {}, heading),
        element("p", {}, words[name].rolls),
        kinds.map((kind) => [
          // Like dice share a scale, so that players can be compared by eye.
          chartOf(`${name}'s ${kind.dice}`, colour)(
            kind.series,
            reachOf(everyKind.filter(({ dice }) => dice === kind.dice)),
            "pips",
          ),
          element("p", {}, words[name].kinds[kind.dice]),
          spreadView("Faces", kind.faces, colour),
          spreadView("Totals", kind.totals, colour),
          runView(page, "Highest run", kind.highest),
          runView(page, "Lowest run", kind.lowest),
        ]),
        asideView(page, "Undone rolls", undone),
        asideView(page, "Dropped rolls", dropped),
      );
    });
  };
}

/** A bar for how often each value came up, with a line across it at what fair dice would give. */
function spreadView(title, spread, colour) {
  if (!spread.length) return null;
  const most = Math.max(...spread.map(({ count, expected }) => Math.max(count, expected)));
  const labelled = spread.length <= MOST_LABELS;
  const columns = spread.map(({ value, count, expected }) => {
    const [bar, line] = [element("i", {}), element("u", {})];
    Object.assign(bar.style, { height: `${(100 * count) / most}%`, background: colour });
    line.style.bottom = `${(100 * expected) / most}%`;
    const words = `${value} came up ${count}, expected ${expected.toFixed(1)}`;
    return element(
      "div",
      { title: words, role: "img", ariaLabel: words },
      labelled && element("small", {}, count),
      element("span", {}, bar, line),
      labelled && element("b", {}, value),
    );
  });
  const range = labelled ? "" : ` from ${spread[0].value} to ${spread.at(-1).value}`;
  return [
    element("h3", {}, `${title}${range}, with a line at what is expected`),
    element("div", { className: "luck-spread" }, columns),
  ];
}

function runView(page, title, run) {
  if (!run) return null;
  const link = positionLink(page, run.first, run.totals.join(" "));
  return element("p", { className: "luck-run" }, element("b", {}, `${title}: `), link, ` (mean ${run.mean.toFixed(1)})`);
}

function asideView(page, title, rolls) {
  if (!rolls.length) return null;
  const lines = rolls.map(({ position, dice, result }) =>
    element("p", { className: "luck-run" }, positionLink(page, position, `Position ${position}`), `, ${dice}: ${result}`),
  );
  return element("details", {}, element("summary", {}, `${title} (${rolls.length})`), lines);
}
