// The scene's series over the whole game. Plotly draws each chart once; a step only moves a cursor over it.

import { byId, element, fill } from "./dom.js";
import { SET_UP } from "./timeline.js";

const MARGIN = { l: 32, r: 12, t: 4, b: 20 };
const HEIGHT = 110;
const TICK_PIXELS = 44;
const DASHES = ["solid", "dot", "dash", "dashdot"];
const CLEAR = "rgba(0, 0, 0, 0)";

export function createCharts(page) {
  const titles = Object.keys(page.timeline.scene(page.timeline.last).series);
  const charts = titles.map((title) => createChart(page, title));
  fill(byId("charts"), charts).hidden = !charts.length;
}

function createChart(page, title) {
  const { timeline, board } = page;
  const graph = element("div", { role: "img", ariaLabel: `${title}, over the whole game` });
  const cursor = element("i", {});
  const track = element("div", { className: "chart-track", title: "Go to this moment" }, cursor);
  const values = board.sides.map(() => element("b", {}));
  const span = () => Math.max(timeline.last - SET_UP, 1);
  let width = 0;

  // A chart that is out of sight has no width, and costs nothing until it is shown.
  function draw() {
    if (!width) return;
    const traces = board.sides.map((side, index) => trace(timeline, title, side, DASHES[index]));
    Plotly.react(graph, traces, layout(timeline, width, span()), { staticPlot: true });
    follow();
  }

  function follow() {
    if (!width || !page.position) return;
    const figures = timeline.scene(page.position).series[title] ?? {};
    cursor.style.left = `${(100 * Math.max(page.position - SET_UP, 0)) / span()}%`;
    board.sides.forEach(({ seat }, index) => (values[index].textContent = figures[seat] ?? ""));
  }

  track.style.inset = `${MARGIN.t}px ${MARGIN.r}px ${MARGIN.b}px ${MARGIN.l}px`;
  track.addEventListener("click", ({ clientX }) => {
    const box = track.getBoundingClientRect();
    page.go(SET_UP + Math.round(((clientX - box.left) / box.width) * span()));
  });
  const plot = element("div", { className: "chart-plot" }, graph, track);
  plot.style.height = `${HEIGHT}px`;
  new ResizeObserver(() => {
    width = plot.clientWidth;
    draw();
  }).observe(plot);
  page.on("position", follow);
  page.on("grown", draw);

  const keys = board.sides.map((side, index) => keyView(side, DASHES[index], values[index]));
  return element("figure", { className: "chart" }, element("figcaption", {}, element("h3", {}, title), keys), plot);
}

function keyView({ seat, name, colour }, dash, value) {
  const stroke = element("i", {});
  stroke.style.borderTop = `3px ${{ solid: "solid", dot: "dotted" }[dash] ?? "dashed"} ${colour}`;
  return element("span", { title: name }, stroke, `${seat} `, value);
}

/** A point only where the figure changes, and one at the end. */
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

function layout(timeline, width, span) {
  const ticks = [];
  for (const turn of timeline.turns.filter(({ name }) => name)) {
    if (!ticks.length || ((turn.first - ticks.at(-1).first) / span) * width >= TICK_PIXELS) ticks.push(turn);
  }
  const axis = { gridcolor: "#e2d7bb", zerolinecolor: "#cdbf9f" };
  return {
    width,
    height: HEIGHT,
    margin: { ...MARGIN, autoexpand: false },
    showlegend: false,
    paper_bgcolor: CLEAR,
    plot_bgcolor: CLEAR,
    font: { family: "Helvetica, Arial, sans-serif", size: 10, color: "#6d624d" },
    xaxis: {
      ...axis,
      ticklabelstandoff: 3,
      range: [SET_UP, SET_UP + span],
      tickvals: ticks.map(({ first }) => first),
      // Plotly reads its labels as markup.
      ticktext: ticks.map(({ name }) => name.replaceAll("&", "&amp;").replaceAll("<", "&lt;")),
    },
    yaxis: { ...axis, rangemode: "tozero", ticklabelstandoff: 4, nticks: 4 },
  };
}
