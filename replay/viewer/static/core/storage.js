// JSON values in local and session storage. Where the browser refuses, as in some private windows, they stay in memory.

const PREFIX = "staffride:";

class JsonStorage {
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

export const browserStorage = new JsonStorage(() => localStorage);
export const tabStorage = new JsonStorage(() => sessionStorage);
