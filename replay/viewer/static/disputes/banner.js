// Banners for a dispute or proposal that awaits the reader, for a dropped event, and for an import that stopped early.

import { byId, counted, element, fill } from "../core/dom.js";
import { button } from "../play/widgets.js";
import { tabStorage } from "../core/storage.js";
import { factAt, overtakenRolls } from "./facts.js";
import { yetToAccept } from "./umpire.js";

/** What the reader has to do next, if anything. An open dispute awaits the umpire, and the seat that did not speak last. */
function awaited({ timeline, seat }, sender) {
  const { may, umpire } = sender;
  if (!may) return null;
  const unaccepted = yetToAccept(timeline);
  if (umpire && unaccepted.length) return `Tell ${unaccepted.join(" and ")} your check word.`;
  if (unaccepted.includes(seat)) return "An umpire has joined, and awaits your acceptance.";
  const proposal = timeline.openProposals.find((one) => one.seat !== seat && !(umpire && one.remedy === "tie"));
  if (proposal) return `${proposal.seat}’s proposal ${proposal.number} awaits your answer.`;
  const lastWord = (one) => timeline.openProposals.findLast(({ dispute }) => dispute === one.number)?.seat;
  const spoke = (one) => lastWord(one) ?? one.answers.at(-1)?.author ?? one.seat;
  const dispute = timeline.business.disputes.find((one) => !one.outcome && (umpire || spoke(one) !== seat));
  if (dispute) return `Dispute ${dispute.number} awaits your ${umpire ? "verdict" : "answer"}.`;
  const rolls = overtakenRolls(timeline).filter(({ position }) => !sender.hasKept(position)).length;
  return rolls > 0 && `${counted(rolls, "roll")} used a fact that has since been corrected: keep or rewind.`;
}

function notice(id, ...children) {
  return element("div", { id, className: "banner", role: "status" }, children);
}

export function createBanner(page, sender) {
  const { timeline } = page;
  const words = element("b");
  const banner = notice("awaiting", words, button("Open Disputes", () => page.emit("reveal", "disputes")));
  const dropped = notice("dropped", "This event was taken back. It is no part of the game as it stands.");
  const stopped = tabStorage.get(`stopped:${page.replay.id}`);
  byId("seat").prepend(banner, dropped);
  if (stopped) banner.before(notice("stopped", element("b", {}, stopped.message), element("p", {}, stopped.hint)));
  if (sender.may && !sender.umpire) {
    const offer = element("button", { id: "dispute-this", onclick: challenge }, "Dispute this");
    page.on("position", () => byId("event").querySelector(".headline").append(offer));
  }
  if (sender.may) {
    const offer = element("button", { id: "correct-this", onclick: correct }, "Correct this");
    const correctable = (at) => factAt(timeline, at) && !timeline.isDropped(at);
    page.on("position", (at) => correctable(at) && byId("event").querySelector(".headline").append(offer));
  }

  function correct() {
    page.emit("reveal", "disputes");
    const dispute = timeline.business.disputes.find(({ at, outcome }) => at === page.position && !outcome);
    const box = dispute ? byId(`dispute-${dispute.number}`).querySelector(".remedy") : byId("remedy");
    box.begin();
  }

  function challenge() {
    page.emit("reveal", "disputes");
    byId("challenge").begin();
  }

  function show() {
    const said = awaited(page, sender);
    banner.hidden = !said;
    if (words.textContent !== said) fill(words, said);
    dropped.hidden = !timeline.isDropped(page.position);
  }

  page.on("position", show);
  page.on("grown", show);
  page.on("kept", show);
}
