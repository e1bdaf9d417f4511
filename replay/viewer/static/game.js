// Starts the game page: loads the replay, and gives each part the shared `Page`.

import { addressedPosition, createAddress } from "./core/address.js";
import { createAutoplay } from "./controls/autoplay.js";
import { createCharts } from "./charts/charts.js";
import { createControls } from "./controls/controls.js";
import { createDetails } from "./event/details.js";
import { createDisputes } from "./disputes/disputes.js";
import { byId } from "./core/dom.js";
import { createDossier } from "./dossier/dossier.js";
import { createEvent } from "./event/event.js";
import { createForks } from "./forks/forks.js";
import { createKeys } from "./controls/keys.js";
import { drawLegend } from "./map/legend.js";
import { createLive } from "./core/live.js";
import { createLog } from "./log/log.js";
import { createLuck } from "./luck/luck.js";
import { createMail } from "./mail/mail.js";
import { createMap } from "./map/map.js";
import { createNews, openingPosition } from "./controls/news.js";
import { createNotes } from "./notes/notes.js";
import { Page } from "./core/page.js";
import { createPlay } from "./play/play.js";
import { createRail } from "./controls/rail.js";
import { createReport } from "./report/report.js";
import { gameRequest, loadReplay, offline } from "./core/api.js";
import { createSheets } from "./status/sheets.js";
import { createStatus } from "./status/status.js";
import { createTabs } from "./controls/tabs.js";
import { Timeline } from "./core/timeline.js";

const PARTS = [
  createTabs,
  createStatus,
  createControls,
  createRail,
  createAutoplay,
  createLog,
  createAddress,
  createNews,
  createSheets,
  createMap,
  createEvent,
  createDetails,
  createCharts,
  createPlay,
  createDossier,
  createLuck,
  createDisputes,
  createMail,
  createForks,
  createNotes,
  createReport,
  createLive,
  createKeys,
];

async function load() {
  const replay = await loadReplay();
  const { seat, read_only: readOnly } = offline ? { seat: null, read_only: true } : await gameRequest("/seat");
  return Object.assign(new Page(replay, new Timeline(replay)), { seat, readOnly });
}

function open(page) {
  const { replay, timeline, board } = page;
  byId("notice").hidden = true;
  byId("table").hidden = false;
  document.title = `${replay.title} · staffride`;
  byId("title").textContent = replay.title;
  byId("subtitle").textContent = [...new Set([replay.game, replay.scenario])].join(" · ");
  byId("credit").textContent = `${replay.credit} ${board.credit}`;
  if (offline) for (const link of document.querySelectorAll(".brand")) link.removeAttribute("href");
  drawLegend(board, timeline);
  page.on("grown", () => drawLegend(board, timeline));
  for (const create of PARTS) create(page);
  page.go(addressedPosition() ?? openingPosition(page));
}

load().then(open, (error) => {
  byId("notice-text").textContent = error.message;
});
