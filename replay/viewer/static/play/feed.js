// Keeps what a seat may do in step with the game's frames.

import { gameRequest } from "../core/api.js";
import { retrying } from "./retry.js";

export const ask = (path) => retrying(() => gameRequest(path), { attempts: Infinity });

export class OrdersFeed {
  #page;
  #panel;
  #take;
  #taken;
  /** The latest answer of `GET /orders`. It may be ahead of the frames. */
  answer;

  /** `take` is given each answer once, when the frames end at its position. */
  constructor(page, panel, take) {
    [this.#page, this.#panel, this.#take] = [page, panel, take];
    // Not at once, since a page that was at the end has yet to move on to the new end.
    page.on("grown", () => queueMicrotask(() => this.catchUp()));
  }

  /** Bring the answer and the frames to one position, by fetching whichever is behind. */
  async catchUp() {
    const { timeline } = this.#page;
    try {
      if (!(this.answer?.position >= timeline.last)) await this.#fetch();
    } catch (error) {
      return this.#panel.report(error);
    }
    const { position } = this.answer;
    if (position > timeline.last) this.#page.emit("refresh");
    if (position !== timeline.last || position === this.#taken) return;
    this.#taken = position;
    this.#take(this.answer);
  }

  async #fetch() {
    const answer = await ask("/orders");
    if (!(this.answer?.position > answer.position)) this.answer = answer;
  }
}
