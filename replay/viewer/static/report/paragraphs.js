// The report's generated paragraphs, each of which a writer can replace or hide.

import { element, fill } from "../dom.js";
import { settled } from "../play/patience.js";
import { button, folded, form, submitButton } from "../play/widgets.js";
import { gameRequest } from "../source.js";

export function createParagraphs(page, choices) {
  const list = element("ul", {});
  const status = element("p", { role: "status" });
  const fold = Object.assign(folded("Reword or hide a paragraph", status, list), { ontoggle: () => attempt(load) });
  const tell = (textContent, className = "") => Object.assign(status, { textContent, className });

  async function attempt(work) {
    try {
      await work();
    } catch ({ message }) {
      tell(message, "message").scrollIntoView({ block: "nearest" });
    }
  }

  async function load() {
    if (!fold.open) return;
    tell("Reading the game…");
    const story = choices.story();
    const [{ paragraphs }, { author, remarks }] = await Promise.all([
      gameRequest(`/paragraphs?${queryOf(story)}`),
      gameRequest("/commentary"),
    ]);
    const own = remarks.filter((remark) => remark.kind === "paragraph" && remark.author === author);

    const actionsOn = ({ id }) => {
      const mine = own.findLast(({ data }) => data.id === id);
      // What is written from a seat's point of view may quote its secrets.
      const body = (text) => ({ kind: "paragraph", data: { id, text }, private: Boolean(story.seat) });
      return {
        save: (text) => send("/commentary", { body: body(text) }),
        restore: mine && (() => send(`/commentary/${mine.number}`, { method: "DELETE" })),
      };
    };
    fill(
      list,
      paragraphs.map((paragraph) => paragraphView(paragraph, author && actionsOn(paragraph))),
    );
    tell(author ? "" : "You can read these, but not write in this game.");
  }

  function send(path, options) {
    return attempt(async () => {
      await settled(await gameRequest(path, options), (at) => gameRequest(at.slice(at.indexOf("/commands/"))), tell);
      page.emit("refresh");
      await load();
    });
  }

  return fold;
}

/** A list repeats its parameter, and an empty one gives it no value. */
function queryOf(values) {
  const pairs = ([name, value]) => (Array.isArray(value) && !value.length ? [""] : [value].flat()).map((one) => [name, one]);
  return new URLSearchParams(Object.entries(values).flatMap(pairs));
}

function paragraphView({ id, text, replacement }, actions) {
  const item = element("li", { ariaLabel: id });
  const hidden = replacement === "";
  const state = replacement === null ? "" : ` · ${hidden ? "hidden" : "replaced"}`;
  const buttons = (...children) => element("div", { className: "buttons" }, children);

  function show() {
    fill(
      item,
      element("small", {}, id, state),
      element("p", {}, hidden ? element("s", {}, text) : (replacement ?? text)),
      actions &&
        buttons(
          button("Replace", edit),
          !hidden && button("Hide", () => actions.save("")),
          actions.restore && button("Restore", actions.restore),
        ),
    );
  }

  function edit() {
    const input = element("textarea", { value: replacement || text, rows: 6, required: true, ariaLabel: "Your words" });
    const save = () => actions.save(input.value.trim());
    fill(item, form({}, save, input, buttons(submitButton("Save"), button("Cancel", show))));
    input.focus();
  }

  show();
  return item;
}
