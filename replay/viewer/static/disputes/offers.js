// The buttons in the event panel that begin a dispute or a correction.

import { byId, element } from "../core/dom.js";
import { factAt } from "./facts.js";

export function createOffers(page, sender) {
  const { timeline } = page;
  const offer = (label, onclick, more) => element("button", { className: "objection", onclick, ...more }, label);
  /** The position of the event in the headline, which may be earlier in the step than the page's. */
  let told;
  const disputeThis = offer("Dispute this", () => challenge(told), { id: "dispute-this" });
  const correctThis = offer("Correct this", correct, { id: "correct-this" });

  function challenge(at) {
    page.emit("reveal", "disputes");
    byId("challenge").begin(at);
  }

  function correct() {
    page.go(told);
    page.emit("reveal", "disputes");
    const dispute = timeline.business.disputes.find(({ at, outcome }) => at === page.position && !outcome);
    const box = dispute ? byId(`dispute-${dispute.number}`).querySelector(".remedy") : byId("remedy");
    box.begin();
  }

  /** A combat's card stays on show through its consequences, so each card's button is aimed at its own ruling. */
  function offerDisputes(headline, position) {
    for (const card of byId("event").querySelectorAll("[data-ruling]:not(:has(.objection))")) {
      const at = Number(card.dataset.ruling);
      const ariaLabel = `Dispute the ${timeline.frame(at).ruling.kind} at position ${at}`;
      card.querySelector("h3").append(offer("Dispute", () => challenge(at), { ariaLabel }));
    }
    if (!timeline.frame(position).ruling) headline.append(disputeThis);
  }

  page.on("position", (position) => {
    const headline = byId("event").querySelector(".headline");
    told = Number(headline.dataset.at ?? position);
    if (!sender.umpire) offerDisputes(headline, told);
    if (factAt(timeline, told) && !timeline.isDropped(told)) headline.append(correctThis);
  });
}
