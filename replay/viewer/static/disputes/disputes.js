// The Disputes tab: its history for every reader, and the table's business for the seats and the umpire.

import { byId, element, fill } from "../dom.js";
import { addTab } from "../tabs.js";
import { createBanner } from "./banner.js";
import { Clerk } from "./clerk.js";
import { challengeView, endingsView, remedyView } from "./forms.js";
import { disputeView, otherBusiness, proposalView } from "./history.js";

/** Keeps a view for each key, so that what the reader is typing outlives a redraw. */
function keeper() {
  const kept = new Map();
  return (key, make) => kept.get(key) ?? kept.set(key, make()).get(key);
}

export function createDisputes(page) {
  const { timeline } = page;
  const clerk = new Clerk(page);
  const keep = keeper();
  const [proposals, open, closed] = [element("div"), element("div"), element("div")];
  const acts = clerk.may && [
    challengeView(clerk),
    remedyView(clerk, clerk.umpire ? "Rule, with no dispute" : "Propose, with no dispute"),
    endingsView(clerk),
  ];
  const content = element("section", { id: "disputes" }, clerk.message, proposals, open, acts, closed);
  let drawn;

  function draw() {
    const { business } = timeline;
    const now = JSON.stringify([business, timeline.seek(timeline.last + 1, -1, (at) => timeline.isBusiness(at))]);
    if (now === drawn) return;
    drawn = now;
    const focused = content.contains(document.activeElement) && document.activeElement;
    const views = (disputes) => disputes.toReversed().map((dispute) => disputeView(clerk, dispute, keep));
    const [undecided, pending] = [business.disputes.filter((one) => !one.outcome), timeline.openProposals];
    fill(proposals, pending.map((proposal) => proposalView(clerk, proposal)));
    fill(open, views(undecided));
    fill(closed, views(business.disputes.filter((one) => one.outcome)), otherBusiness(page));
    if (!business.disputes.length) closed.prepend(element("p", { className: "hint" }, "Nothing has been disputed."));
    const count = undecided.length + pending.length;
    content.ariaLabel = count ? `Disputes (${count})` : "Disputes";
    if (focused) (focused.isConnected ? focused : byId("pane-disputes")).focus({ preventScroll: true });
  }

  draw();
  addTab(page, content);
  page.on("grown", draw);
  createBanner(page, clerk);
}
