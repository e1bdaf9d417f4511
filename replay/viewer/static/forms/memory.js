// What the forms remember: each one's draft, which has not been given, and the values with which it was last given.

import { browserStorage, tabStorage } from "../core/storage.js";

export class FormMemory {
  /** By a field's name, the area from which its piece was last picked for an order. */
  areas = {};
  #page;

  constructor(page) {
    this.#page = page;
  }

  /** The `values` that the player has entered in this phase, their `order`, and whether that is `whole`. */
  draft(prompt) {
    const draft = tabStorage.get(this.#key("draft", prompt));
    return draft?.when === this.#when ? draft : undefined;
  }

  keepDraft(prompt, draft) {
    tabStorage.set(this.#key("draft", prompt), { ...draft, when: this.#when });
  }

  drop(prompt) {
    tabStorage.delete(this.#key("draft", prompt));
  }

  /** The values last given that are worth offering again. A list never is, and a piece only within its phase. */
  last(prompt) {
    const { values = {}, when } = browserStorage.get(this.#key("last", prompt)) ?? {};
    const lasts = ({ name, many }) => {
      const { pieces = [], closed = {}, fresh } = prompt.hints?.[name] ?? {};
      return !many && !fresh && !Object.keys(closed).length && (!pieces.length || when === this.#when);
    };
    return Object.fromEntries(prompt.parameters.filter(lasts).map(({ name }) => [name, values[name] ?? ""]));
  }

  keepGiven(prompt, values) {
    this.drop(prompt);
    const isRemark = prompt.parameters.length === 1 && prompt.parameters[0].kind === "text";
    if (!prompt.fresh && !isRemark) browserStorage.set(this.#key("last", prompt), { values, when: this.#when });
  }

  get #when() {
    const { timeline } = this.#page;
    const { turn, phase } = timeline.scene(timeline.last);
    return `${turn} ${phase}`;
  }

  #key(kind, { form }) {
    return `form:${kind}:${location.pathname}:${this.#page.seat}:${form}`;
  }
}
