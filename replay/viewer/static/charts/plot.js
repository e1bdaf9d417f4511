// A plot over the whole game. Plotly draws it once; a step only moves a cursor over it, and a click seeks.

import { element } from "../core/dom.js";
import { SET_UP } from "../core/timeline.js";

const MARGIN = { l: 32, r: 12, t: 4, b: 20 };
const HEIGHT = 110;
const [TICK_PIXELS, LETTER_PIXELS] = [44, 7];
const CLEAR = "rgba(0, 0, 0, 0)";
const AXIS = { gridcolor: "#e2d7bb", zerolinecolor: "#bbab88", ticklabelstandoff: 3 };

/** `figure()` gives `{ traces, yaxis }`, and `showValues()` is called at each position. Gives `{ plot, draw }`. */
export function createPlot(page, label, figure, showValues) {
  const { timeline } = page;
  const graph = element("div", { role: "img", ariaLabel: `${label}, over the whole game` });
  const cursor = element("i", {});
  const track = element("div", { className: "chart-track", title: "Go to this moment" }, cursor);
  const plot = element("div", { className: "chart-plot" }, graph, track);
  const span = () => Math.max(timeline.last - SET_UP, 1);
  let width = 0;

  // A hidden plot has no width, and is not drawn until it is shown.
  function draw() {
    if (!width) return;
    const { traces, yaxis } = figure();
    Plotly.react(graph, traces, layout(timeline, width, span(), yaxis), { staticPlot: true });
    follow();
  }

  function follow() {
    if (!width || !page.position) return;
    cursor.style.left = `${(100 * Math.max(page.position - SET_UP, 0)) / span()}%`;
    showValues();
  }

  plot.style.height = `${HEIGHT}px`;
  track.style.inset = `${MARGIN.t}px ${MARGIN.r}px ${MARGIN.b}px ${MARGIN.l}px`;
  track.addEventListener("click", ({ clientX }) => {
    const box = track.getBoundingClientRect();
    page.go(SET_UP + Math.round(((clientX - box.left) / box.width) * span()));
  });
  new ResizeObserver(() => {
    width = plot.clientWidth;
    draw();
  }).observe(plot);
  page.on("position", follow);
  return { plot, draw };
}

function layout(timeline, width, span, yaxis) {
  const ticks = [];
  const room = ({ name }) => Math.max(TICK_PIXELS, LETTER_PIXELS * name.length);
  for (const turn of timeline.turns.filter(({ name }) => name)) {
    if (!ticks.length || ((turn.first - ticks.at(-1).first) / span) * width >= room(ticks.at(-1))) ticks.push(turn);
  }
  return {
    width,
    height: HEIGHT,
    margin: { ...MARGIN, autoexpand: false },
    showlegend: false,
    paper_bgcolor: CLEAR,
    plot_bgcolor: CLEAR,
    font: { family: "Helvetica, Arial, sans-serif", size: 10, color: "#6d624d" },
    xaxis: {
      ...AXIS,
      range: [SET_UP, SET_UP + span],
      tickangle: 0,
      tickvals: ticks.map(({ first }) => first),
      // Plotly reads its labels as markup.
      ticktext: ticks.map(({ name }) => name.replaceAll("&", "&amp;").replaceAll("<", "&lt;")),
    },
    yaxis: { ...AXIS, ...yaxis },
  };
}
