// A preview of the report, in which a writer rewords or hides each generated paragraph where it stands.

import { element, fill } from "../core/dom.js";
import { failureView, supersededBy, saveRemark, withdrawRemark } from "../notes/saving.js";
import { blockViews } from "../notes/markdown.js";
import { Unsaved } from "../notes/unsaved.js";
import { button, form, submitButton } from "../play/widgets.js";
import { gameRequest } from "../core/api.js";

const KIND = "paragraph";

export function createPreview(page, choices) {
  const sheet = element("article", { id: "preview", ariaLabel: "Preview" });
  const status = element("div", { role: "status" });
  const tell = (said, className = "") => Object.assign(fill(status, said), { className });
  /** By a paragraph's id, the form in which it is being reworded. It survives each redrawing of the preview. */
  const editors = new Map();
  /** The latest answers of the server, and whether they are from a seat's point of view, which may quote its secrets. */
  let shown;
  let busy = false;

  /** The report, and what it was made from. It is dear, so it is fetched only if that changes. */
  let report = {};
  let latest = 0;

  async function load() {
    const [story, turn] = [choices.story(), ++latest];
    const query = queryOf(story);
    const { author, remarks } = await gameRequest("/commentary");
    const notes = remarks.map((remark) => (remark.kind === KIND ? remark.data.id : remark));
    const source = JSON.stringify([story, page.timeline.last, notes]);
    if (source !== report.source) tell("Writing the preview…");
    const [fresh, { paragraphs }] = await Promise.all([
      source === report.source ? report : gameRequest(`/preview?${query}`),
      gameRequest(`/paragraphs?${query}`),
    ]);
    if (turn !== latest) return;
    report = { ...fresh, source };
    const rewordings = remarks.filter(({ kind }) => kind === KIND);
    const own = rewordings.filter((remark) => remark.author === author);
    shown = { paragraphs, author, rewordings, own, secret: Boolean(story.seat) };
    draw();
    tell(author ? "Click a paragraph to reword it." : "You can read this, but not write in this game.");
  }

  function draw() {
    const { paragraphs, author, rewordings } = shown;
    const focused = sheet.contains(document.activeElement) && document.activeElement;
    const item = (id, view) => element("div", { className: "paragraph", role: "group", ariaLabel: id }, editors.get(id) ?? view);
    const partView = (block) => {
      const paragraph = block.id && paragraphs.find(({ id }) => id === block.id);
      if (!paragraph) return blockView(block);
      const words = rewordings.find(({ data }) => data.text === paragraph.replacement)?.blocks ?? [block];
      return item(block.id, paragraphView(paragraph, words, author && actionsOn(paragraph)));
    };
    // The options may have changed since a rewording was begun, and left its paragraph out.
    const strays = [...editors.keys()].filter((id) => !report.blocks.some((block) => block.id === id));
    fill(sheet, strays.map((id) => item(id)), headView(report), report.blocks.map(partView));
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
      // Hiding has no words to keep, so after a failure the preview is only read again.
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
    const label = unsaved.private && element("small", {}, "Private");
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
  return { view: [element("h3", {}, "Preview"), status, sheet], refresh: () => load().catch(showFailure) };
}

/** `values` as a query string. A list repeats its parameter, and an empty list gives it an empty value. */
function queryOf(values) {
  const pairs = ([name, value]) => (Array.isArray(value) && !value.length ? [""] : [value].flat()).map((one) => [name, one]);
  return new URLSearchParams(Object.entries(values).flatMap(pairs));
}

const buttonRow = (...children) => element("div", { className: "buttons" }, children);

function paragraphView({ text, replacement }, blocks, actions) {
  const hidden = replacement === "";
  const words = element("div", { className: "words" }, hidden ? element("s", {}, text) : blockViews(blocks));
  if (actions) words.onclick = ({ target }) => !target.closest("a") && getSelection().isCollapsed && actions.edit();
  return [
    words,
    replacement !== null && element("small", {}, hidden ? "Hidden" : "Reworded"),
    actions &&
      buttonRow(
        button("Reword", actions.edit),
        !hidden && button("Hide", actions.hide),
        actions.restore && button("Restore", actions.restore),
      ),
  ];
}

function headView({ title, subtitle, facts }) {
  const rows = facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  return element("div", {}, element("h4", {}, title), element("p", {}, subtitle), element("dl", {}, rows));
}

function blockView(block) {
  const { type, level, text, url, caption, author, mark, blocks } = block;
  if (type === "heading") return element(level === 1 ? "h5" : "h6", {}, text);
  if (type === "aside") return element("blockquote", {}, blocks.map(blockView), element("cite", {}, `${author} ${mark}`));
  if (type !== "figure") return blockViews([block])[0];
  return element("figure", {}, element("img", { src: url, alt: "", loading: "lazy" }), element("figcaption", {}, caption));
}
