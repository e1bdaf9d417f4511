// The game page. It holds the position; each view is a function that shows one.

import { address, addressedPosition } from "./address.js";
import { createControls } from "./controls.js";
import { byId } from "./dom.js";
import { createEvent } from "./event.js";
import { drawLegend } from "./legend.js";
import { createLog } from "./log.js";
import { createMap } from "./map/map.js";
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

  const views = [
    createMap(timeline, replay.board),
    createStatus(timeline, replay),
    createEvent(timeline),
    createLog(timeline, go),
    createControls(timeline, go),
    address,
  ];

  function go(wanted) {
    const position = Math.min(Math.max(wanted, 1), timeline.last);
    for (const show of views) show(position);
  }

  go(addressedPosition() ?? SET_UP);
}

loadReplay().then(open, (error) => {
  byId("notice-text").textContent = error.message;
});
