// Writing: the choice of what to add, the draft in hand, and the requests that save and withdraw.

import { byId, element, fill } from "../dom.js";
import { applied } from "../play/send.js";
import { button } from "../play/widgets.js";
import { gameRequest } from "../source.js";
import { isPlaced } from "../timeline.js";
import { Draft } from "./draft.js";
import { KINDS } from "./kinds.js";

export class Writer {
  #page;
  #message = element("p", { className: "said", role: "status" });
  #sheet = element("div");
  #choices = new Map(Object.entries(KINDS).map(([kind, { name }]) => [kind, button(name, () => this.choose(kind))]));
  /** By kind, or by the number of the remark being edited, so that turning to another loses no words. */
  #drafts = new Map();
  /** Whether the writer last used a key, and not a pointer. */
  #typing = false;
  /** Whether the last new remark was private. The next begins the same, so that a diary is not published by a slip. */
  #secret = false;
  draft;

  constructor(page, author) {
    [this.#page, this.author] = [page, author];
    const choices = element("div", { className: "kinds", role: "group", ariaLabel: "Add" }, ...this.#choices.values());
    this.view = element("div", { id: "writer" }, choices, this.#sheet, this.#message);
    page.on("position", () => this.draft.head());
    addEventListener("keydown", () => (this.#typing = true), true);
    addEventListener("pointerdown", () => (this.#typing = false), true);
    for (const part of [this.view, byId("board")]) part.addEventListener("keydown", (event) => this.#key(event));
    this.#open("note");
  }

  choose(kind) {
    // A report has one title, so a second would only hide the first.
    const own = (remark) => remark.kind === kind && remark.author === this.author && !isPlaced(remark);
    this.#open(kind, this.#page.timeline.commentary.findLast(own));
    this.#focus();
  }

  edit(remark) {
    if (isPlaced(remark)) this.#page.go(remark.at);
    if (remark.kind === "view") this.#page.emit("frame", remark.data.areas);
    this.#open(remark.kind, remark);
    this.#focus();
  }

  withdraw({ number }) {
    return this.#attempt("Withdrawn.", async () => {
      await applied(await gameRequest(`/commentary/${number}`, { method: "DELETE" }));
      if (this.draft.remark?.number === number) this.#close(this.draft);
    });
  }

  /** Says whether the pick was taken for a drawing. */
  pick({ area }) {
    if (!this.draft.sketch) return false;
    this.draft.pin();
    if (area) this.draft.sketch.pick(area);
    return true;
  }

  #key({ key, ctrlKey, metaKey }) {
    if (key === "Enter" && (ctrlKey || metaKey)) this.draft.form.requestSubmit();
  }

  #open(kind, remark) {
    const key = remark?.number ?? kind;
    if (!this.#drafts.get(key)?.begun) {
      const [save, cancel] = [() => this.#save(draft), () => this.#close(draft)];
      const draft = new Draft(this.#page, kind, remark, { secret: this.#secret, save, cancel });
      this.#drafts.set(key, draft);
    }
    const before = this.draft;
    this.draft = this.#drafts.get(key);
    before?.sketch?.end();
    this.draft.sketch?.begin();
    this.draft.head();
    for (const [other, choice] of this.#choices) choice.ariaPressed = other === kind;
    fill(this.#sheet, this.draft.form);
    fill(this.#message);
  }

  #focus() {
    if (!this.draft.sketch) return this.draft.form.querySelector("input, textarea").focus();
    // The map's cursor is for the keyboard, and would only be in the way of a pointer.
    if (this.#typing) byId("map").focus();
    byId("board").scrollIntoView({ block: "nearest" });
  }

  // The focus leaves the form, so that the arrows step through the game again.
  #close(draft) {
    this.#drafts.delete(draft.remark?.number ?? draft.kind);
    if (draft !== this.draft) return;
    this.#open("note");
    this.#choices.get(draft.kind).focus({ preventScroll: true });
  }

  #save(draft) {
    return this.#attempt("Saved.", async () => {
      const body = await draft.body();
      await applied(await gameRequest("/commentary", { body }));
      if (!draft.remark) this.#secret = body.private;
      this.#close(draft);
    });
  }

  async #attempt(done, work) {
    const message = this.#message;
    if (message.ariaBusy === "true") return;
    message.ariaBusy = "true";
    try {
      await work();
      fill(message, done);
      this.#page.emit("refresh");
    } catch (error) {
      this.#page.emit("reveal", "notes");
      fill(message, element("strong", {}, error.message)).scrollIntoView({ block: "nearest" });
    }
    message.ariaBusy = "false";
  }
}
