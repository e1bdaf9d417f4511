// One side's luck so far, inside the band that fair dice keep to. A step only moves a cursor over it.

import { element } from "../dom.js";
import { SET_UP } from "../timeline.js";

const MARGIN = { l: 32, r: 12, t: 4, b: 20 };
const HEIGHT = 110;
const MOST_TICKS = 7;
const CLEAR = "rgba(0, 0, 0, 0)";
const BAND = "rgba(109, 98, 77, 0.18)";

const tenths = { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: "exceptZero" };
export const signed = new Intl.NumberFormat("en-GB", tenths).format;

/** Gives a function that takes the side's series, and gives the chart of it. */
export function createChart(page, side) {
  const { timeline } = page;
  const graph = element("div", { role: "img", ariaLabel: `${side.seat}'s luck, over the whole game` });
  const [title, value, cursor] = [element("h3", {}), element("output", {}), element("i", {})];
  const track = element("div", { className: "chart-track", title: "Go to this moment" }, cursor);
  const plot = element("div", { className: "chart-plot" }, graph, track);
  const figure = element("figure", { className: "chart" }, element("figcaption", {}, title, value), plot);
  const span = () => Math.max(timeline.last - SET_UP, 1);
  let [series, reach] = [[], 1];

  function draw() {
    if (!plot.clientWidth) return;
    const shape = layout(timeline, plot.clientWidth, span(), reach);
    Plotly.react(graph, traces(series, side.colour, timeline.last), shape, { staticPlot: true });
    follow();
  }

  function follow() {
    const { luck, band } = series.findLast(({ position }) => position <= page.position) ?? { luck: 0, band: 0 };
    cursor.style.left = `${(100 * Math.max(page.position - SET_UP, 0)) / span()}%`;
    value.textContent = `${signed(luck)} here; fair ±${band.toFixed(1)}`;
  }

  plot.style.height = `${HEIGHT}px`;
  track.style.inset = `${MARGIN.t}px ${MARGIN.r}px ${MARGIN.b}px ${MARGIN.l}px`;
  track.addEventListener("click", ({ clientX }) => {
    const box = track.getBoundingClientRect();
    page.go(SET_UP + Math.round(((clientX - box.left) / box.width) * span()));
  });
  value.ariaLive = "off";
  new ResizeObserver(draw).observe(plot);
  page.on("position", follow);

  return (points, scale, unit) => {
    [series, reach] = [points, scale];
    title.textContent = `${side.seat}'s luck, in ${unit}`;
    draw();
    return figure;
  };
}

function traces(series, colour, last) {
  const points = [{ position: SET_UP, luck: 0, band: 0 }, ...series, { ...series.at(-1), position: last }];
  const x = points.map(({ position }) => position);
  const trace = (y, line) => ({ x, y: points.map(y), mode: "lines", line: { shape: "hv", ...line } });
  return [
    trace(({ band }) => -band, { width: 0 }),
    { ...trace(({ band }) => band, { width: 0 }), fill: "tonexty", fillcolor: BAND },
    trace(({ luck }) => luck, { width: 2, color: colour }),
  ];
}

function layout(timeline, width, span, reach) {
  const ticks = [];
  for (const turn of timeline.turns.filter(({ name }) => name)) {
    if (!ticks.length || turn.first - ticks.at(-1).first >= span / MOST_TICKS) ticks.push(turn);
  }
  const axis = { gridcolor: "#e2d7bb", zerolinecolor: "#a89a78", ticklabelstandoff: 3 };
  // Plotly reads its labels as markup.
  const ticktext = ticks.map(({ name }) => name.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
  return {
    width,
    height: HEIGHT,
    margin: { ...MARGIN, autoexpand: false },
    showlegend: false,
    paper_bgcolor: CLEAR,
    plot_bgcolor: CLEAR,
    font: { family: "Helvetica, Arial, sans-serif", size: 10, color: "#6d624d" },
    xaxis: { ...axis, range: [SET_UP, SET_UP + span], tickvals: ticks.map(({ first }) => first), ticktext },
    yaxis: { ...axis, range: [-1.1 * reach, 1.1 * reach], nticks: 5 },
  };
}
