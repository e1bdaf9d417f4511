// The Disputes tab. Every reader sees the history, and the seats and the umpire also get the forms.

import { byId, element, fill } from "../core/dom.js";
import { button } from "../play/widgets.js";
import { addTab } from "../controls/tabs.js";
import { createBanner } from "./banner.js";
import { OrderSender } from "./send.js";
import { confirmedRewind } from "./confirming.js";
import { overtakenRolls, overtakenView } from "./facts.js";
import { challengeView, endingsView, remedyView } from "./forms.js";
import { disputeView, lapsedView, otherBusiness, proposalView } from "./history.js";
import { createOffers } from "./offers.js";
import { acceptanceView, callView } from "./umpire.js";

const OLD_VALUE = "it was rolled on a fact that has been corrected";

export function createDisputes(page) {
  const { timeline } = page;
  const sender = new OrderSender(page);
  const forms = new Map();
  const [proposals, rolls, open, closed] = Array.from({ length: 4 }, () => element("div"));
  const undisputed = `${sender.umpire ? "Rule" : sender.alone ? "Put right" : "Propose"}, with no dispute`;
  const acts = sender.may && [
    sender.mayAsk && [challengeView(sender), Object.assign(remedyView(sender, undisputed), { id: "remedy" })],
    !sender.umpire && element("div", { className: "endings" }, callView(sender), endingsView(sender)),
  ];
  const acceptance = sender.may && acceptanceView(sender);
  const content = element("section", { id: "disputes" }, sender.message, acceptance, proposals, rolls, open, acts, closed);
  let drawn, effectsAt;

  function drawRolls() {
    const overtaken = overtakenRolls(timeline);
    fill(rolls, overtaken.length > 0 && overtakenView(page, overtaken, (roll) => sender.mayAsk && rollActions(roll)));
  }

  function rollActions({ position }) {
    if (sender.hasKept(position)) return element("p", { className: "hint" }, "You are keeping it.");
    const keepIt = () => {
      sender.keep(position);
      drawRolls();
      byId("pane-disputes").focus({ preventScroll: true });
    };
    const remedy = `rewind before ${position}`;
    const words = [!sender.umpire && "propose", remedy, `because ${OLD_VALUE}`];
    const label = sender.umpire || sender.alone ? "Rewind to before it" : "Propose a rewind to before it";
    return element("div", { className: "row" }, button("Keep it", keepIt), confirmedRewind(sender, label, remedy, words));
  }

  function draw() {
    const { business } = timeline;
    const now = JSON.stringify([business, overtakenRolls(timeline), timeline.seek(timeline.last + 1, -1, (at) => timeline.isBusiness(at))]);
    if (now === drawn) return;
    [drawn, effectsAt] = [now, undefined];
    const focused = content.contains(document.activeElement) && document.activeElement;
    const views = (disputes) => disputes.toReversed().map((dispute) => disputeView(sender, dispute, forms));
    const [undecided, pending] = [business.disputes.filter((one) => !one.outcome), timeline.openProposals];
    fill(proposals, pending.map((proposal) => proposalView(sender, proposal)));
    drawRolls();
    fill(open, views(undecided));
    const lapsed = business.proposals.filter((one) => one.lapsed).toReversed();
    fill(closed, lapsed.map(lapsedView), views(business.disputes.filter((one) => one.outcome)), otherBusiness(page));
    if (!business.disputes.length) closed.prepend(element("p", { className: "hint" }, "Nothing has been disputed."));
    const count = undecided.length + pending.length;
    content.ariaLabel = count ? `Disputes (${count})` : "Disputes";
    if (focused) (focused.isConnected ? focused : byId("pane-disputes")).focus({ preventScroll: true });
  }

  /** A proposal's effect changes as play goes on. */
  function update() {
    draw();
    if (effectsAt !== timeline.last) for (const proposal of proposals.children) proposal.refresh();
    effectsAt = timeline.last;
  }

  update();
  addTab(page, content);
  page.on("grown", update);
  if (sender.mayAsk) createOffers(page, sender);
  createBanner(page, sender);
}
