// A long list of which only a part is drawn. More is drawn as the reader scrolls towards either end.

import { fill } from "../../core/dom.js";

/** How many items are drawn at a time, after a step and while scrolling, and the most that stay drawn after a step. */
const [BATCH, SCROLLING_BATCH, MOST] = [6, 16, 120];
const NEAR_PIXELS = 100;

export class Scroller {
  #box;
  #viewOf;
  #count = 0;
  /** The drawn items are from `#from` up to, but not including, `#to`. */
  #from = 0;
  #to = 0;

  /** `viewOf` makes the element for an item's index. */
  constructor(box, viewOf) {
    [this.#box, this.#viewOf] = [box, viewOf];
    // After whatever else scrolls in this frame, or items would be drawn for a place that is then left.
    box.addEventListener("scroll", () => requestAnimationFrame(() => this.topUp(SCROLLING_BATCH)), { passive: true });
  }

  reset(count) {
    [this.#count, this.#from, this.#to] = [count, 0, 0];
    fill(this.#box);
  }

  /** The element of an item, which is drawn with its neighbours if it was not. */
  item(index) {
    if (index < this.#from || index >= this.#to || this.#to - this.#from > MOST) {
      [this.#from, this.#to] = [Math.max(index - BATCH, 0), Math.min(index + BATCH, this.#count)];
      fill(this.#box, this.#views(this.#from, this.#to));
    }
    return this.#box.children[index - this.#from];
  }

  /** Draw more, until neither end of what is drawn is near the visible part. */
  topUp(batch = BATCH) {
    const box = this.#box;
    if (!box.clientHeight) return;
    while (this.#to < this.#count && box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_PIXELS) {
      box.append(...this.#views(this.#to, (this.#to = Math.min(this.#to + batch, this.#count))));
    }
    while (this.#from > 0 && box.scrollTop < NEAR_PIXELS) {
      const [end, below] = [this.#from, box.scrollHeight - box.scrollTop];
      box.prepend(...this.#views((this.#from = Math.max(end - batch, 0)), end));
      box.scrollTop = box.scrollHeight - below;
    }
  }

  #views(from, to) {
    return Array.from({ length: to - from }, (_, offset) => this.#viewOf(from + offset));
  }
}
