// Banners for a dispute or proposal that awaits the reader, for a dropped event, and for an import that stopped early.

import { byId, counted, element, fill } from "../core/dom.js";
import { button } from "../play/widgets.js";
import { tabStorage } from "../core/storage.js";
import { overtakenRolls } from "./facts.js";
import { yetToAccept } from "./umpire.js";

/** What the reader has to do next, if anything. */
function awaited({ timeline, seat }, sender) {
  const { may, umpire } = sender;
  if (!may) return null;
  const unaccepted = yetToAccept(timeline);
  if (umpire && unaccepted.length) return `Tell ${unaccepted.join(" and ")} your check word.`;
  if (unaccepted.includes(seat)) return "An umpire has joined, and awaits your acceptance.";
  const owed = timeline.business.owed.find(({ holder }) => holder === seat);
  if (owed?.kind === "dispute") return `Dispute ${owed.number} awaits your ${umpire ? "verdict" : "answer"}.`;
  if (owed) return `${timeline.business.proposals[owed.number - 1].seat}’s proposal ${owed.number} awaits your answer.`;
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
