// The By mail tab: a seat's standing orders, and where its notices go.

import { element, fill } from "../core/dom.js";
import { retrying } from "../play/retry.js";
import { sendOrder } from "../play/send.js";
import { button, field, folded, form, submitButton } from "../play/widgets.js";
import { gameRequest, offline } from "../core/api.js";
import { addTab } from "../controls/tabs.js";

const LOOK_EVERY = 3000;
const LOOK_WHILE_SENDING = 500;
const ADDRESS_STATES = {
  confirmed: (address) => `Notices of your turn and of disputes go to ${address.includes("://") ? "this webhook" : address}.`,
  asked: (address) =>
    `Not confirmed yet. Open the link in the email sent to ${address}. If none has come in ten minutes, save again.`,
  unconfirmed: (address) => `Not confirmed, so no notices go to ${address}. Save it to be sent a link that confirms it.`,
};
const OUTCOMES = {
  sending: () => "Sending a test…",
  sent: (at) => `The last message was sent at ${at}.`,
  unavailable: (at) => `The message of ${at} was not sent: its receiver was busy or out of reach.`,
  refused: (at) => `The message of ${at} was refused. Check the address and send a test, or ask the operator.`,
  unanswered: (at) => `The message of ${at} got no answer, so it may not have arrived.`,
};

const read = () => retrying(() => gameRequest("/mail"), {});

export function createMail(page) {
  if (offline || !page.board.sides.some(({ seat }) => seat === page.seat) || page.readOnly) return;
  const content = element("section", { id: "mail", ariaLabel: "By mail" });
  addTab(page, content);
  page.on("reveal", async (id) => {
    if (id !== content.id || content.querySelector("form")) return;
    try {
      const mail = await read();
      fill(content, mail.standing && standingForm(page, mail.standing), noticeForm(mail));
    } catch (error) {
      fill(content, element("p", { role: "alert" }, error.message));
    }
  });
}

function standingForm(page, { text, help }) {
  const [example, ...points] = help;
  const input = element("textarea", { value: text, rows: 2, maxLength: 990, spellcheck: false });
  async function save(wanted, tell) {
    await sendOrder(`standing ${wanted.replace(/\s+/g, " ") || "none"}`, (await read()).position, tell);
    page.emit("refresh");
    input.value = (await read()).standing.text;
    return input.value ? "Sealed. Only you can read them until the game ends." : "You have no standing orders.";
  }
  const lines = points.map((point) => element("li", {}, point));
  return [
    setting("mail-standing", field("Standing orders", input, example), input, save),
    folded("How to write them", element("ul", {}, lines)),
  ];
}

function noticeForm(mail) {
  const { address, email, webhook_hosts: hosts } = mail;
  const ways = [email && "an email address", hosts.length && `a webhook's URL on ${hosts.join(" or ")}`].filter(Boolean);
  if (!ways.length && !address) return element("p", {}, "This server sends no notices. Its operator can turn them on.");
  const input = element("input", { value: address ?? "", maxLength: 500, spellcheck: false });
  const state = element("p", { id: "mail-state", ariaLive: "polite" });
  const last = element("p", { id: "mail-last", ariaLive: "polite" });
  let timer;
  let shown;
  function show(now) {
    shown = now;
    const outcome = now.last_notice?.outcome;
    say(state, ADDRESS_STATES[now.address_state]?.(now.address) ?? "You get no notices.");
    say(last, outcome ? lastNotice(now.last_notice) : "");
    last.className = ["sending", "sent"].includes(outcome) ? "" : "refused";
    clearTimeout(timer);
    // Keep checking, since notices are sent in the background, and a confirmation link is opened elsewhere.
    if (now.address) timer = setTimeout(look, outcome === "sending" ? LOOK_WHILE_SENDING : LOOK_EVERY);
  }
  const look = async () => show(state.offsetParent && !document.hidden ? await read().catch(() => shown) : shown);
  async function test(wanted) {
    if (!wanted) throw new Error("Give an address to send the test to.");
    // A webhook that has refused may not be called until it is saved again.
    if (wanted !== shown.address || shown.last_notice?.outcome === "refused") await save(wanted);
    const answer = await gameRequest("/mail/test", { body: {} });
    await look();
    return answer.pending ? "Queued. It is sent when a worker is free." : "";
  }
  async function save(wanted) {
    // An address lapses with its token, and joining replaces that.
    if ((await gameRequest("/seat")).invited) throw new Error("Join the game first, then give your address.");
    const answer = await gameRequest("/mail", { body: { address: wanted } });
    input.value = wanted;
    if (answer.pending) return "Queued. It takes effect when a worker is free.";
    show(answer);
    return wanted ? "Saved." : "Cleared.";
  }
  show(mail);
  const help = ways.length ? `Give ${ways.join(", or ")}. No other player sees it.` : "This server now sends none.";
  return setting("mail-notices", [field("Send notices to", input, help), state, last], input, save, test);
}

/** Sets a live region's text only if it differs, so that a screen reader does not repeat it. */
function say(region, text) {
  if (region.textContent !== text) region.textContent = text;
}

function lastNotice({ outcome, at, next_try: next }) {
  const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return OUTCOMES[outcome](when(at)) + (next ? ` It will be tried again at ${when(next)}.` : "");
}

/** A form that saves, clears or tests one value. `save` and `test` resolve with a sentence about what now holds. */
function setting(id, labelled, input, save, test) {
  const status = element("p", { role: "status" });
  const buttons = [submitButton("Save"), button("Clear", () => attempt(""))];
  if (test) buttons.push(button("Send a test", () => attempt(input.value.trim(), test)));
  const tell = (text, className = "") => Object.assign(status, { textContent: text, className });
  async function attempt(wanted, action = save) {
    tell("");
    for (const one of buttons) one.disabled = true;
    try {
      tell(await action(wanted, tell));
    } catch (error) {
      tell(error.message, "refused");
    } finally {
      for (const one of buttons) one.disabled = false;
    }
  }
  return form({ id }, () => attempt(input.value.trim()), labelled, element("div", {}, buttons), status);
}
