// Sends an aid's orders, of which one gesture may make several.

import { sendOrder } from "../play/send.js";

/** `items` in runs of at most `most`, since an order's length is limited. */
export const inRuns = (items, most) =>
  Array.from({ length: Math.ceil(items.length / most) }, (_, run) => items.slice(run * most, (run + 1) * most));

export class Sender {
  #page;
  #panel;
  #queue = Promise.resolve();
  /** The position of the latest offer, or a later one that this seat's own orders have reached. */
  #position = 0;

  constructor(page, panel) {
    [this.#page, this.#panel] = [page, panel];
  }

  reach(position) {
    this.#position = Math.max(this.#position, position);
  }

  /** Send orders in turn, after any still on their way. A refusal stops the rest, and is shown under `form`. */
  give(orders, form) {
    const panel = this.#panel;
    const send = async () => {
      panel.place(form);
      for (const order of orders) {
        const answer = await sendOrder(order, this.#position, (text) => panel.tell(text));
        this.#position = answer.position;
      }
    };
    return (this.#queue = this.#queue.then(() => panel.attempt(send)).finally(() => this.#page.emit("refresh")));
  }
}
