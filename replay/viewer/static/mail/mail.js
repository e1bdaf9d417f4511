// The By mail tab: a seat's standing orders, and where its notices go.

import { element, fill } from "../dom.js";
import { retrying } from "../play/patience.js";
import { sendOrder } from "../play/send.js";
import { button, field, folded, form, submitButton } from "../play/widgets.js";
import { gameRequest, offline } from "../source.js";
import { addTab } from "../tabs.js";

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

function noticeForm({ address, email, webhook_hosts: hosts }) {
  const ways = [email && "an email address", hosts.length && `a webhook's URL on ${hosts.join(" or ")}`].filter(Boolean);
  if (!ways.length && !address) return element("p", {}, "This server sends no notices. Its operator can turn them on.");
  const input = element("input", { value: address ?? "", maxLength: 500, spellcheck: false });
  async function save(wanted) {
    // An address lapses with its token, and joining replaces that.
    if ((await gameRequest("/seat")).invited) throw new Error("Join the game first, then give your address.");
    const { pending } = await gameRequest("/mail", { body: { address: wanted } });
    input.value = wanted;
    if (pending) return "Queued. It takes effect when a worker is free.";
    return wanted ? "Saved. You will hear of your turn and of disputes." : "You will get no notices.";
  }
  const help = ways.length ? `Give ${ways.join(", or ")}. No other player sees it.` : "This server now sends none.";
  return setting("mail-notices", field("Send notices to", input, help), input, save);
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
