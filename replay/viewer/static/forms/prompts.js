// Orders with free values: which of their forms is open, and buttons for the others.

import { element, fill } from "../core/dom.js";
import { button, field, form, select } from "../play/widgets.js";
import { PromptForm } from "./form.js";
import { askAboutUnsent } from "./leaving.js";
import { FormMemory } from "./memory.js";

/** More orders than this are chosen from a menu, and not by buttons. */
const MOST_BUTTONS = 10;

/** Several prompts, of which one is open at a time. What is typed stays until its order is taken or dropped. */
export class Prompts {
  view = element("div", { className: "prompts" });
  #page;
  #give;
  #reveal;
  #memory;
  #described;
  #question;
  #prompts = [];
  /** The `PromptForm` that is open. */
  #open;
  #marked;

  /** `give` is passed the order and the form, and resolves with whether the order was taken. `reveal` puts `view` on the page. */
  constructor(page, give, reveal) {
    [this.#page, this.#give, this.#reveal, this.#memory] = [page, give, reveal, new FormMemory(page)];
    page.on("position", () => this.#mark());
    this.view.addEventListener("input", () => this.#mark());
  }

  /** Show these prompts. `question` is that of the decision which they answer, if there is one. */
  offer(offered, question) {
    const hints = offered.flatMap((prompt) => Object.values(prompt.hints ?? {}));
    const { pieces } = this.#page.timeline.scene(this.#page.timeline.last);
    const described = JSON.stringify([offered, question, hints.some((hint) => hint.pieces.length) && pieces]);
    if (described === this.#described) return;
    // A prompt that is another with one field left empty needs no form of its own.
    const prompts = offered.filter(({ form }) => !hints.some(({ without }) => without === form));
    const same = prompts.find(({ form, label }) => form === this.#open?.prompt.form && label === this.#open.prompt.label);
    const [led, leader] = [this.#prompts, prompts].map((some) => some.find(({ leads }) => leads));
    const typing = this.view.contains(document.activeElement) && document.activeElement.name;
    [this.#described, this.#prompts, this.#question] = [described, prompts, question];
    const takesOver = leader && leader.form !== led?.form && !(same && this.#memory.draft(same));
    this.#show(takesOver ? leader : (same ?? leader));
    if (same && typing) this.#open.view.elements[typing]?.focus?.();
  }

  /**
   * Resolves with whether an order from `source`, a form or nothing, may go. If it could end the question while another
   * form is filled in, the player is asked first. A half-filled form does not hold up the others.
   */
  async mayLeave(source) {
    const sending = source && source === this.#open?.view && this.#open.prompt;
    const unsent = (prompt) => prompt !== sending && (sending ? this.#memory.draft(prompt)?.whole : this.#memory.draft(prompt));
    for (const prompt of this.#prompts.filter(unsent)) {
      const { order, whole } = this.#memory.draft(prompt);
      const answer = await askAboutUnsent(prompt.label, whole && order);
      if (answer !== "drop") {
        if (!this.view.isConnected) this.#reveal();
        this.#choose(prompt);
        if (answer === "give") this.#open.submit();
        return false;
      }
      this.#memory.drop(prompt);
      if (prompt === this.#open?.prompt) this.#show(prompt);
    }
    return true;
  }

  #show(wanted) {
    const prompts = this.#prompts;
    const alone = prompts.length === 1;
    const open = alone ? prompts[0] : wanted;
    this.#open =
      open &&
      new PromptForm(open, {
        page: this.#page,
        memory: this.#memory,
        // Do not repeat a label that is the question, which is shown above the form.
        action: open.label === this.#question ? "Declare it" : open.label,
        back: !alone && (() => this.#choose()),
        give: (order, view) => this.#give(order, view),
        given: () => this.#given(open),
      });
    fill(this.view, this.#open?.view, this.#othersView(prompts.filter((prompt) => prompt !== open)));
    this.#mark();
  }

  #given({ form, repeats }) {
    if (this.#open?.prompt.form !== form) return;
    const next = repeats ? this.#open.prompt : undefined;
    if (this.view.contains(document.activeElement) && !repeats) this.#choose(next);
    else this.#show(next);
  }

  #othersView(prompts) {
    if (prompts.length <= MOST_BUTTONS) {
      return element("div", { className: "row" }, prompts.map((prompt) => this.#buttonFor(prompt)));
    }
    const menu = select({}, prompts.map(({ label }, index) => [index, label]));
    const choose = () => this.#choose(prompts[menu.value]);
    const next = element("button", { className: "action" }, "Fill in…");
    return form({ className: "with-button" }, choose, field("Which order", menu), next);
  }

  #buttonFor(prompt) {
    return button(`${prompt.label}…`, () => this.#choose(prompt), this.#memory.draft(prompt) ? "choice unsent" : "choice");
  }

  #choose(prompt) {
    this.#show(prompt);
    this.view.querySelector("[name], .primary, .choice, select")?.focus();
  }

  /** Show on the map what the open form names. */
  #mark() {
    const page = this.#page;
    const marks = page.position === page.timeline.last ? this.#open?.marks() : undefined;
    const described = JSON.stringify(marks);
    if (described !== this.#marked) page.overlay(this, marks);
    this.#marked = described;
  }
}

/** The prompt for dice that a player throws at the table. */
export function throwPrompt({ dice, sides }, rule) {
  const parameters = Array.from({ length: dice }, (_, index) => ({
    name: `die${index + 1}`,
    label: dice > 1 ? `Die ${index + 1}` : "Die",
    kind: "number",
    least: 1,
    most: sides,
  }));
  const form = `roll ${parameters.map(({ name }) => `{${name}}`).join(" ")}`;
  return { form, label: "Declare the throw", parameters, rule, fresh: true };
}
