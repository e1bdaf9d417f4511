// Finds the events that mention some words: in talk, in notes, or as a player, a piece or a place.

import { element } from "../../core/dom.js";
import { namedPieces, positions } from "../../core/timeline.js";
import { summaryOf } from "../../notes/remarks.js";

/** Text without capitals or accents, so that `lo` finds `Lô`. */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class Search {
  #timeline;
  #index;
  #words = [];

  constructor(timeline) {
    this.#timeline = timeline;
  }

  /** Call this when the game or its notes have changed. */
  forget() {
    this.#index = undefined;
  }

  get active() {
    return this.#words.length > 0;
  }

  set query(text) {
    this.#words = plain(text).split(/\s+/).filter(Boolean);
  }

  /** The positions that have all the words. */
  found() {
    const all = positions(1, this.#timeline.last);
    this.#index ??= all.map((at) => plain(mentions(this.#timeline, at).join("\n")));
    return all.filter((at) => !this.#timeline.isFolded(at) && this.#words.every((word) => this.#index[at - 1].includes(word)));
  }

  /** `text`, with a mark round each of its words that was searched for. */
  marked = (text) => {
    if (!this.active) return text;
    const sought = (part) => this.#words.some((word) => plain(part).includes(word));
    return text.split(/(\s+)/).map((part) => (sought(part) ? element("mark", {}, part) : part));
  };
}

/** A caption only counts the pieces of a large step, so their names and places are taken from its change. */
function mentions(timeline, at) {
  const frame = timeline.frame(at);
  const { text, player, talk } = frame;
  return [
    text,
    player,
    ...talk.flatMap((line) => [line.player, line.text]),
    ...namedPieces(frame).flatMap(({ face, spot, oldFace, oldSpot }) => [face?.name, spot?.at, oldFace?.name, oldSpot?.at]),
    ...timeline.notes(at).map(summaryOf),
  ];
}
