// The editor for remarks: a button for each kind, the current draft, and the result of saving it.

import { byId, element, fill } from "../core/dom.js";
import { button } from "../play/widgets.js";
import { isPlaced } from "../core/timeline.js";
import { Draft } from "./draft.js";
import { KINDS } from "./kinds.js";
import { ANNOTATOR } from "./remarks.js";
import { failureView, withdrawRemark } from "./saving.js";
import { Unsaved } from "./unsaved.js";

export class Writer {
  #page;
  #message = element("div", { className: "said", role: "status" });
  #sheet = element("div");
  #choices = new Map();
  /** The drafts by slot, so that switching loses no text. A slot is a kind, or the number of the remark being edited. */
  #drafts = new Map();
  /** Whether the writer last used a key, and not a pointer. */
  #typing = false;
  draft;

  constructor(page, author) {
    [this.#page, this.author] = [page, author];
    for (const [kind, { name, offered }] of Object.entries(KINDS)) {
      if (!offered || offered(page)) this.#choices.set(kind, button(name, () => this.choose(kind)));
    }
    const choices = element("div", { className: "kinds", role: "group", ariaLabel: "Add" }, ...this.#choices.values());
    this.view = element("div", { id: "writer" }, choices, this.#sheet, this.#message);
    for (const change of ["position", "grown"]) page.on(change, () => this.draft.show());
    addEventListener("keydown", () => (this.#typing = true), true);
    addEventListener("pointerdown", () => (this.#typing = false), true);
    for (const part of [this.view, byId("board")]) part.addEventListener("keydown", (event) => this.#key(event));
    const restored = Unsaved.restored(page).filter(({ kind, place }) => kind in KINDS && !place);
    const latest = restored.map((unsaved) => this.#add(unsaved)).at(-1);
    if (latest) this.#show(latest, "This has not been saved yet.");
    else this.#open("note");
  }

  choose(kind) {
    // A report has one title, so a second would only hide the first.
    const own = (remark) => remark.kind === kind && remark.author === this.author && !isPlaced(remark);
    const anySide = KINDS[kind].forEachSide && !this.#page.seat;
    this.#open(kind, anySide ? undefined : this.#page.timeline.commentary.findLast(own));
    this.#focus();
  }

  edit(remark) {
    if (isPlaced(remark)) this.#page.go(remark.at);
    if (remark.kind === "view") this.#page.emit("frame", remark.data.areas);
    this.#open(remark.kind, remark);
    this.#focus();
  }

  withdraw(remark) {
    return this.#attempt("Withdrawn.", async () => {
      await withdrawRemark(remark);
      const edit = [...this.#drafts.values()].find((draft) => draft.remark?.number === remark.number);
      if (edit) this.#close(edit);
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
    const slot = remark && (isPlaced(remark) || KINDS[kind].forEachSide) ? remark.number : kind;
    const kept = this.#drafts.get(slot);
    this.#show(kept?.begun ? kept : this.#add(new Unsaved(this.#page, { slot, kind, remark })));
  }

  #add(unsaved) {
    const draft = new Draft(this.#page, unsaved, {
      personal: this.author === ANNOTATOR,
      save: () => this.#save(draft),
      cancel: () => this.#close(draft),
    });
    this.#drafts.set(unsaved.slot, draft);
    return draft;
  }

  #show(draft, said) {
    const before = this.draft;
    this.draft = draft;
    before?.sketch?.end();
    draft.sketch?.begin();
    draft.show();
    for (const [kind, choice] of this.#choices) choice.ariaPressed = kind === draft.kind;
    fill(this.#sheet, draft.form);
    fill(this.#message, said);
  }

  #focus() {
    if (!this.draft.sketch) return this.draft.form.querySelector("input, textarea").focus();
    // The map's cursor is for the keyboard, and would only be in the way of a pointer.
    if (this.#typing) byId("map").focus();
    byId("board").scrollIntoView({ block: "nearest" });
  }

  // The focus leaves the form, so that the arrows step through the game again.
  #close(draft) {
    draft.unsaved.forget();
    this.#drafts.delete(draft.unsaved.slot);
    if (draft !== this.draft) return;
    // Show any unfinished edit next. If its remark has been withdrawn, no button leads back to it.
    const edit = [...this.#drafts.values()].findLast(({ begun, remark }) => begun && remark);
    if (edit) this.#show(edit);
    else this.#open("note");
    this.#choices.get(draft.kind)?.focus({ preventScroll: true });
  }

  #save(draft) {
    return this.#attempt("Saved.", async () => {
      await draft.save();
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
    } catch (error) {
      this.#page.emit("reveal", "notes");
      fill(message, failureView(error)).scrollIntoView({ block: "nearest" });
    }
    message.ariaBusy = "false";
    this.draft.show();
    this.#page.emit("refresh");
  }
}
