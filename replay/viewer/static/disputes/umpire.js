// Bringing in an umpire: the call, the invitation, and the check word by which each seat accepts whoever joined.

import { element, fill } from "../core/dom.js";
import { applied } from "../play/send.js";
import { button, copyable, field, submitButton } from "../play/widgets.js";
import { gameRequest, gameRequestOnce } from "../core/api.js";
import { UMPIRE } from "./send.js";
import { confirmed } from "./confirming.js";
import { orderForm, textInput } from "./forms.js";

const ASK_THEM = "Ask the umpire for it yourself, in person or by phone. Do not take it from your opponent.";

/** The seats that have yet to accept an umpire who has joined. */
export const yetToAccept = ({ business }) => (business.umpire_joined ? business.umpire_awaits : []);

export function callView(sender) {
  const { page } = sender;
  const warning = "If your opponent agrees, and each of you accepts whoever joins, an umpire can overrule you both.";
  const call = confirmed("Call an umpire", warning, () => sender.give("propose umpire"));
  const invitation = invitationView(sender);
  return updating(page, [call, invitation], () => {
    const { umpire, umpire_joined: joined } = page.timeline.business;
    call.hidden = umpire || sender.alone || sender.againstBot;
    invitation.hidden = !umpire || joined;
  });
}

function invitationView(sender) {
  const link = element("div");
  const draw = () =>
    sender.attempt(async () => {
      const advice = element("small", {}, "Send it to the umpire, and do not open it. It is shown only this once.");
      const show = (answer) => fill(link, copyable("The umpire’s invitation", answer.link), advice);
      await applied(await gameRequestOnce("/token", { body: { holder: UMPIRE } }, show));
    });
  const advice = element("p", { className: "hint" }, "No umpire has joined yet. A new invitation cancels any earlier one.");
  return element("div", {}, advice, button("Draw the umpire’s invitation", draw), link);
}

export const acceptanceView = (sender) => (sender.umpire ? checkWordView(sender.page) : acceptView(sender));

function acceptView(sender) {
  const { page } = sender;
  const who = element("p");
  const accept = orderForm(
    sender,
    (values) => ["accept umpire", values.get("word").trim()],
    field("Check word", Object.assign(textInput("word", true), { autocapitalize: "none" }), ASK_THEM),
    submitButton("Accept the umpire"),
  );
  const view = card("Accept the umpire", who, accept);
  return updating(page, view, () => {
    view.hidden = !yetToAccept(page.timeline).includes(page.seat);
    fill(who, `${page.replay.players[UMPIRE] || "Someone"} has joined as umpire, and cannot rule until you accept.`);
  });
}

function checkWordView(page) {
  const [word, advice] = [element("p", { id: "check-word" }), element("p")];
  const view = card("Your check word", word, advice);
  return updating(page, view, () => {
    const seats = yetToAccept(page.timeline);
    view.hidden = !seats.length;
    fill(advice, `Tell it yourself to ${seats.join(" and ")}. You can rule once each has typed it in.`);
    if (view.hidden || word.querySelector("b")) return;
    gameRequest("/seat").then(
      (seat) => fill(word, element("b", {}, seat.check_word)),
      ({ message }) => fill(word, message),
    );
  });
}

const card = (title, ...children) =>
  element("article", { id: "acceptance", className: "open" }, element("h3", {}, title), children);

/** Run `show` now and whenever the game grows. */
function updating(page, view, show) {
  show();
  page.on("grown", show);
  return view;
}
