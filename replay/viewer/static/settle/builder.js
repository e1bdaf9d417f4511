// Builds a record from a game's position form. The server writes and plays it after each change.

import { request } from "../core/api.js";
import { byId, element, fill } from "../core/dom.js";
import { save } from "../core/files.js";
import { Page } from "../core/page.js";
import { SET_UP, Timeline } from "../core/timeline.js";
import { createMap } from "../map/map.js";
import { folded } from "../play/widgets.js";
import { argued, argumentView } from "./argument.js";
import { notationOf, pickView, textView } from "./controls.js";
import { Played } from "./played.js";
import { Stacks } from "./stacks.js";

const TYPING_MILLISECONDS = 150;
const VERDICT = {
  label: "The umpire’s verdict",
  options: [
    ["", "none yet"],
    ["stand", "it stands"],
    ["rewind", "it is taken back"],
  ],
};

const readingPicks = ({ readings }) =>
  readings.map(({ id, cited, question, choices, default: usual }) => ({
    id,
    label: `${question} (${cited})`,
    options: [["", choices[usual]], ...Object.entries(choices).filter(([choice]) => choice !== usual)],
  }));

export class Builder {
  #game;
  #draft;
  #page;
  #stacks;
  #played;
  #timer;
  /** The latest request, so that an earlier answer which comes late is ignored. */
  #latest;

  /** The map comes from an empty position, since the one that was kept may have a fault. */
  static async open(game, draft, keep) {
    const position = notationOf(game.position_form.settings, {});
    const { replay } = await request("/records", { body: { game: game.id, position } });
    return new Builder(game, draft, keep, new Page(replay, new Timeline(replay)));
  }

  constructor(game, draft, keep, page) {
    Object.assign(draft, { settings: {}, stacks: [], steps: [], readings: {}, verdict: {}, ...draft });
    [this.#game, this.#draft, this.#page] = [game, draft, page];
    const form = game.position_form;
    const changed = () => {
      keep();
      clearTimeout(this.#timer);
      byId("parts").ariaBusy = true;
      this.#latest = null;
      this.#timer = setTimeout(() => this.#refresh(), TYPING_MILLISECONDS);
    };
    const picks = (some, chosen) =>
      element(
        "div",
        { className: "picks" },
        some.map((pick) => pickView(pick, chosen, changed)),
      );

    for (const part of document.querySelectorAll(".built")) part.hidden = false;
    createMap(page);
    page.go(SET_UP);
    const rarer = folded("More settings", picks(form.rarer_settings, draft.settings));
    rarer.open = notationOf(form.rarer_settings, draft.settings).length > 0;
    const readings = folded("Readings of unclear rules", picks(readingPicks(game), draft.readings));
    readings.className = "readings";
    fill(byId("moment"), picks(form.settings, draft.settings), rarer, readings);
    this.#stacks = new Stacks(page, form, draft.stacks, changed);
    this.#played = new Played(page.board, form, draft, changed);
    const verdict = picks([VERDICT], draft.verdict);
    verdict.append(textView("The umpire’s reason", draft.verdict, "reason", changed, { maxLength: 900 }));
    fill(byId("argument"), argumentView(game.seats, draft, changed), verdict);
    byId("save-record").onclick = () => save(new File([byId("record").textContent], "dispute.txt"));
    this.#refresh();
  }

  /** The request for the ruling sheet. Throws if the draft cannot be ruled on. */
  async asked() {
    const { record, claims, at, error } = await this.#written();
    if (error && !error.illegal_order) throw new Error(error.message);
    if (!this.#draft.steps.length) throw new Error("Give the order that is in dispute first, under “What was played”.");
    return { record, claims, question: argued(this.#draft).question, ...(at && { at }) };
  }

  #written() {
    const { settings, readings, verdict } = this.#draft;
    const { id, position_form: form } = this.#game;
    const [remedy] = notationOf([VERDICT], verdict);
    const read = readingPicks(this.#game).map(({ id, label }) => [id, readings[label]]);
    const body = {
      game: id,
      position: [...notationOf([...form.settings, ...form.rarer_settings], settings), ...this.#stacks.lines()],
      readings: Object.fromEntries(read.filter(([, choice]) => choice)),
      play: this.#played.lines(),
      ...argued(this.#draft),
      ...(remedy && { verdict: { remedy, reason: verdict.reason ?? "" } }),
    };
    return request("/records", { body });
  }

  async #refresh() {
    const asked = (this.#latest = this.#written());
    const answer = await asked.catch((error) => ({ error }));
    if (asked !== this.#latest) return;
    const { record, replay, error } = answer;
    fill(byId("fault"), error && !error.illegal_order && error.message);
    if (record) fill(byId("record"), record).scrollTop = byId("record").scrollHeight;
    if (replay) {
      this.#page.timeline.replace(replay);
      this.#page.go(SET_UP);
      this.#stacks.showFaces();
    }
    this.#played.show(answer);
    byId("parts").ariaBusy = null;
  }
}
