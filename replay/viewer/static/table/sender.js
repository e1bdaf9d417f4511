// Sends a seat's orders at a table, one after another, so that a player never waits before doing the next thing.

import { randomHex } from "../core/idempotency.js";
import { sendOrder } from "../play/send.js";

const OVERTAKEN = "The game had moved on, so your order was not given. This is how things stand now.";

export class TableSender {
  #page;
  #panel;
  #queue = Promise.resolve();
  /** Each `{ position, resolve }` waits for the page to have that position. */
  #awaited = [];

  constructor(page, panel) {
    [this.#page, this.#panel] = [page, panel];
    page.on("grown", () => this.#arrive());
  }

  /**
   * Give an order, which is refused if another seat has touched its pieces since the position `seen`.
   * Resolves with whether it was taken, and if it was then only once the page has its events.
   */
  give = async (order, seen = this.#page.timeline.last) => {
    const position = await (this.#queue = this.#queue.then(() => this.#send(order, seen)));
    this.#page.emit("refresh");
    if (!position) return false;
    await new Promise((resolve) => this.#arrive({ position, resolve }));
    return true;
  };

  async #send(order, seen) {
    const panel = this.#panel;
    try {
      // The same words may be meant twice at one position, as with two quick flips, so each order has its own key.
      const answer = await sendOrder(order, seen, (text) => panel.tell(text), { key: randomHex(), byPiece: true });
      panel.tell();
      return answer.position;
    } catch (error) {
      panel.report(error.status === 409 && !error.problem.pieces ? { message: OVERTAKEN } : error);
      return undefined;
    }
  }

  #arrive(...more) {
    const waiting = [...this.#awaited, ...more];
    const { last } = this.#page.timeline;
    this.#awaited = waiting.filter(({ position }) => position > last);
    for (const { position, resolve } of waiting) if (position <= last) resolve();
  }
}
