// Starts the game page: loads the replay, and gives each part the shared `Page`.

import { addressedPosition, createAddress } from "./core/address.js";
import { createAutoplay } from "./controls/autoplay.js";
import { createCharts } from "./charts/charts.js";
import { createControls } from "./controls/controls.js";
import { codesView } from "./event/codes.js";
import { createDetails } from "./event/details.js";
import { createDisputes } from "./disputes/disputes.js";
import { byId } from "./core/dom.js";
import { createDossier } from "./dossier/dossier.js";
import { createEvent } from "./event/event.js";
import { createFindings } from "./findings/findings.js";
import { createForks } from "./forks/forks.js";
import { createKeys } from "./controls/keys.js";
import { createLegend } from "./map/legend.js";
import { createLive, fetchWhole } from "./core/live.js";
import { createLog } from "./log/log.js";
import { createLuck } from "./luck/luck.js";
import { createMail } from "./mail/mail.js";
import { createMap } from "./map/map.js";
import { createNews, openingPosition } from "./controls/news.js";
import { createNextLog } from "./upload/nextlog.js";
import { createNotes } from "./notes/notes.js";
import { createOnward } from "./setup/onward.js";
import { Page } from "./core/page.js";
import { createPhoneScrolling } from "./controls/phone.js";
import { createPlay, createSeatColumn } from "./play/play.js";
import { createRail } from "./controls/rail.js";
import { createReport } from "./report/report.js";
import { gameRequest, loadReplay, offline } from "./core/api.js";
import { createSettle } from "./settle/button.js";
import { createSheets } from "./status/sheets.js";
import { createStatus } from "./status/status.js";
import { createTalk } from "./log/talk/talk.js";
import { createTabs, openAddressedTab } from "./controls/tabs.js";
import { SET_UP, Timeline } from "./core/timeline.js";

/** The parts that need only the frames around the position. */
const FIRST_PARTS = [
  createLegend,
  createTabs,
  createStatus,
  createControls,
  createRail,
  createAddress,
  createSheets,
  createSeatColumn,
  createMap,
  createEvent,
  createDetails,
  createKeys,
];

/** The parts that need the whole game, without those that make no sense in this one. */
function laterParts({ has, seats }) {
  const played = seats.length > 0;
  return [
    createAutoplay,
    has.rules ? createLog : createTalk,
    createNews,
    createCharts,
    createPhoneScrolling,
    createPlay,
    has.rules && createDossier,
    createLuck,
    !has.rules && !played && createFindings,
    played && createDisputes,
    createMail,
    played && createForks,
    !has.rules && createOnward,
    createSettle,
    !has.rules && createNextLog,
    createNotes,
    createReport,
    createLive,
  ].filter(Boolean);
}

async function load() {
  const replay = await loadReplay(addressedPosition() ?? SET_UP);
  const { seat, read_only: readOnly } = offline ? { seat: null, read_only: true } : await gameRequest("/seat");
  return Object.assign(new Page(replay, new Timeline(replay)), { seat, readOnly });
}

function open(page) {
  const { replay, board } = page;
  byId("notice").hidden = true;
  byId("table").hidden = false;
  document.title = `${replay.title} · staffride`;
  Object.assign(byId("title"), { textContent: replay.title, title: replay.title });
  if (replay.has.rules) byId("subtitle").textContent = [...new Set([replay.game, replay.scenario])].join(" · ");
  byId("credit").textContent = `${replay.credit} ${board.credit}`;
  if (offline) for (const link of document.querySelectorAll(".brand")) link.removeAttribute("href");
  byId("legend").after(codesView(page) ?? "");
  for (const create of FIRST_PARTS) create(page);
}

async function start(page) {
  const { replay, timeline } = page;
  const opening = () => Math.min(Math.max(addressedPosition() ?? openingPosition(page), 1), timeline.last);
  // A player's page is for giving orders, which needs the whole game.
  const early = !timeline.whole && !page.seat && timeline.holds(opening());
  if (early) {
    open(page);
    page.go(opening());
  }
  if (!timeline.whole) await fetchWhole(page).catch(showFailure);
  if (!timeline.whole) return;
  if (early) page.emit("grown");
  else open(page);
  for (const create of laterParts(replay)) create(page);
  page.go(page.position ?? opening());
  page.catchUp();
  openAddressedTab(page);
  byId("table").ariaBusy = null;
}

function showFailure({ message }) {
  [byId("notice").hidden, byId("table").hidden] = [false, true];
  byId("notice-text").textContent = message;
}

load().then(start, showFailure);
