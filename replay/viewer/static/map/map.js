// The map: one Plotly figure, drawn afresh from the position and the camera.

import { byId, remembering } from "../dom.js";
import { inspect } from "../inspector.js";
import { arrowShapes, litAreas } from "./arrows.js";
import { Camera } from "./camera.js";
import { contains, median, roomIn } from "./geometry.js";
import { controlTraces, frontTrace, groundTraces, labelTraces, lineTraces } from "./layers.js";
import { stackImages } from "./stacks.js";

const CONFIG = { displayModeBar: false, scrollZoom: true, doubleClick: false, showTips: false };
const CLEAR = "rgba(0, 0, 0, 0)";
const ZOOM_STEP = 1.5;
const COUNTER_PIXELS = { least: 16, usual: 30, most: 64 };

export function createMap(page) {
  const { timeline, board: printed } = page;
  const board = { ...printed, areas: printed.areas.map((area) => ({ ...area, room: roomIn(area, printed.areas) })) };
  const graph = byId("map");
  const camera = new Camera(graph);
  const areas = new Map(board.areas.map((area) => [area.id, area]));
  const apart = median(board.areas.map(({ room }) => room.width));
  const [ground, lines] = [groundTraces(board), lineTraces(board)];
  const gaugeAt = remembering((scale) => gauge(apart, scale));
  // Plotly leaves alone any trace whose arrays are the very same as last time.
  const held = remembering((control) => [...controlTraces(board, control), ...lines, frontTrace(board, control)]);
  const labels = remembering((sizes) => labelTraces(board, sizes));
  let position, inspected;

  function draw() {
    const [scene, frame, sizes] = [timeline.scene(position), timeline.frame(position), gaugeAt(camera.scale)];
    const [across, up] = camera.ranges().map((range) => ({ range, visible: false }));
    const layout = {
      width: camera.width,
      height: camera.height,
      margin: { l: 0, r: 0, t: 0, b: 0 },
      xaxis: across,
      yaxis: up,
      paper_bgcolor: CLEAR,
      plot_bgcolor: CLEAR,
      showlegend: false,
      hovermode: false,
      dragmode: "pan",
      images: [...litAreas(areas, frame), ...stackImages(board, areas, scene.pieces, frame.pieces, sizes)],
      shapes: arrowShapes(areas, frame, sizes.size),
    };
    inspect(board, scene, inspected);
    return Plotly.react(graph, [...ground, ...held(scene.control), ...labels(sizes)], layout, CONFIG);
  }

  function listen() {
    graph.on("plotly_relayout", () => {
      camera.follow(graph.layout.xaxis.range, graph.layout.yaxis.range);
      draw();
    });
    const onPress = (id, move) => byId(id).addEventListener("click", () => redraw(move));
    onPress("zoom-in", () => (camera.scale *= ZOOM_STEP));
    onPress("zoom-out", () => (camera.scale /= ZOOM_STEP));
    onPress("zoom-all", () => camera.fit(board.areas.flatMap((area) => area.outline.flat())));
    new ResizeObserver(() => redraw(() => camera.measure())).observe(graph);
    for (const type of ["pointermove", "pointerdown"]) {
      graph.addEventListener(type, (event) => point(camera.pointAt(event)));
    }
    graph.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(null));
  }

  function redraw(move) {
    move();
    draw();
  }

  function point(spot) {
    const area = spot && board.areas.find(({ outline }) => contains(outline, spot));
    if (area !== inspected) inspect(board, timeline.scene(position), (inspected = area));
  }

  camera.fit(openingView(board, timeline.theatre(), apart));
  page.on("position", (at) => {
    const first = position === undefined;
    position = at;
    const drawn = draw();
    if (first) drawn.then(listen);
  });
}

/** A counter's `size`, in the board's units, for areas so far `apart`. Counters grow more slowly than the map. */
function gauge(apart, scale) {
  const { least, usual, most } = COUNTER_PIXELS;
  const between = apart * scale;
  const pixels = Math.min(Math.max(0.55 * between, usual), Math.max(1.05 * between, least), most);
  return { size: pixels / scale, apart, scale };
}

/** The part of the board on which this game is fought, with a margin. */
function openingView(board, theatre, margin) {
  const used = board.areas.filter((area) => theatre.has(area.id) && !area.off_map);
  const points = (used.length ? used : board.areas).flatMap((area) => area.outline.flat());
  return points.flatMap(([x, y]) => [-0.2, 0.2].map((share) => [x + share * margin, y + share * margin]));
}
