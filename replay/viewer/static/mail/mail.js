// The By mail tab: a seat's standing orders, and where its notices go.

import { element, fill } from "../core/dom.js";
import { retrying } from "../play/retry.js";
import { sendOrder } from "../play/send.js";
import { button, field, folded, form, submitButton } from "../play/widgets.js";
import { gameRequest, offline } from "../core/api.js";
import { addTab } from "../controls/tabs.js";

const LOOK_EVERY = 3000;
const ADDRESS_STATES = {
  confirmed: (address) => `Notices of your turn and of disputes go to ${address}.`,
  asked: (address) =>
    `Not confirmed yet. Open the link in the email sent to ${address}. If none has come in ten minutes, save again.`,
  unconfirmed: (address) => `Not confirmed, so no notices go to ${address}. Save it to be sent a link that confirms it.`,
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
  let timer;
  function show(now) {
    state.textContent = ADDRESS_STATES[now.address_state]?.(now.address) ?? "You get no notices.";
    clearTimeout(timer);
    // Keep checking, since the confirmation link is opened in another tab or on another device.
    if (now.address_state === "asked") timer = setTimeout(() => look(now), LOOK_EVERY);
  }
  const look = async (last) => show(state.offsetParent && !document.hidden ? await read().catch(() => last) : last);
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
  return setting("mail-notices", [field("Send notices to", input, help), state], input, save);
}

/** A form that saves or clears one value. `save` resolves with a sentence that says what now holds. */
function setting(id, labelled, input, save) {
  const status = element("p", { role: "status" });
  const buttons = [submitButton("Save"), button("Clear", () => attempt(""))];
  const tell = (text, className = "") => Object.assign(status, { textContent: text, className });
  async function attempt(wanted) {
    tell("");
    for (const one of buttons) one.disabled = true;
    try {
      tell(await save(wanted, tell));
    } catch (error) {
      tell(error.message, "refused");
    } finally {
      for (const one of buttons) one.disabled = false;
    }
  }
  return form({ id }, () => attempt(input.value.trim()), labelled, element("div", {}, buttons), status);
}
