// Gives the table's business as orders, one at a time, and says what came of it.

import { element, fill } from "../core/dom.js";
import { sendOrder } from "../play/send.js";
import { browserShelf } from "../core/storage.js";

export const UMPIRE = "umpire";

const STALE = "The game had moved on, so nothing was done. Look at what is new, and try again.";

export class OrderSender {
  message = element("div", { id: "business-message", className: "message", role: "alert" });

  constructor(page) {
    Object.assign(this, { page, may: Boolean(page.seat) && !page.readOnly, umpire: page.seat === UMPIRE });
    /** In a solitaire game there is nobody to ask, so a proposal takes effect at once. */
    this.alone = page.replay.seats.length === 1;
  }

  /** The order is those of `words` that are not empty. Resolves with whether it was taken. */
  give(...words) {
    return this.giveAt(this.page.timeline.last, words);
  }

  /** As `give`, but the order is refused if the game has gone beyond `position`. */
  giveAt(position, words) {
    return this.attempt(() => sendOrder(words.filter(Boolean).join(" "), position, this.#tell));
  }

  /** A roll stands unless it is rewound, so keeping it takes no order. This browser only stops asking about it. */
  keep(position) {
    browserShelf.set(this.#keptKey(position), true);
    this.page.emit("kept");
  }

  hasKept(position) {
    return Boolean(browserShelf.get(this.#keptKey(position)));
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
