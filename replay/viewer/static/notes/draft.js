// One remark being written or edited, and its form.

import { capitalised, element, fill } from "../core/dom.js";
import { positionLink } from "../core/links.js";
import { button, form, submitButton } from "../play/widgets.js";
import { browserStorage } from "../core/storage.js";
import { isPlaced, SET_UP } from "../core/timeline.js";
import { Sketch } from "./drawing.js";
import { KINDS, nounOf } from "./kinds.js";
import { fileOf, storable } from "./pictures.js";
import { takeoverView } from "./remarks.js";
import { saveRemark } from "./saving.js";

export class Draft {
  #heading = element("h3");
  #box = element("input", { type: "checkbox", name: "private", onchange: () => this.#rememberPrivacy() });
  #privacy = element("label", {}, this.#box);
  #personal;
  #saving = false;

  constructor(page, unsaved, { personal, save, cancel }) {
    const { kind, remark, picture } = unsaved;
    const data = { ...remark?.data, ...unsaved.data };
    if (data.areas) page.emit("frame", data.areas);
    Object.assign(this, { page, unsaved, kind, firstAreas: data.areas, firstInView: page.areasInView?.() });
    this.#personal = personal;
    this.#privacy.append(personal ? " Private: for you alone" : " Private until the game ends");
    const changed = () => this.#keep();
    this.sketch = kind === "drawing" ? new Sketch(page, data, { save, cancel, changed }) : undefined;
    this.#box.checked = unsaved.private ?? remark?.private ?? browserStorage.get(this.#privacyKey);
    this.form = form(
      // Block typing during a save, since it would be lost when the form closes.
      { oninput: changed, onbeforeinput: () => !this.#saving },
      save,
      this.#heading,
      takeoverView(remark),
      KINDS[kind].fields(data, this),
      element("div", { className: "row" }, submitButton("Save"), button("Cancel", cancel), this.#privacy),
    );
    const { file } = this.form.elements;
    if (file) file.onchange = async () => (unsaved.picture = await storable(file.files[0]));
    if (file && picture) file.files = fileOf(picture);
  }

  /** The remark that is being edited, if any. */
  get remark() {
    return this.unsaved.remark;
  }

  /** The draft's position. It follows the page until the writer begins, and then stays, even if the game moves on. */
  get at() {
    return this.unsaved.at ?? this.remark?.at ?? (isPlaced(this) ? this.page.position : SET_UP);
  }

  get begun() {
    return this.unsaved.at !== undefined;
  }

  pin() {
    this.unsaved.at = this.at;
  }

  /** Bring up to date the parts of the form that depend on the game. */
  show() {
    const { seat, timeline, board } = this.page;
    const place = isPlaced(this) && [" at ", positionLink(this.page, this.at, `position ${this.at}`)];
    const noun = nounOf(this.kind);
    fill(this.#heading, this.remark ? `Editing your ${noun}` : capitalised(noun), place);
    const seated = board.sides.some((side) => side.seat === seat) && !timeline.ended;
    this.#privacy.hidden = !(seated || this.#personal) || this.kind === "signature";
  }

  async save() {
    this.#saving = true;
    try {
      this.#keep();
      const { kind, at } = this;
      const data = await KINDS[kind].read(this.#values, this);
      const secret = this.#privacy.hidden ? Boolean(this.remark?.private) : this.#box.checked;
      await saveRemark(this.unsaved, { kind, at, data, private: secret });
    } finally {
      this.#saving = false;
    }
  }

  get #values() {
    return Object.fromEntries(new FormData(this.form));
  }

  /** Store the draft in the browser, unless it is blank: that would tie the next note to an old position. */
  #keep() {
    this.pin();
    const { text, mark, label, caption, file, side } = this.#values;
    const data = { text, mark, label, caption, ...this.sketch?.drawing };
    const blank = !this.remark && !file?.size && Object.values(data).every((value) => !value?.length);
    if (side) data.id = side;
    if (this.kind === "view") data.areas = KINDS.view.read({}, this).areas;
    Object.assign(this.unsaved, { data, private: this.#box.checked });
    if (blank) this.unsaved.forget();
    else this.unsaved.keep();
  }

  /** Remember the Private box for the next new remark, so that private notes are not published by mistake. */
  #rememberPrivacy() {
    if (!this.remark) browserStorage.set(this.#privacyKey, this.#box.checked);
  }

  get #privacyKey() {
    return `private:${this.page.replay.id}:${this.page.seat}`;
  }
}
