// What the browser keeps for us. Where it refuses, as in some private windows, values last as long as the page.

const PREFIX = "staffride:";

class Shelf {
  #area;
  #refused = new Map();

  /** `area` is a function, because merely naming `localStorage` can throw. */
  constructor(area) {
    this.#area = area;
  }

  get(key) {
    return this.#refused.get(key) ?? attempt(() => JSON.parse(this.#area().getItem(PREFIX + key)));
  }

  set(key, value) {
    try {
      this.#area().setItem(PREFIX + key, JSON.stringify(value));
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, value);
    }
  }

  delete(key) {
    this.#refused.delete(key);
    attempt(() => this.#area().removeItem(PREFIX + key));
  }

  /** The values of all the keys that begin with `start`. */
  all(start) {
    const stored = (attempt(() => Object.keys(this.#area())) ?? []).filter((key) => key.startsWith(PREFIX));
    const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.#refused.keys()]);
    return [...keys].filter((key) => key.startsWith(start)).flatMap((key) => this.get(key) ?? []);
  }
}

function attempt(read) {
  try {
    return read();
  } catch {
    return null;
  }
}

export const browserShelf = new Shelf(() => localStorage);
export const tabShelf = new Shelf(() => sessionStorage);
