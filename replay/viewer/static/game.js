// The game page. It holds the position; each view is a function that shows one.

import { address, addressedPosition } from "./address.js";
import { createCharts } from "./charts.js";
import { createControls } from "./controls.js";
import { createDetails } from "./details.js";
import { byId } from "./dom.js";
import { createEvent } from "./event.js";
import { drawLegend } from "./legend.js";
import { createLog } from "./log.js";
import { createMap } from "./map/map.js";
import { Page } from "./page.js";
import { createPlay } from "./play/play.js";
import { loadReplay } from "./source.js";
import { createStatus } from "./status.js";
import { SET_UP, Timeline } from "./timeline.js";

function open(replay) {
  const timeline = new Timeline(replay);
  byId("notice").hidden = true;
  byId("table").hidden = false;
  document.title = `${replay.title} · staffride`;
  byId("title").textContent = replay.title;
  byId("subtitle").textContent = `${replay.game} · ${replay.scenario}`;
  byId("credit").textContent = `${replay.credit} ${replay.board.credit}`;
  drawLegend(replay.board, timeline);

  const page = new Page(replay, timeline);
  const go = (position) => page.go(position);
  for (const show of [createStatus(timeline, replay), createLog(timeline, go), createControls(timeline, go), address]) {
    page.on("position", show);
  }
  for (const create of [createMap, createEvent, createDetails, createCharts, createPlay]) create(page);
  page.go(addressedPosition() ?? SET_UP);
}

loadReplay().then(open, (error) => {
  byId("notice-text").textContent = error.message;
});
