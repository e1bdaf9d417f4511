// The state and events that the parts of the game page share, so that no part needs to know another.
//
// Its events:
//   position  the page shows another position
//   grown     the game has gained frames or commentary; at its end, the earlier frames are replaced too
//   pick      the reader chose a piece or an area; detail is `{ piece, area, adding }`, `piece` may be undefined, and `adding` is Shift
//   overlay   something that is drawn over the map has changed
//   reveal    a part wants its tab opened; detail is the tab's id
//   refresh   a part knows that the game has moved on, and wants it fetched now
//   autoplay  a part wants the game played from here
//   annotated the commentary has changed
//   kept      the reader has chosen to keep a roll that used a fact which has since been corrected
//   locate    a part wants the map to show a piece on a surface; detail is its id
//   fork, frame, sketching: see forks/forks.js and map/map.js
//
// `seat` is the seat that this tab holds, if any, and `readOnly` says that nobody can play this game.

export class Page {
  // An element, because Chromium gives capturing listeners no precedence on a bare EventTarget.
  #events = document.createElement("div");
  /** The moves that wait for the rest of the game. */
  #waiting = [];
  position;
  /** What each part has drawn over the map, by its name. */
  overlays = new Map();

  constructor(replay, timeline) {
    Object.assign(this, { replay, timeline, board: replay.board });
  }

  /** `listener` gets the event's detail, and then the event. One that is `first` can stop it reaching the others. */
  on(name, listener, { first = false } = {}) {
    this.#events.addEventListener(name, (event) => listener(event.detail, event), { capture: first });
  }

  emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  go(wanted) {
    this.move(() => wanted);
  }

  /** Go to the position that `choose` gives, if any. One that needs frames still to come is chosen again when they have. */
  move(choose) {
    const { timeline } = this;
    const position = Math.min(Math.max(choose(), 1), timeline.last);
    if (!timeline.whole && (this.#waiting.length || !timeline.holds(position))) this.#waiting.push(choose);
    else if (position) this.emit("position", (this.position = position));
  }

  /** Make the moves that were waiting, now that the timeline is whole. */
  catchUp() {
    for (const choose of this.#waiting.splice(0)) this.move(choose);
  }

  /**
   * Draw over the map, or with no `marks` stop doing so. Each list is optional:
   * `areas` of `{ id, colour, label, foremost }`, `paths` of `{ areas, colour, dashed, arrow }`, and `pieces` (ids) to outline.
   */
  overlay(owner, marks) {
    if (marks) this.overlays.set(owner, marks);
    else if (!this.overlays.delete(owner)) return;
    this.emit("overlay");
  }
}
