// Groups the legal orders by the piece or area that a player clicks. It reads only the choices and the scene.

import { areaName, counterOf } from "../core/places.js";
import { throwPrompt } from "../forms/prompts.js";

/** An order with no more answers than this gets a button for each, and not a form. */
const MOST_LISTED = 6;
/** Dice with more throws than this are typed. */
const MOST_FACES = 12;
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
    const typed = answer.throw && !(answer.choices.length && answer.choices.length <= MOST_FACES);
    const prompts = typed ? [throwPrompt(answer.throw, answer.rule)] : answer.prompts;
    const isBarred = ({ form }) => answer.barred.some(({ order }) => order === form);
    const forms = prompts.filter((prompt) => !isListed(prompt, answer.choices) && !isBarred(prompt));
    this.prompts = forms.map((prompt) => labelled(prompt, answer.choices));
    const inMenus = new Set(forms.flatMap(menuOrders));
    const apart = (choice) => choice !== this.end && !choice.variant && (choice.target || !inMenus.has(choice.order));
    this.choices = typed ? [] : answer.choices.filter(apart);
    this.pieces = distinct(this.choices.flatMap((choice) => choice.pieces));
  }

  get open() {
    return Boolean(this.orders.length || this.prompts.length);
  }

  /** Whether `other` asks the same, as it does when only a join or another seat's remark has come between. */
  asksAs(other) {
    return this.question === other?.question && String(this.orders) === String(other.orders);
  }

  /** The piece to select without a click, when placing it is all that there is to do. */
  get onlyPiece() {
    const placing = !this.end && this.pieces.length === 1 && this.choices.every((choice) => choice.target);
    return placing ? this.pieces[0] : undefined;
  }

  /** The choices that involve a piece, or aim at an area, or both. */
  matching({ piece, area }) {
    return this.choices.filter((one) => (!piece || one.pieces.includes(piece)) && (!area || one.target === area));
  }

  /** Pairs of a verb and its choices. */
  byVerb() {
    return [...Map.groupBy(this.choices, ({ verb }) => verb)];
  }

  targets(choices) {
    return distinct(choices.map((choice) => choice.target));
  }

  defended(area) {
    return this.#within(area).some((piece) => counterOf(this.#board, piece, this.#scene.pieces[piece]).seat !== this.seat);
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
    return areaName(this.#board, id);
  }
}

/** The orders of a prompt that is one menu, in the menu's order. */
function menuOrders({ form, parameters: [first, ...others] }) {
  return first?.kind === "choice" && !others.length ? first.choices.map((value) => form.replace(/\{\w+\}/, () => value)) : [];
}

/** A prompt that is one menu takes its `labels` from the choices that give the same orders. */
function labelled(prompt, choices) {
  const labels = menuOrders(prompt).map((order) => choices.find((choice) => choice.order === order)?.label);
  return labels.some(Boolean) ? { ...prompt, parameters: [{ ...prompt.parameters[0], labels }] } : prompt;
}

/** Whether a prompt has few answers, and the choices give every one. */
function isListed(prompt, choices) {
  const ways = ({ kind, least, most, choices: values }) =>
    kind === "choice" ? values.length : kind === "number" ? (most ?? Infinity) - (least ?? -Infinity) + 1 : Infinity;
  const answers = prompt.parameters.reduce((count, parameter) => count * ways(parameter), 1);
  return answers <= MOST_LISTED && choices.filter(({ form }) => form === prompt.form).length >= answers;
}
