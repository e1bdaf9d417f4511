// The passages of a report's preview: how each is shown, and which remark an edit of it makes.
//
// A passage has a `place` that names it, a `view`, and the `text` with which an edit begins. If this reader may edit it,
// `draftOf(words)` gives the fields of the `Unsaved`. `restores` is the remark to withdraw, to have the generated words.

import { element } from "../core/dom.js";
import { blockViews } from "../notes/markdown.js";
import { mayChange } from "../notes/remarks.js";
import { supersededBy } from "../notes/saving.js";

export const isRewording = ({ kind }) => kind === "paragraph";
export const isHeading = ({ id }) => Boolean(id?.startsWith("heading-"));

export class Passages {
  /** `secret` is whether the report is from a private point of view. With no `author`, nothing can be edited. */
  constructor({ author, remarks, paragraphs, secret }) {
    Object.assign(this, { author, remarks, paragraphs, secret });
    this.own = remarks.filter((remark) => remark.author === author);
  }

  title(text) {
    const view = element("h4", {}, text);
    return { place: "title", className: "title", view, text, ...this.#rewordable("title", {}) };
  }

  /** The passage that a block is, if it is one. */
  of(block) {
    if (block.type === "heading") return this.#heading(block);
    if (block.type === "remark") return this.#remark(block);
    const paragraph = block.id && this.paragraphs.find(({ id }) => id === block.id);
    return paragraph && this.#paragraph(paragraph, block);
  }

  #heading({ id, level, text }) {
    const hidden = text === "…";
    const view = element(level === 1 ? "h5" : "h6", {}, text);
    const edits = this.#rewordable("paragraph", { id });
    return { place: id, className: "heading", view, label: hidden && "Hidden", text, hidable: !hidden, ...edits };
  }

  #paragraph({ id, text, replacement }, block) {
    const hidden = replacement === "";
    const words = this.remarks.find((remark) => isRewording(remark) && remark.data.text === replacement)?.blocks;
    return {
      place: id,
      className: "paragraph",
      view: hidden ? element("s", {}, text) : blockViews(words ?? [block]),
      label: replacement !== null && (hidden ? "Hidden" : "Reworded"),
      text: replacement || text,
      hidable: !hidden,
      ...this.#rewordable("paragraph", { id }),
    };
  }

  /** The report numbers its remarks in its own way, so the one that a block shows is found by what it holds. */
  #remark(block) {
    const { kind, at, text, blocks } = block;
    const alike = (one) => ["kind", "at", "author", "private"].every((name) => one[name] === block[name]);
    const remark = this.remarks.find((one) => alike(one) && one.data.text === text && (one.data.id ?? null) === block.side);
    const draftOf = (words) => ({ kind, at, data: { ...remark.data, text: words }, private: remark.private, remark });
    const edits = remark && mayChange(this.author, remark) && { verb: "Edit", draftOf };
    return { place: `${kind} ${remark?.number}`, className: "written", view: blockViews(blocks), text, ...edits };
  }

  #rewordable(kind, name) {
    if (!this.author) return {};
    const draftOf = (text) => {
      const content = { kind, data: { ...name, text }, private: this.secret };
      return { ...content, remark: supersededBy(content, this.own) };
    };
    const restores = this.own.findLast((remark) => remark.kind === kind && remark.data.id === name.id);
    return { verb: "Reword", draftOf, restores };
  }
}
