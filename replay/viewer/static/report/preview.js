// A preview of the report, in which a writer edits the title, a heading, a paragraph or a note where it stands.

import { element, fill } from "../core/dom.js";
import { failureView, saveRemark, withdrawRemark } from "../notes/saving.js";
import { blockViews } from "../notes/markdown.js";
import { takeoverView } from "../notes/remarks.js";
import { Unsaved } from "../notes/unsaved.js";
import { button, form, submitButton } from "../play/widgets.js";
import { gameRequest } from "../core/api.js";
import { isHeading, isRewording, Passages } from "./passages.js";

const ADVICE = "Click the title, a heading, a paragraph or a note of yours to edit it.";
const READ_ONLY = "You can read this, but not write in this game.";
const DRAFTED = "This is your draft. To change it, edit its file and choose it again.";

export function createPreview(page, choices) {
  const sheet = element("article", { id: "preview", ariaLabel: "Preview" });
  const status = element("div", { role: "status" });
  const tell = (said, className = "") => Object.assign(fill(status, said), { className });
  /** By a passage's place, the form in which it is being edited. It survives each redrawing of the preview. */
  const editors = new Map();
  let passages;
  let busy = false;

  /** The report, and what it was made from. It is costly to write, so it is fetched only if that changes. */
  let report = {};
  let latest = 0;

  async function load() {
    const [story, turn] = [choices.drafted(), ++latest];
    const drafted = "text" in story;
    const { author, remarks } = await gameRequest("/commentary");
    const notes = remarks.map((remark) => (isRewording(remark) && !isHeading(remark.data) ? remark.data.id : remark));
    const source = JSON.stringify([story, page.timeline.last, notes]);
    if (source !== report.source) tell("Writing the preview…");
    const [fresh, { paragraphs = [] }] = await Promise.all([
      source === report.source ? report : gameRequest("/preview", { body: story }),
      drafted ? {} : gameRequest(`/paragraphs?${queryOf(story)}`),
    ]);
    if (turn !== latest) return;
    report = { ...fresh, source };
    passages = new Passages({ author: !drafted && author, remarks, paragraphs, secret: Boolean(story.seat) });
    draw();
    tell(drafted ? DRAFTED : author ? ADVICE : READ_ONLY);
  }

  function draw() {
    const focused = sheet.contains(document.activeElement) && document.activeElement;
    const strays = new Map(editors);
    function passageView(passage) {
      const { place, className } = passage;
      const editor = strays.get(place);
      strays.delete(place);
      return element("div", { className: `passage ${className}`, role: "group", ariaLabel: place }, editor ?? wordsView(passage));
    }
    function blockView(block) {
      const passage = passages.of(block);
      return passage ? passageView(passage) : fixedView(block, blockView);
    }
    const views = [headView(passageView(passages.title(report.title)), report), report.blocks.map(blockView)];
    // The options may have changed since an edit was begun, and left its passage out.
    fill(sheet, [...strays.values()], ...views);
    if (focused) focused.focus({ preventScroll: true });
  }

  function wordsView({ place, view, label, verb, text, draftOf, hidable, restores }) {
    const words = element("div", { className: "words" }, view);
    const marked = [words, label && element("small", {}, label)];
    if (!draftOf) return marked;
    const unsavedOf = (said) => new Unsaved(page, { ...draftOf(said), place, slot: `preview ${place}` });
    const edit = () => {
      const input = addEditor(unsavedOf(text));
      draw();
      input.focus();
    };
    const hide = () => {
      const hiding = unsavedOf("");
      // Hiding has no words to keep, so after a failure the preview is only read again.
      return change(() => save(hiding).finally(() => hiding.forget()));
    };
    const restore = () => change(() => withdrawRemark(restores));
    words.onclick = ({ target }) => !target.closest("a") && getSelection().isCollapsed && edit();
    return [...marked, buttonRow(button(verb, edit), hidable && button("Hide", hide), restores && button("Restore", restore))];
  }

  function addEditor(unsaved) {
    const { kind, data, place } = unsaved;
    // Words that are typed in sight of a seat's secrets may quote them. A note keeps the privacy that its writer chose.
    const secret = () => unsaved.private || (passages.secret && isRewording(unsaved));
    const oninput = () => unsaved.keep({ data: { ...data, text: input.value }, private: secret() });
    const onkeydown = ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && editor.requestSubmit();
    const properties = { value: data.text, required: !data.mark, ariaLabel: "Your words", oninput, onbeforeinput: () => !busy };
    const input =
      kind === "title" || isHeading(data)
        ? element("input", { ...properties, maxLength: 200 })
        : element("textarea", { ...properties, rows: 6, onkeydown });
    const cancel = () => {
      unsaved.forget();
      editors.delete(place);
      draw();
    };
    const submit = async () => {
      await save(unsaved);
      // It stays in sight until the preview has been written again.
      editor.inert = true;
      editors.delete(place);
    };
    const label = unsaved.private && element("small", {}, "Private");
    const buttons = buttonRow(submitButton("Save"), button("Cancel", cancel));
    const editor = form({}, () => change(submit), label, takeoverView(unsaved.remark), input, buttons);
    editors.set(place, editor);
    return input;
  }

  function save(unsaved) {
    const { kind, at, data } = unsaved;
    return saveRemark(unsaved, { kind, at, data: { ...data, text: data.text.trim() }, private: unsaved.private });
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

  Unsaved.restored(page).filter((unsaved) => unsaved.place).forEach(addEditor);
  return { view: [element("h3", {}, "Preview"), status, sheet], refresh: () => load().catch(showFailure) };
}

/** `values` as a query string. A list repeats its parameter, and an empty list gives it an empty value. */
function queryOf(values) {
  const pairs = ([name, value]) => (Array.isArray(value) && !value.length ? [""] : [value].flat()).map((one) => [name, one]);
  return new URLSearchParams(Object.entries(values).flatMap(pairs));
}

const buttonRow = (...children) => element("div", { className: "buttons" }, children);

function headView(title, { subtitle, facts }) {
  const rows = facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  return element("div", {}, title, element("p", {}, subtitle), element("dl", {}, rows));
}

/** A block that is not edited in place. `blockView` shows those within it. */
function fixedView(block, blockView) {
  const { type, url, caption, author, mark, blocks } = block;
  if (type === "aside") return element("blockquote", {}, blocks.map(blockView), element("cite", {}, `${author} ${mark}`));
  if (type !== "figure") return blockViews([block])[0];
  return element("figure", {}, element("img", { src: url, alt: "", loading: "lazy" }), element("figcaption", {}, caption));
}
