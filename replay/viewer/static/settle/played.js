// The orders and rolls so far, each with what it led to, and the choices for the next.

import { byId, element, fill } from "../core/dom.js";
import { button, field, folded, form, select, submitButton } from "../play/widgets.js";
import { notationOf, pickView } from "./controls.js";
import { anyOrderForm } from "./order.js";

const MOST_BUTTONS = 12;

export class Played {
  /** Each is `{ line, label }`. A combat's roll also has `stated`, which is what the table made of it. */
  #steps;
  #changed;
  #statements;
  #list = element("ol", {});
  #next = element("div", { className: "next" });
  #anyOrder;

  constructor(board, positionForm, draft, changed) {
    [this.#steps, this.#changed] = [draft.steps, changed];
    const { meanings, columns } = board.tables[positionForm.combat_table];
    const results = Object.entries(meanings).map(([result, meaning]) => [`gave ${result}`, `${result}, ${meaning}`]);
    this.#statements = [
      { label: "Your table read it as", options: [["", "not stated"], ...results] },
      { label: "On column", options: [["", "not stated"], ...columns.map((name) => [`on column ${name}`, name])] },
    ];
    this.#anyOrder = anyOrderForm(board, positionForm, draft.stacks, (line) => this.#add({ line, label: line }));
    fill(byId("played"), this.#list, this.#next, folded("Another order, legal or not", this.#anyOrder.view));
    this.#draw();
  }

  lines() {
    return this.#steps.map(({ line, stated }) =>
      [line, ...(stated?.[this.#statements[0].label] ? notationOf(this.#statements, stated) : [])].join(" "),
    );
  }

  /** Show the server's answer. It has an outcome for each step up to the first that it refused. */
  show({ outcomes = [], awaited, error, replay }) {
    for (const [index, view] of [...this.#list.querySelectorAll(".outcome")].entries()) {
      const refused = replay && error && index === outcomes.length;
      const unplayed = replay && index > outcomes.length && "Not played, since an earlier order is refused.";
      view.classList.toggle("message", Boolean(refused));
      const remark = refused && error.illegal_order && " The sheet will rule on this order.";
      fill(view, refused ? [error.message, remark] : (outcomes[index] ?? unplayed));
    }
    fill(this.#next, !error && awaited && this.#offer(awaited));
    this.#anyOrder.expect(awaited?.seat);
  }

  #offer({ seat, question, choices, throw: thrown, combat_roll: combat }) {
    const take = ({ line, label }) =>
      this.#add({ line, label: thrown ? `Thrown: ${label}` : `${seat}: ${label}`, ...(combat && { stated: {} }) });
    const lead = this.#steps.length > 0 && !combat && "Next, if it matters. ";
    const heading = element("p", {}, lead, thrown ? question : `${seat}: ${question}`);
    if (choices.length <= MOST_BUTTONS) return [heading, choices.map((one) => button(one.label, () => take(one)))];
    const labels = choices.map(({ label }, index) => [index, label]);
    const list = select({ required: true }, [["", "Choose…"], ...labels]);
    const submit = () => take(choices[list.value]);
    return [heading, form({ className: "with-button" }, submit, field("What was played", list), submitButton("Add"))];
  }

  #add(step) {
    this.#steps.push(step);
    this.#edited();
  }

  #edited() {
    this.#changed();
    fill(this.#next);
    this.#draw();
  }

  #draw() {
    fill(
      this.#list,
      this.#steps.map((step) => this.#stepView(step)),
    );
  }

  #stepView(step) {
    const remove = () => {
      this.#steps.splice(this.#steps.indexOf(step), 1);
      this.#edited();
    };
    return element(
      "li",
      {},
      element(
        "div",
        { className: "row" },
        element("b", {}, step.label),
        step.stated && this.#statements.map((pick) => pickView(pick, step.stated, this.#changed)),
        Object.assign(button("×", remove, "small"), { ariaLabel: `Remove ${step.label}` }),
      ),
      element("p", { className: "outcome" }),
    );
  }
}
