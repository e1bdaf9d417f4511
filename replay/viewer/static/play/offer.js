// The legal orders, sorted by what a player clicks. Nothing here knows a game: only choices and the scene.

const END = "end";
const distinct = (values) => [...new Set(values)].filter(Boolean);

export class Offer {
  #scene;
  #board;

  /** `answer` is that of `GET /orders`, and `scene` is the scene at its position. */
  constructor(answer, scene, board) {
    Object.assign(this, answer);
    [this.#scene, this.#board] = [scene, board];
    this.end = answer.choices.find((choice) => choice.order === END);
    this.choices = answer.choices.filter((choice) => choice !== this.end);
    this.pieces = distinct(this.choices.flatMap((choice) => choice.pieces));
  }

  get open() {
    return Boolean(this.orders.length || this.prompts.length);
  }

  /** The piece to take up unasked, when placing it is all that there is to do. */
  get onlyPiece() {
    const placing = !this.end && this.pieces.length === 1 && this.choices.every((choice) => choice.target);
    return placing ? this.pieces[0] : undefined;
  }

  /** The choices that involve a piece, or aim at an area, or both. */
  matching({ piece, area }) {
    return this.choices.filter((one) => (!piece || one.pieces.includes(piece)) && (!area || one.target === area));
  }

  /** Pairs of an order's first word and its choices. */
  byVerb() {
    const verb = (choice) => choice.order.split(" ")[0];
    return distinct(this.choices.map(verb)).map((name) => [name, this.choices.filter((one) => verb(one) === name)]);
  }

  targets(choices) {
    return distinct(choices.map((choice) => choice.target));
  }

  defended(area) {
    return this.#within(area).some((piece) => this.#board.counters[piece].seat !== this.seat);
  }

  /** Whether an order aimed at `area` could mean a fight, so that its odds are worth asking for. */
  hostile(area) {
    return Boolean(area) && (this.defended(area) || this.#scene.control?.[area] !== this.seat);
  }

  /** Whether a click on `area` may be meant to open a pile of the pieces that can act. */
  piled(area) {
    return this.pieces.some((piece) => this.#scene.pieces[piece]?.at === area) && this.#within(area).length > 1;
  }

  #within(area) {
    return Object.keys(this.#scene.pieces).filter((piece) => this.#scene.pieces[piece].at === area);
  }

  onMap(piece) {
    return this.#board.areas.some((area) => area.id === this.#scene.pieces[piece]?.at);
  }

  place(id) {
    const { name, off_map: offMap } = this.#board.areas.find((area) => area.id === id) ?? {};
    if (!name) return id;
    return offMap || name.includes(id) ? name : `${name} (${id})`;
  }
}
