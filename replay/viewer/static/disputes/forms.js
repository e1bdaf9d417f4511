// The forms by which a seat or the umpire does business.

import { element, fill } from "../dom.js";
import { button, copyable, field, folded, form, select, submitButton } from "../play/widgets.js";
import { gameRequest } from "../source.js";
import { applied } from "../play/send.js";
import { UMPIRE } from "./clerk.js";
import { correctionFields, correctionOf, declaredFacts, factAt } from "./facts.js";

const BY_POSITION = "Lines of a typed position, between semicolons.";
const BY_ORDER = "An order to place, move or remove a piece.";

const text = (name, required) => element("input", { name, required, maxLength: 800, autocomplete: "off" });
const because = (values) => values.get("reason").trim() && `because ${values.get("reason")}`;

/** A form that gives the order which `words` makes of its values. It is cleared only if the order is taken. */
function orderForm(clerk, words, ...children) {
  const submit = async (values) => {
    if (!(await clerk.give(...words(values)))) return;
    view.reset();
    view.closest("details")?.removeAttribute("open");
  };
  const view = form({}, submit, children);
  return view;
}

/** A button that asks once more before it does what cannot be undone. */
export function confirmed(label, warning, act) {
  const view = element("div", { className: "row" });
  const rest = () => fill(view, button(`${label}…`, ask));
  const cancel = button("Cancel", () => rest().firstChild.focus());
  const yes = button(`Yes: ${label.toLowerCase()}`, () => act().then(rest), "primary");
  function ask() {
    fill(view, element("p", { role: "alert" }, warning), yes, cancel);
    cancel.focus();
  }
  return rest();
}

export function challengeView(clerk) {
  if (clerk.umpire) return null;
  const { page } = clerk;
  const subject = element("p", { className: "subject" });
  page.on("position", (at) => fill(subject, element("b", {}, `Position ${at}. `), page.timeline.frame(at).text));
  const view = orderForm(
    clerk,
    (values) => ["challenge", page.position, values.has("pause") && "pause", because(values)],
    subject,
    field("What is wrong", text("reason", true)),
    element("label", {}, element("input", { type: "checkbox", name: "pause" }), " Pause the game until it is settled"),
    submitButton("Open the dispute"),
  );
  return Object.assign(folded("Dispute this position", view), { id: "challenge" });
}

export function answerView(clerk, { number }) {
  return orderForm(
    clerk,
    (values) => ["answer", number, because(values)],
    element("div", { className: "with-button" }, field("Your answer", text("reason", true)), submitButton("Answer")),
  );
}

/** For each remedy: its name, the words that begin its order, and the field for the rest. */
function remedies(page, dispute) {
  const { replay, timeline } = page;
  const position = (value) => element("input", { name: "detail", type: "number", min: 1, required: true, value });
  const readings = Object.entries(replay.readings)
    .filter(([, { choices }]) => Object.keys(choices).length > 1)
    .flatMap(([id, { rule, choices }]) =>
      Object.entries(choices).map(([choice, meaning]) => [`${id}=${choice}`, `${rule} ${id}: ${meaning}`]),
    );
  const fact = () => factAt(timeline, dispute?.at ?? page.position);
  const correction = declaredFacts(timeline).size > 0 && {
    name: "Correct a declared fact",
    verb: "correct fact",
    detail: () => correctionFields(timeline, fact()),
    words: correctionOf,
  };
  return [
    fact() && correction,
    dispute && { name: "Let it stand", verb: "stand", detail: () => null },
    {
      name: "Rewind, and take back an order",
      verb: "rewind before",
      detail: () => field("Position", position(dispute?.at ?? timeline.last), "The order that led there is taken back."),
    },
    {
      name: "Rewind to a position",
      verb: "rewind",
      detail: () => field("Position", position(""), "Play goes on from there. It may be on a dropped line."),
    },
    !fact() && correction,
    {
      name: "Correct the state",
      verb: "correct",
      detail: () => field("Correction", text("detail", true), replay.table_side ? BY_ORDER : BY_POSITION),
    },
    readings.length > 0 && {
      name: "Adopt a reading from here on",
      verb: "adopt",
      detail: () => field("Reading", select({ name: "detail" }, readings)),
    },
    {
      name: "Allow an illegal order",
      verb: "allow",
      detail: () => field("Order to allow", text("detail", true), "As it would be typed. It is played at once."),
    },
  ].filter(Boolean);
}

/** The umpire rules on a remedy. A seat proposes it. */
export function remedyView(clerk, title, dispute) {
  let offered;
  const [detail, reason] = [element("div"), text("reason", false)];
  const show = ({ verb, detail: make }) => {
    fill(detail, make());
    reason.required = verb.startsWith("correct");
  };
  const menu = select({ name: "verb", onchange: () => show(offered[menu.selectedIndex]) }, []);
  const offer = () => {
    offered = remedies(clerk.page, dispute);
    fill(menu, offered.map(({ verb, name }) => element("option", { value: verb }, name)));
    show(offered[0]);
  };
  const words = (values) => [
    !clerk.umpire && "propose",
    ...(offered[menu.selectedIndex].words?.(values) ?? [values.get("verb"), values.get("detail")]),
    dispute && `for ${dispute.number}`,
    because(values),
  ];
  const submit = submitButton(clerk.umpire ? "Give the verdict" : clerk.alone ? "Do it" : "Propose it");
  const view = orderForm(clerk, words, field("Remedy", menu), detail, field("Reason", reason), submit);
  const box = Object.assign(folded(title, view), { className: "remedy" });
  // Facts are declared as the game goes on, so what can be corrected is looked up whenever the form is opened.
  box.firstChild.addEventListener("click", () => box.open || offer());
  offer();
  return box;
}

function invitationView(clerk) {
  const draw = () =>
    clerk.attempt(async () => {
      const answer = await gameRequest("/token", { method: "POST", body: { holder: UMPIRE } });
      const advice = element("small", {}, "Send it to the umpire, and do not open it. It is shown only this once.");
      fill(view, copyable("The umpire’s invitation", answer.link), advice);
      await applied(answer);
    });
  const view = element("div", {}, button("Draw the umpire’s invitation", draw));
  return view;
}

export function endingsView(clerk) {
  if (clerk.umpire) return null;
  const { page } = clerk;
  const { timeline } = page;
  const days = timeline.business.silence_days;
  const order = (label, warning, words) => confirmed(label, warning, () => clerk.give(words));
  const call = order("Call an umpire", "If your opponent agrees, an umpire can overrule you both.", "propose umpire");
  const invitation = invitationView(clerk);
  const endings = [
    !clerk.alone && order("Offer a draw", "If your opponent agrees, the game ends for good.", "propose tie"),
    order("Resign", "You lose the game. This cannot be undone.", "resign"),
    days > 0 && !clerk.alone && order("Close as abandoned", `After ${days} days of silence, the game ends with no winner.`, "abandon"),
  ].filter(Boolean);
  function show() {
    const { umpire } = timeline.business;
    const called = timeline.seek(0, 1, (at) => timeline.frame(at).type === "umpire-called");
    call.hidden = umpire || clerk.alone;
    invitation.hidden = !called || (UMPIRE in page.replay.players && !invitation.querySelector("input"));
    for (const ending of endings) ending.hidden = Boolean(timeline.scene(timeline.last).result);
  }
  show();
  page.on("grown", show);
  return element("div", { className: "endings" }, call, invitation, endings);
}
