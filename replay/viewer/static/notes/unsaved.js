// What has been typed and not yet saved, kept in the browser so that it outlives the page.
//
// Each tab has its own copy, which another tab's typing cannot replace. The browser's copy is for when the tab is gone.

import { randomHex } from "../core/idempotency.js";
import { browserShelf, tabShelf } from "../core/storage.js";

const SHELVES = [browserShelf, tabShelf];

const shelfKey = ({ replay, seat }) => `unsaved:${replay.id}:${seat}`;

export class Unsaved {
  #shelfKey;
  id = randomHex();
  /** What it is a draft of. A page shows one draft for each slot. */
  slot;
  kind;
  /** The remark that it will replace, as the writer last saw it. */
  remark;
  at;
  data;
  private;
  /** Its idempotency key, and each request that has been sent under that key. */
  key = randomHex();
  sent = [];

  constructor(page, fields) {
    this.#shelfKey = shelfKey(page);
    Object.assign(this, fields);
  }

  /** Those that earlier pages left, one for each slot: this tab's own, or else the latest of any tab. */
  static restored(page) {
    const stored = SHELVES.flatMap((shelf) => shelf.get(shelfKey(page)) ?? []);
    return stored
      .filter((one) => one === stored.findLast(({ slot }) => slot === one.slot))
      .map((fields) => new Unsaved(page, fields));
  }

  keep(fields) {
    this.#shelve(Object.assign(this, fields));
  }

  forget() {
    this.#shelve();
    tabShelf.delete(`picture:${this.id}`);
  }

  /** The chosen file. Only the tab keeps it, since it could fill the shelf on which the browser keeps its seats. */
  get picture() {
    return tabShelf.get(`picture:${this.id}`);
  }

  set picture(picture) {
    tabShelf.set(`picture:${this.id}`, picture);
  }

  #shelve(...drafts) {
    for (const shelf of SHELVES) {
      const others = (shelf.get(this.#shelfKey) ?? []).filter(({ id }) => id !== this.id);
      shelf.set(this.#shelfKey, [...others, ...drafts]);
    }
  }
}
