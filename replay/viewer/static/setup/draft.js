// A set-up as typed so far, kept in this browser. The server keeps nothing until the game is started.

import { browserStorage } from "../core/storage.js";

const FILES = "files";
const NOT_KEPT = "This browser will not keep the set-up’s files, so start the game before you leave the page.";

const outcome = (asked) =>
  new Promise((resolve, reject) => {
    asked.onsuccess = asked.oncomplete = () => resolve(asked.result);
    asked.onerror = asked.onabort = () => reject(asked.error);
  });

export class Draft {
  #name;
  #database;
  #files = new Map();
  /** Everything but the files, as plain values. Call `save` after a change. */
  design;
  /** Is told when a file could not be stored. */
  warn = () => {};

  /** The draft of this name. `blank` gives whatever it does not have yet. */
  static async open(name, blank) {
    const draft = new Draft();
    draft.#name = `setup:${name}`;
    draft.design = { ...blank, ...browserStorage.get(draft.#name) };
    // Where the browser refuses, the files stay in memory, and `keep` says so.
    await draft.#loadFiles().catch(() => {});
    return draft;
  }

  async #loadFiles() {
    const opening = indexedDB.open(`staffride:${this.#name}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    this.#database = await outcome(opening);
    const files = await outcome(this.#database.transaction(FILES).objectStore(FILES).getAll());
    this.#files = new Map(files.map((file) => [file.name, file]));
  }

  async #changeFiles(change) {
    try {
      const transaction = this.#database.transaction(FILES, "readwrite");
      change(transaction.objectStore(FILES));
      await outcome(transaction);
    } catch {
      this.warn(NOT_KEPT);
    }
  }

  save() {
    browserStorage.set(this.#name, this.design);
  }

  file(name) {
    return this.#files.get(name);
  }

  /** Keep a copy of `file`, which then outlasts any change on the disk. Resolves with a name that no other file has. */
  async keep(file) {
    const bytes = await file.arrayBuffer();
    let name = file.name;
    for (let number = 2; this.#files.has(name); number++) name = `${number}-${file.name}`;
    const copy = new File([bytes], name, { type: file.type });
    this.#files.set(name, copy);
    await this.#changeFiles((files) => files.put(copy, name));
    return name;
  }

  drop(name) {
    if (this.#files.delete(name)) this.#changeFiles((files) => files.delete(name));
  }

  async clear() {
    browserStorage.delete(this.#name);
    await this.#changeFiles((files) => files.clear());
  }

  /** A request's body: `choices`, with the kept files that `names` gives, and any `others`. */
  body(choices, names, others = []) {
    const files = [...[...new Set(names)].flatMap((name) => this.file(name) ?? []), ...others];
    if (!files.length) return choices;
    const form = new FormData();
    form.append("choices", JSON.stringify(choices));
    for (const file of files) form.append("files", file);
    return form;
  }
}
