// The report's own script: it opens the replay from a map, and lets Plotly redraw the charts.

const PLOTLY_OPENS = '<script type="text/javascript">';
const MOST_MARKERS = 30;

const dialog = document.getElementById("replay");
const replayPage = unpack(document.getElementById("packed-replay").textContent);

function unpack(base64) {
  const packed = atob(base64);
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

async function openReplay(position) {
  if (dialog.open) return;
  dialog.showModal();
  const frame = dialog.appendChild(Object.assign(document.createElement("iframe"), { title: "Replay" }));
  const page = await replayPage;
  if (!frame.isConnected) return;
  // A written frame, unlike `srcdoc`, takes this page's address, in which the viewer can then find and keep `?at=N`.
  frame.contentDocument.open();
  frame.contentWindow.history.replaceState(null, "", `${location.href.split(/[?#]/)[0]}?at=${position}`);
  frame.contentDocument.write(page);
  frame.contentDocument.close();
  frame.focus();
}

// The one copy of Plotly is the replay's.
function loadPlotly(page) {
  const start = page.indexOf(PLOTLY_OPENS) + PLOTLY_OPENS.length;
  // Written whole, the closing tag would end the element that this file is put in.
  const text = page.slice(start, page.indexOf("</" + "script>", start));
  document.head.append(Object.assign(document.createElement("script"), { text }));
}

function bandTrace({ band, colour }) {
  const x = [...band.keys()];
  return {
    x: [...x, ...x.toReversed()],
    y: [...band, ...band.map((reach) => -reach).reverse()],
    mode: "none",
    fill: "toself",
    fillcolor: colour,
    opacity: 0.12,
    hoverinfo: "skip",
    showlegend: false,
  };
}

function lineTrace({ name, values, colour, dash, symbol }, labels) {
  return {
    name,
    y: values,
    text: labels,
    mode: "lines+markers",
    line: { color: colour, dash, width: 2.2 },
    marker: { symbol, size: 8, maxdisplayed: MOST_MARKERS },
    hovertemplate: "%{text}: %{y:.3~f}",
  };
}

function drawChart(holder) {
  const { title, labels, stride, series } = JSON.parse(holder.dataset.plot);
  const tickvals = [...labels.keys()].filter((index) => index % stride === 0);
  const traces = [...series.filter(({ band }) => band.length).map(bandTrace), ...series.map((s) => lineTrace(s, labels))];
  const layout = {
    title: { text: `<b>${title}</b>`, x: 0.02, font: { size: 16 } },
    height: 370,
    margin: { l: 48, r: 20, t: 46, b: 40 },
    font: { family: "Helvetica, Arial, sans-serif", color: "#29231a" },
    xaxis: { tickvals, ticktext: tickvals.map((index) => labels[index]), showgrid: false, zeroline: false, fixedrange: true },
    yaxis: { gridcolor: "#e2dccd", rangemode: "tozero", fixedrange: true },
    showlegend: true,
    legend: { orientation: "h", y: -0.14 },
    hovermode: "x",
  };
  const plot = holder.appendChild(Object.assign(document.createElement("div"), { className: "plot" }));
  Plotly.newPlot(plot, traces, layout, { displayModeBar: false, responsive: true });
}

for (const map of document.querySelectorAll("a.map")) {
  map.addEventListener("click", (event) => {
    event.preventDefault();
    openReplay(map.dataset.position);
  });
}
dialog.addEventListener("close", () => dialog.querySelector("iframe").remove());

const linked = new URLSearchParams(location.search).get("at") ?? "";
if (/^\d+$/.test(linked)) openReplay(linked);

const charts = document.querySelectorAll(".chart");
if (charts.length) loadPlotly(await replayPage);
charts.forEach(drawChart);
