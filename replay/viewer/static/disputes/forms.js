// The forms that open and answer disputes, propose or rule on remedies, and end a game.

import { capitalised, element, fill } from "../core/dom.js";
import { citation } from "../core/links.js";
import { button, field, folded, form, select, submitButton } from "../play/widgets.js";
import { Confirmation, confirmed } from "./confirming.js";
import { boardFields, correctionOf, factFields } from "./correcting.js";
import { Effect } from "./effect.js";
import { factAt } from "./facts.js";

const TYPING_PAUSE_MS = 300;

export const textInput = (name, required) => element("input", { name, required, maxLength: 800, autocomplete: "off" });
const because = (values) => values.get("reason").trim() && `because ${values.get("reason")}`;

/** A form that gives the order which `words` makes of its values. It is cleared only if the order is taken. */
export function orderForm(sender, words, ...children) {
  const view = form({}, async (values) => (await sender.give(...words(values))) && clear(view), children);
  return view;
}

function clear(view) {
  view.reset();
  view.closest("details")?.removeAttribute("open");
}

/**
 * A folded form about one position. Opening it calls `pin`, which ties it to the position shown, so that it stays on
 * that event when the game moves on. Once the reader has typed in it, only its `begin` calls `pin` again,
 * and may name another position.
 */
function pinnedForm(title, view, pin) {
  let typed = false;
  const box = folded(title, view);
  view.addEventListener("input", () => (typed = true));
  view.addEventListener("reset", () => (typed = false));
  box.firstChild.addEventListener("click", () => box.open || typed || pin());
  function begin(position) {
    pin(position);
    box.open = true;
    view.querySelector("input").focus();
  }
  return Object.assign(box, { begin });
}

export function challengeView(sender) {
  if (sender.umpire) return null;
  const { page } = sender;
  let at;
  const subject = element("p", { className: "subject" });
  const instead = button("", () => box.begin());
  const offerInstead = () =>
    Object.assign(instead, { textContent: `Dispute position ${page.position} instead`, hidden: page.position === at });
  const view = orderForm(
    sender,
    (values) => ["challenge", at, values.has("pause") && "pause", because(values)],
    subject,
    field("What is wrong", textInput("reason", true)),
    element("label", {}, element("input", { type: "checkbox", name: "pause" }), " Pause the game until it is settled"),
    element("div", { className: "row" }, submitButton("Open the dispute"), instead),
  );
  const box = pinnedForm("Dispute this position", view, (position = page.position) => {
    at = position;
    fill(subject, element("b", {}, `Position ${at}. `), page.timeline.frame(at).text);
    offerInstead();
  });
  page.on("position", offerInstead);
  return Object.assign(box, { id: "challenge" });
}

export function answerView(sender, { number }) {
  return orderForm(
    sender,
    (values) => ["answer", number, because(values)],
    element("div", { className: "with-button" }, field("Your answer", textInput("reason", true)), submitButton("Answer")),
  );
}

/** The remedies now on offer. Each has a `name`, the `verb` that begins its order, and the `detail` field for the rest. */
function remedies(sender, dispute) {
  const { page } = sender;
  const { replay, timeline } = page;
  const position = (value) => element("input", { name: "detail", type: "number", min: 1, required: true, value });
  const readings = Object.entries(replay.readings)
    .filter(([, { choices }]) => Object.keys(choices).length > 1)
    .flatMap(([id, { rule, choices }]) =>
      Object.entries(choices).map(([choice, meaning]) => [`${id}=${choice}`, `${capitalised(citation(page, rule))}, ${id}: ${meaning}`]),
    );
  const winners = replay.seats.map((seat) => [seat, seat]);
  const [fact, latest] = [factAt(timeline, dispute?.at ?? page.position), timeline.last];
  const correction = timeline.some(({ ruling }) => ruling?.values.fact) && {
    name: "Correct a declared fact",
    verb: "correct fact",
    needsReason: true,
    detail: () => factFields(page.board, fact),
    words: correctionOf,
  };
  return [
    fact && correction,
    dispute && { name: "Let it stand", verb: "stand", detail: () => null },
    {
      name: "Rewind, and take back an order",
      verb: "rewind before",
      rewinds: true,
      detail: () => field("Position", position(dispute?.at ?? latest), "The order that led there is taken back."),
    },
    {
      name: "Rewind to a position",
      verb: "rewind",
      rewinds: true,
      detail: () => field("Position", position(""), "Play goes on from there. It may be on a dropped line."),
    },
    !fact && correction,
    {
      name: "Correct a piece or a track",
      verb: "correct",
      needsReason: true,
      detail: () => boardFields(page.board),
      words: correctionOf,
    },
    readings.length > 0 && {
      name: "Adopt a reading from here on",
      verb: "adopt",
      detail: () => field("Reading", select({ name: "detail" }, readings)),
    },
    {
      name: "Allow an illegal order",
      verb: "allow",
      detail: () => field("Order to allow", textInput("detail", true), "As it would be typed. It is played at once."),
    },
    (!sender.alone || sender.umpire) && {
      name: "Award the game",
      verb: "award",
      needsReason: true,
      final: true,
      detail: () => field("Winner", select({ name: "detail", required: true }, [["", "Choose…"], ...winners])),
    },
  ].filter(Boolean);
}

/** The form in which a seat proposes a remedy, or the umpire orders one. */
export function remedyView(sender, title, dispute) {
  let offered, typing;
  const effect = new Effect();
  const [detail, reason] = [element("div"), textInput("reason", false)];
  const show = ({ needsReason = false, detail: make }) => {
    fill(detail, make());
    reason.required = needsReason;
    effect.clear();
  };
  const menu = select({ name: "verb", oninput: () => show(offered[menu.selectedIndex]) }, []);
  const offer = () => {
    offered = remedies(sender, dispute);
    fill(menu, offered.map(({ verb, name }) => element("option", { value: verb }, name)));
    show(offered[0]);
    confirmation.rest();
  };
  const remedyOf = (values) => offered[menu.selectedIndex].words?.(values) ?? [values.get("verb"), values.get("detail")];
  const words = (values) => [!sender.umpire && "propose", ...remedyOf(values), dispute && `for ${dispute.number}`, because(values)];
  const label = sender.umpire ? "Give the verdict" : sender.alone ? "Do it" : "Propose it";
  const confirmation = new Confirmation(label, submitButton(label));
  const submit = (values) => {
    const give = async (position) => (await sender.giveAt(position, words(values))) && clear(view);
    const { rewinds, final } = offered[menu.selectedIndex];
    if (rewinds) return confirmation.askAboutRewind(sender, remedyOf(values).join(" "), give);
    const giveNow = () => give(sender.page.timeline.last);
    return final && sender.umpire ? confirmation.ask("The game ends. This cannot be undone.", giveNow) : giveNow();
  };
  const preview = () => {
    const filled = detail.querySelector("[name]") && !detail.querySelector(":invalid");
    if (filled && !offered[menu.selectedIndex].rewinds) effect.show(remedyOf(new FormData(view)).filter(Boolean).join(" "));
  };
  const oninput = ({ target }) => {
    confirmation.rest();
    if (target === reason) return;
    effect.clear();
    clearTimeout(typing);
    typing = setTimeout(preview, TYPING_PAUSE_MS);
  };
  const fields = [field("Remedy", menu), detail, effect.view, field("Reason", reason)];
  const view = form({ oninput, onreset: () => clearTimeout(typing) }, submit, fields, confirmation.view);
  return Object.assign(pinnedForm(title, view, offer), { className: "remedy" });
}

export function endingsView(sender) {
  const { page } = sender;
  const { timeline } = page;
  const days = timeline.business.silence_days;
  const order = (label, warning, words) => confirmed(label, warning, () => sender.give(words));
  const twoPeople = !sender.alone && !sender.againstBot;
  const silent = `If your opponent has kept you waiting for ${days} days`;
  const endings = [
    twoPeople && order("Offer a draw", "If your opponent agrees, the game ends for good.", "propose tie"),
    order("Resign", "You lose the game. This cannot be undone.", "resign"),
    twoPeople && days > 0 && order("Win by silence", `${silent}, you win the game.`, "win-by-silence"),
    twoPeople && days > 0 && order("Close as abandoned", `${silent}, the game ends with no winner.`, "abandon"),
  ].filter(Boolean);
  function show() {
    for (const ending of endings) ending.hidden = timeline.ended;
  }
  show();
  page.on("grown", show);
  return endings;
}
