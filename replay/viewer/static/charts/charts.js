// The Charts tab: one chart over the whole game for each of the scene's series.

import { byId, element, fill } from "../core/dom.js";
import { createPlot } from "./plot.js";
import { SET_UP } from "../core/timeline.js";

const DASHES = ["solid", "dot", "dash", "dashdot"];

export function createCharts(page) {
  const titles = Object.keys(page.timeline.scene(page.timeline.last).series);
  const charts = titles.map((title) => createChart(page, title));
  fill(byId("charts"), charts).hidden = !charts.length;
}

function createChart(page, title) {
  const { timeline, board } = page;
  const sides = board.sides.filter(({ seat }) => seat in timeline.scene(timeline.last).series[title]);
  const values = sides.map(() => element("b", {}));
  const figure = () => ({
    traces: sides.map((side, index) => trace(timeline, title, side, DASHES[index])),
    yaxis: { rangemode: "tozero", nticks: 4 },
  });
  const { plot, draw } = createPlot(page, title, figure, () => {
    const figures = timeline.scene(page.position).series[title] ?? {};
    sides.forEach(({ seat }, index) => (values[index].textContent = figures[seat] ?? ""));
  });
  page.on("grown", draw);

  const keys = sides.map((side, index) => keyView(side, DASHES[index], values[index]));
  return element("figure", { className: "chart" }, element("figcaption", {}, element("h3", {}, title), keys), plot);
}

function keyView({ seat, name, colour }, dash, value) {
  const stroke = element("i", {});
  stroke.style.borderTop = `3px ${{ solid: "solid", dot: "dotted" }[dash] ?? "dashed"} ${colour}`;
  return element("span", { title: name }, stroke, `${seat} `, value);
}

/** One side's line, with a point wherever its figure changes and one at the end. */
function trace(timeline, title, { seat, colour }, dash) {
  const [x, y] = [[], []];
  for (let position = SET_UP; position <= timeline.last; position++) {
    const value = timeline.scene(position).series[title]?.[seat];
    if (value === y.at(-1) && position < timeline.last) continue;
    x.push(position);
    y.push(value);
  }
  return { x, y, mode: "lines", line: { color: colour, dash, shape: "hv", width: 2 }, cliponaxis: false };
}
