// The report's generated paragraphs, each of which a writer can replace or hide.

import { element, fill } from "../core/dom.js";
import { failureView, supersededBy, saveRemark, withdrawRemark } from "../notes/saving.js";
import { Unsaved } from "../notes/unsaved.js";
import { button, folded, form, submitButton } from "../play/widgets.js";
import { gameRequest } from "../core/api.js";

const KIND = "paragraph";

export function createParagraphs(page, choices) {
  const list = element("ul", {});
  const status = element("div", { role: "status" });
  const tell = (said, className = "") => Object.assign(fill(status, said), { className });
  /** By a paragraph's id, the form in which it is being reworded. It survives each redrawing of the list. */
  const editors = new Map();
  /** The latest answers of the server, and whether they are from a seat's point of view, which may quote its secrets. */
  let shown;
  let busy = false;

  async function load() {
    if (!fold.open) return;
    tell("Reading the game…");
    const story = choices.story();
    const [{ paragraphs }, { author, remarks }] = await Promise.all([
      gameRequest(`/paragraphs?${queryOf(story)}`),
      gameRequest("/commentary"),
    ]);
    const own = remarks.filter((remark) => remark.kind === KIND && remark.author === author);
    shown = { paragraphs, author, own, secret: Boolean(story.seat) };
    draw();
    tell(author ? "" : "You can read these, but not write in this game.");
  }

  function draw() {
    const { paragraphs, author } = shown;
    const focused = list.contains(document.activeElement) && document.activeElement;
    const item = (id, view) => element("li", { ariaLabel: id }, editors.get(id) ?? view);
    // The options may have changed since a rewording was begun, and left its paragraph out.
    const strays = [...editors.keys()].filter((id) => !paragraphs.some((paragraph) => paragraph.id === id));
    fill(
      list,
      strays.map((id) => item(id)),
      paragraphs.map((paragraph) => item(paragraph.id, paragraphView(paragraph, author && actionsOn(paragraph)))),
    );
    if (focused) focused.focus({ preventScroll: true });
  }

  function actionsOn({ id, text, replacement }) {
    const mine = shown.own.findLast(({ data }) => data.id === id);
    const draftOf = (words) => {
      const content = { kind: KIND, data: { id, text: words }, private: shown.secret };
      return new Unsaved(page, { ...content, slot: `${KIND} ${id}`, remark: supersededBy(content, shown.own) });
    };
    const edit = () => {
      const input = addEditor(draftOf(replacement || text));
      draw();
      input.focus();
    };
    const hide = () => {
      const hiding = draftOf("");
      // Hiding has no words to keep, so after a failure the list is only read again.
      return change(() => save(hiding).finally(() => hiding.forget()));
    };
    return { edit, hide, restore: mine && (() => change(() => withdrawRemark(mine))) };
  }

  function addEditor(unsaved) {
    const { id, text } = unsaved.data;
    const oninput = () => unsaved.keep({ data: { id, text: input.value }, private: unsaved.private || shown.secret });
    const properties = { value: text, rows: 6, required: true, ariaLabel: "Your words" };
    const input = element("textarea", { ...properties, oninput, onbeforeinput: () => !busy });
    const close = () => {
      unsaved.forget();
      editors.delete(id);
      draw();
    };
    const label = element("small", {}, id, unsaved.private && " · private");
    const buttons = buttonRow(submitButton("Save"), button("Cancel", close));
    editors.set(id, form({}, () => change(() => save(unsaved).then(close)), label, input, buttons));
    return input;
  }

  function save(unsaved) {
    const { id, text } = unsaved.data;
    return saveRemark(unsaved, { kind: KIND, data: { id, text: text.trim() }, private: unsaved.private });
  }

  async function change(work) {
    if (busy) return;
    busy = true;
    const failure = await work().then(() => null, (error) => error);
    busy = false;
    page.emit("refresh");
    await load().catch(showFailure);
    if (failure) showFailure(failure);
  }

  function showFailure(error) {
    tell(failureView(error), "message").scrollIntoView({ block: "nearest" });
  }

  Unsaved.restored(page).filter(({ kind }) => kind === KIND).forEach(addEditor);
  const fold = folded("Reword or hide a paragraph", status, list);
  return Object.assign(fold, { open: editors.size > 0, ontoggle: () => load().catch(showFailure) });
}

/** `values` as a query string. A list repeats its parameter, and an empty list gives it an empty value. */
function queryOf(values) {
  const pairs = ([name, value]) => (Array.isArray(value) && !value.length ? [""] : [value].flat()).map((one) => [name, one]);
  return new URLSearchParams(Object.entries(values).flatMap(pairs));
}

const buttonRow = (...children) => element("div", { className: "buttons" }, children);

function paragraphView({ id, text, replacement }, actions) {
  const hidden = replacement === "";
  const state = replacement === null ? "" : ` · ${hidden ? "hidden" : "replaced"}`;
  return [
    element("small", {}, id, state),
    element("p", {}, hidden ? element("s", {}, text) : (replacement ?? text)),
    actions &&
      buttonRow(
        button("Replace", actions.edit),
        !hidden && button("Hide", actions.hide),
        actions.restore && button("Restore", actions.restore),
      ),
  ];
}
