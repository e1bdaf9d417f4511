// A chart of a side's or a player's running luck, with the band in which fair dice usually stay.

import { element } from "../core/dom.js";
import { createPlot } from "../charts/plot.js";
import { SET_UP } from "../core/timeline.js";

const BAND = "rgba(109, 98, 77, 0.18)";

const tenths = { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: "exceptZero" };
export const signed = new Intl.NumberFormat("en-GB", tenths).format;

/** The scale that holds every one of these accounts' series, and their bands. */
export const reachOf = (accounts) =>
  accounts.flatMap(({ series }) => series).reduce((most, { luck, band }) => Math.max(most, Math.abs(luck), band), 1);

/** Returns a function that draws a series and returns the chart. */
export function createChart(page, label, colour) {
  const [title, value] = [element("h3", {}), element("output", { ariaLive: "off" })];
  let [series, reach] = [[], 1];
  const drawing = () => ({
    traces: traces(series, colour, page.timeline.last),
    yaxis: { range: [-1.1 * reach, 1.1 * reach], nticks: 5 },
  });
  const { plot, draw } = createPlot(page, label, drawing, () => {
    const { luck, band } = series.findLast(({ position }) => position <= page.position) ?? { luck: 0, band: 0 };
    value.textContent = `${signed(luck)} here; fair ±${band.toFixed(1)}`;
  });
  const figure = element("figure", { className: "chart" }, element("figcaption", {}, title, value), plot);

  return (points, scale, unit) => {
    [series, reach] = [points, scale];
    title.textContent = `${label}, in ${unit}`;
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
