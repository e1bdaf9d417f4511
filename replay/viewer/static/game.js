// The game page. Each of its parts is given the `Page`, and shows whatever position that holds.

import { addressedPosition, createAddress } from "./address.js";
import { createAutoplay } from "./autoplay.js";
import { createCharts } from "./charts.js";
import { createControls } from "./controls.js";
import { createDetails } from "./details.js";
import { createDisputes } from "./disputes/disputes.js";
import { byId } from "./dom.js";
import { createDossier } from "./dossier/dossier.js";
import { createEvent } from "./event.js";
import { createForks } from "./forks/forks.js";
import { createKeys } from "./keys.js";
import { drawLegend } from "./legend.js";
import { createLive } from "./live.js";
import { createLog } from "./log.js";
import { createLuck } from "./luck/luck.js";
import { createMail } from "./mail/mail.js";
import { createMap } from "./map/map.js";
import { createNews, openingPosition } from "./news.js";
import { createNotes } from "./notes/notes.js";
import { Page } from "./page.js";
import { createPlay } from "./play/play.js";
import { createRail } from "./rail.js";
import { createReport } from "./report/report.js";
import { gameRequest, loadReplay, offline } from "./source.js";
import { createSheets } from "./sheets.js";
import { createStatus } from "./status.js";
import { createTabs } from "./tabs.js";
import { Timeline } from "./timeline.js";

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
