// Sends an aid's orders, of which one gesture may make several.

import { consequencesOf, isWeighty } from "../play/asking/consequences.js";
import { sendFromPage } from "../play/send.js";

/** `items` in runs of at most `most`, since an order's length is limited. */
export const inRuns = (items, most) =>
  Array.from({ length: Math.ceil(items.length / most) }, (_, run) => items.slice(run * most, (run + 1) * most));

export class Sender {
  #page;
  #panel;
  #queue = Promise.resolve();
  /** The position of the latest offer, or a later one that this seat's own orders have reached. */
  #position = 0;
  #offered = 0;
  #onOffer;

  constructor(page, panel) {
    [this.#page, this.#panel] = [page, panel];
  }

  reach(position) {
    [this.#position, this.#offered] = [Math.max(this.#position, position), position];
    this.#onOffer?.();
  }

  /** Send orders in turn, after any still on their way. A refusal, shown under `form`, or a "Not yet" stops the rest. */
  give(orders, form) {
    const send = async () => {
      for (const order of orders) if (!(await this.#giveOne(order, form))) return false;
      return true;
    };
    return (this.#queue = this.#queue.then(send).finally(() => this.#page.emit("refresh")));
  }

  /** An order is weighed only when its turn comes, since it may rest on the one before. */
  async #giveOne(order, form) {
    const [panel, position] = [this.#panel, this.#position];
    const tell = (text) => panel.tell(text);
    const attempt = (work) =>
      panel.attemptNext(() => {
        panel.place(form);
        return work();
      });
    let consequences;
    if (!(await attempt(async () => (consequences = await consequencesOf(order, tell))))) return false;
    if (isWeighty(consequences)) await this.#catchUp();
    if (!(await panel.confirm(order, form?.ariaLabel, consequences))) return false;
    return attempt(async () => {
      const answer = await sendFromPage(this.#page, order, position, tell);
      this.#position = Math.max(this.#position, answer.position);
    });
  }

  /** Wait for the offer that follows the orders sent so far, since its coming would close a warning. */
  async #catchUp() {
    while (this.#offered < this.#position) {
      await new Promise((resolve) => {
        this.#onOffer = resolve;
        this.#page.emit("refresh");
      });
    }
  }
}
