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
    return this.keys().filter((key) => key.startsWith(start)).flatMap((key) => this.get(key) ?? []);
  }

  keys() {
    const stored = (attempt(() => Object.keys(this.#area())) ?? []).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.#refused.keys()])];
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

/** Drop all that is kept of a game. Each of its keys has its id as a part, between colons or slashes. */
export function forgetGame(id) {
  for (const storage of [browserStorage, tabStorage]) {
    for (const key of storage.keys()) if (key.split(/[:/]/).includes(id, 1)) storage.delete(key);
  }
}
