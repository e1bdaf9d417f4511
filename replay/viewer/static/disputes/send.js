// Sends the Disputes tab's orders, one at a time, and shows any failure.

import { element, fill } from "../core/dom.js";
import { sendOrder } from "../play/send.js";
import { browserStorage } from "../core/storage.js";

export const UMPIRE = "umpire";

const STALE = "The game had moved on, so nothing was done. Look at what is new, and try again.";

export class OrderSender {
  message = element("div", { id: "business-message", className: "message", role: "alert" });

  constructor(page) {
    Object.assign(this, { page, may: Boolean(page.seat) && !page.readOnly, umpire: page.seat === UMPIRE });
    /** In a solitaire game there is nobody to ask, so a proposal takes effect at once. */
    this.alone = page.replay.seats.length === 1;
    this.againstBot = Object.keys(page.replay.bots).length > 0;
  }

  /** Whether anybody could answer the reader's dispute or proposal. A bot answers nothing, but an umpire can. */
  get mayAsk() {
    return this.may && (!this.againstBot || this.page.timeline.business.umpire);
  }

  /** Send the non-empty `words` as one order. Resolves with whether it was taken. */
  give(...words) {
    return this.giveAt(this.page.timeline.last, words);
  }

  /** As `give`, but the order is refused if the game has gone beyond `position`. */
  giveAt(position, words) {
    return this.attempt(() => sendOrder(words.filter(Boolean).join(" "), position, this.#tell));
  }

  /** Stop asking about a roll in this browser. No order is needed, since a roll stands unless it is rewound. */
  keep(position) {
    browserStorage.set(this.#keptKey(position), true);
    this.page.emit("kept");
  }

  hasKept(position) {
    return Boolean(browserStorage.get(this.#keptKey(position)));
  }

  #keptKey(position) {
    return `kept:${this.page.replay.id}:${this.page.seat}:${position}`;
  }

  async attempt(work) {
    if (this.message.ariaBusy === "true") return false;
    this.message.ariaBusy = "true";
    try {
      await work();
      this.#tell();
      return true;
    } catch ({ status, message, problem }) {
      this.#tell(status === 409 ? STALE : [message, /^\d/.test(problem?.rule) && ` (Rule ${problem.rule}.)`]);
      return false;
    } finally {
      this.message.ariaBusy = "false";
      this.page.emit("refresh");
    }
  }

  #tell = (said) => fill(this.message, said);
}
