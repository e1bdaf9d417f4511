// The choice of an edited draft and its pictures, whose words then stand in every report and in the preview.

import { element, fill } from "../core/dom.js";
import { encoded, MEDIA_TYPES } from "../notes/pictures.js";
import { button, field } from "../play/widgets.js";

const HELP = "Its words take the place of the generated ones, here and when you publish. Choose it again after each edit.";

/** `chosen()` gives a request's `text` and `pictures`. The view fires `change` once they have been read. */
export function createDraftChoice() {
  let draft;
  let pictures = {};
  const status = element("p", { role: "status" });
  const drop = button("Use no draft", () => read(() => ([draft, pictures] = [undefined, {}])));
  const view = element(
    "div",
    { id: "draft-choice" },
    field("The draft", fileInput({ accept: ".md,.markdown,.txt" }, readDraft), HELP),
    field("Pictures that it names", fileInput({ accept: MEDIA_TYPES.join(), multiple: true }, readPictures)),
    status,
  );

  function fileInput(properties, take) {
    async function onchange(event) {
      event.stopPropagation();
      const files = [...input.files];
      input.value = ""; // Or choosing the same file again, after an edit, would fire no event.
      if (files.length) await read(() => take(files));
    }
    const input = element("input", { type: "file", ...properties, onchange });
    return input;
  }

  async function readDraft([file]) {
    draft = { name: file.name, text: await textOf(file) };
  }

  async function readPictures(files) {
    for (const file of files) pictures[file.name] = (await encoded(file)).content;
  }

  async function read(work) {
    const failure = await Promise.resolve().then(work).then(() => null, ({ message }) => message);
    const names = [draft?.name, ...Object.keys(pictures)].filter(Boolean);
    const inUse = names.length ? [`Using ${names.join(", ")}. `, drop] : [];
    fill(status, failure && element("span", { className: "message" }, failure, " "), ...inUse);
    view.dispatchEvent(new Event("change", { bubbles: true }));
  }

  return { view, chosen: () => draft && { text: draft.text, pictures } };
}

async function textOf(file) {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8. Save it as plain text in UTF-8.`);
  }
}
