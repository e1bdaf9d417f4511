// The frame of the play panel: a heading, a message, the controls, and the footer.

import { byId, capitalised, element, fill } from "../core/dom.js";
import { citation } from "../core/links.js";
import { explained } from "../event/codes.js";
import { consequencesOf, isWeighty } from "./asking/consequences.js";
import { Warning } from "./asking/warning.js";

function refusalView(page, { rule, reason, hint, reading }) {
  const { rules, readings } = page.replay;
  // A lettered clause, such as 8.1 C, may be summarised only under its number.
  const summary = rules[rule] ?? rules[rule.split(" ")[0]];
  const cited = capitalised(citation(page, rule));
  return [
    element("p", {}, element("b", {}, "Refused. "), explained(page, reason), hint && ` ${hint}`),
    summary && element("p", {}, cited && element("b", {}, `${cited}: `), explained(page, summary)),
    !summary && /^\d/.test(rule) && element("p", {}, element("b", {}, cited)),
    reading && element("small", {}, `That rests on a reading: ${readings[reading]?.question ?? reading}`),
  ];
}

export class Panel {
  #root = byId("play");
  #heading = element("h3", { tabIndex: -1, ariaLive: "polite" });
  #question = element("p", { id: "question" });
  #message = element("div", { id: "play-message", role: "alert" });
  #controls = element("div", { id: "choices" });
  #head = element("small", { id: "head" });
  #page;
  /** The control that last had the focus. While it is hidden, the focus rests on the heading. */
  #focused;
  /** Resolves when the latest attempt is over. */
  #free;
  warning;

  constructor(page, ...footer) {
    [this.#page, this.warning] = [page, new Warning(page)];
    fill(this.#root, this.#heading, this.warning.view, this.#question, this.#message, this.#controls, footer, this.#head);
    this.#root.hidden = false;
  }

  /** `state` is `joining`, `acting`, `waiting` or `past`. */
  show(state, heading, question, controls) {
    const active = document.activeElement;
    if (active !== this.#heading) this.#focused = this.#controls.contains(active) && active;
    const focused = this.#focused;
    this.#root.dataset.state = state;
    if (state === "past") this.warning.dismiss();
    if (this.#heading.textContent !== heading) fill(this.#heading, heading);
    fill(this.#question, question);
    fill(this.#controls, controls);
    if (!this.#message.isConnected) this.place();
    if (focused) (focused.isConnected ? focused : this.#heading).focus({ preventScroll: true });
    // One question often follows another, so the typist goes straight on. A phone's keyboard would hide the map.
    const typing = document.activeElement === this.#heading && matchMedia("(pointer: fine)").matches;
    if (typing) this.#controls.querySelector(".prompt [name]")?.focus({ preventScroll: true });
  }

  /** Put the message at the foot of the form that it is about, or with none above all the controls. */
  place(form) {
    if (form) form.append(this.#message);
    else this.#controls.before(this.#message);
  }

  add(...views) {
    this.#head.before(...views);
  }

  sign({ position, head }) {
    this.#root.dataset.position = position;
    this.#head.title = `${head}\nBoth players should see the same: it vouches for every event so far.`;
    fill(this.#head, `Hash at event ${position}: `, element("code", {}, head));
  }

  /** Do one thing at a time, and say if it fails. Resolves with whether it was done. */
  async attempt(work) {
    if (this.#root.ariaBusy === "true") return false;
    this.#root.ariaBusy = "true";
    let release;
    this.#free = new Promise((resolve) => (release = resolve));
    try {
      await work();
      this.tell();
      return true;
    } catch (error) {
      this.report(error);
      return false;
    } finally {
      this.#root.ariaBusy = "false";
      release();
    }
  }

  /** As `attempt`, but a busy panel is waited for. */
  async attemptNext(work) {
    while (this.#root.ariaBusy === "true") await this.#free;
    return this.attempt(work);
  }

  /** Resolves with an order's consequences, or with nothing if they cannot be had. */
  async weigh(order) {
    let consequences;
    await this.attempt(async () => (consequences = await consequencesOf(order, (text) => this.tell(text))));
    return consequences;
  }

  /** Resolves with whether to give `order`: at once if it is harmless, and otherwise when the player has answered. */
  async confirm(order, label, known) {
    const consequences = known ?? (await this.weigh(order));
    return Boolean(consequences) && (!isWeighty(consequences) || this.warning.ask(label ?? `Order “${order}”`, consequences));
  }

  /** With nothing to say, this clears the message. */
  tell(...said) {
    if (!this.#message.isConnected) this.place();
    const next = fill(element("div"), said);
    if (next.textContent === this.#message.textContent) return;
    fill(this.#message, [...next.childNodes]);
    if (said.length) this.#message.scrollIntoView({ block: "nearest" });
  }

  report({ problem, message }) {
    this.tell(problem?.rule ? refusalView(this.#page, problem) : message);
  }
}
