// What has been typed and not yet saved, kept in the browser so that it outlives the page.
//
// Each tab has its own copy, which another tab's typing cannot replace. The browser's copy is for when the tab is gone.

import { randomHex } from "../core/idempotency.js";
import { browserStorage, tabStorage } from "../core/storage.js";

const STORAGES = [browserStorage, tabStorage];

const storageKey = ({ replay, seat }) => `unsaved:${replay.id}:${seat}`;

export class Unsaved {
  #storageKey;
  id = randomHex();
  /** What it is a draft of. A page shows one draft for each slot. */
  slot;
  kind;
  /** Its place in the report's preview, if that is where it is being written. */
  place;
  /** The remark that it will replace, as the writer last saw it. */
  remark;
  at;
  data;
  private;
  /** Its idempotency key, and each request that has been sent under that key. */
  key = randomHex();
  sent = [];

  constructor(page, fields) {
    this.#storageKey = storageKey(page);
    Object.assign(this, fields);
  }

  /** Those that earlier pages left, one for each slot: this tab's own, or else the latest of any tab. */
  static restored(page) {
    const stored = STORAGES.flatMap((storage) => storage.get(storageKey(page)) ?? []);
    return stored
      .filter((one) => one === stored.findLast(({ slot }) => slot === one.slot))
      .map((fields) => new Unsaved(page, fields));
  }

  keep(fields) {
    this.#store(Object.assign(this, fields));
  }

  forget() {
    this.#store();
    tabStorage.delete(`picture:${this.id}`);
  }

  /** The chosen file. Only the tab keeps it, since it could fill the storage in which the browser keeps its seats. */
  get picture() {
    return tabStorage.get(`picture:${this.id}`);
  }

  set picture(picture) {
    tabStorage.set(`picture:${this.id}`, picture);
  }

  #store(...drafts) {
    for (const storage of STORAGES) {
      const others = (storage.get(this.#storageKey) ?? []).filter(({ id }) => id !== this.id);
      storage.set(this.#storageKey, [...others, ...drafts]);
    }
  }
}
