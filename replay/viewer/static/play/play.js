// Playing a seat: joining, and then turning clicks into orders.

import { Aids } from "../aids/aids.js";
import { UMPIRE } from "../disputes/send.js";
import { byId, onPhone } from "../core/dom.js";
import { citationView } from "../core/links.js";
import { explained } from "../event/codes.js";
import { createEnding } from "../event/ending.js";
import { mapFiller } from "../forms/filling.js";
import { Prompts } from "../forms/prompts.js";
import { piecesTool } from "../table/dock/shelves.js";
import { Handling } from "../table/handling.js";
import { TableSeat } from "../table/seat.js";
import { TableSender } from "../table/sender.js";
import { consequencesOf } from "./asking/consequences.js";
import { ask, OrdersFeed } from "./feed.js";
import { join, joinForm, privateLink } from "./join.js";
import { Menu } from "./menu.js";
import { Offer } from "./offer.js";
import { Panel } from "./panel.js";
import { sendFromPage } from "./send.js";
import { orderBox } from "./typing.js";
import { button, folded } from "./widgets.js";

const COLOURS = { open: "#f2c230", risky: "#e07b00", defended: "#d7261e" };

const sideName = ({ sides }, seat) => sides.find((side) => side.seat === seat)?.name ?? `the ${seat}`;

const isAtTable = ({ replay, seat }) => !replay.has.rules && seat !== UMPIRE;

/** Make room for the panel before the map is first drawn, which would otherwise jump and be drawn again. */
export function createSeatColumn(page) {
  byId("table").classList.toggle("seated", Boolean(page.seat) && !isAtTable(page));
}

export async function createPlay(page) {
  createEnding(page);
  if (!page.seat) return;
  const [{ invited }, terms] = await Promise.all([ask("/seat"), ask("/terms")]);
  const seat = isAtTable(page) ? new TableSeat(page, terms) : new Seat(page, page.seat, terms);
  if (!invited) return seat.start();
  byId("table").classList.add("seated");
  const { panel } = seat;
  const submit = (name) =>
    panel.attempt(async () => {
      await join(name, (text) => panel.tell(text));
      page.go(page.timeline.last);
      seat.start();
    });
  panel.show("joining", `Take your seat: ${sideName(page.board, page.seat)}`, null, joinForm(terms, submit));
}

/** A function that says whether the latest press is the second of a double click, or a key held down. */
function watchRepeats() {
  let repeated = false;
  addEventListener("pointerdown", () => (repeated = false), true);
  addEventListener("mousedown", (event) => (repeated = event.detail > 1), true);
  addEventListener("keydown", (event) => (repeated = event.repeat), true);
  return () => repeated;
}

class Seat {
  #page;
  #seat;
  #terms;
  panel;
  /** The forms of the awaited decision, and of the orders that any seat may give meanwhile. */
  #prompts;
  #asides;
  #asidesBox;
  #aids;
  #fillIn;
  #repeated = watchRepeats();
  #tray;
  #feed;
  /** The feed's answer, once the page has the frames up to it. */
  #offer;
  /** The piece or area that is selected, with its choices. */
  #selected;
  #act = {
    select: (what) => this.#select(what),
    choose: (choice) => this.#consider({ area: choice.target }, [choice], true),
    weigh: (order) => this.panel.weigh(order),
    foresee: (choice) => (choice.foreseen ??= consequencesOf(choice.order)),
    commit: (order) => this.#commit(order),
    give: (order, form, position) => this.#give(order, form, position),
  };
  #tell = (text) => this.panel.tell(text);
  #undo = Object.assign(
    button("Undo", () => this.#commit("undo")),
    { id: "undo", hidden: true, title: "Take back your last order" },
  );

  constructor(page, seat, terms) {
    [this.#page, this.#seat, this.#terms] = [page, seat, terms];
    [this.#prompts, this.#asides] = [0, 1].map(() => new Prompts(page, this.#act.give, () => this.#showForms()));
    this.#asidesBox = Object.assign(folded("At any time", this.#asides.view), { id: "asides", hidden: true, open: true });
    const sender = { page, give: this.#act.give, attempt: (work, form) => this.#attemptAt(form, work) };
    this.panel = new Panel(page, this.#undo, this.#asidesBox, orderBox(terms.verbs, sender));
    this.#aids = new Aids(page, this.panel, () => this.#prompts.mayLeave());
    this.#fillIn = mapFiller(byId("play"), page);
  }

  start() {
    const page = this.#page;
    this.panel.add(privateLink());
    page.on("position", () => this.#show());
    this.#feed = new OrdersFeed(page, this.panel, (answer) => this.#take(answer));
    page.on("pick", (picked, event) => this.#pick(picked) && event.stopImmediatePropagation(), { first: true });
    addEventListener("keydown", (event) => event.key === "Escape" && this.#selected && this.#select({}));
    if (page.map && this.#seat !== UMPIRE) this.#handlePieces();
    this.#show();
    this.#feed.catchUp();
  }

  /** The pieces on an owner's map are dragged, as at the open table. */
  #handlePieces() {
    const page = this.#page;
    const may = () => this.#answer?.asides.length > 0;
    const handling = new Handling(page, { give: new TableSender(page, this.panel).give, may, verbs: this.#terms.verbs });
    this.#tray = piecesTool(page, handling);
    this.#asidesBox.before(this.#tray.view);
  }

  #name(seat) {
    return sideName(this.#page.board, seat);
  }

  get #answer() {
    return this.#feed.answer;
  }

  #take(answer) {
    const { timeline, board } = this.#page;
    const before = this.#offer;
    this.#offer = new Offer(answer, timeline.scene(answer.position), board);
    this.#prompts.offer(this.#aids.offer(this.#offer), this.#offer.question);
    this.#asides.offer(this.#offer.asides ?? []);
    this.#tray?.show(answer);
    this.panel.sign(this.#offer);
    if (!this.#offer.asksAs(before)) return this.#select({});
    Promise.all([this.#reweigh(), this.panel.warning.reweigh()]).catch((error) => {
      this.#select({});
      this.panel.report(error);
    });
    this.#show();
  }

  /** Fetch the selection's odds again: an event that leaves the question as it was may still change a modifier. */
  async #reweigh() {
    const [offer, { choices = [], instead = [] }] = [this.#offer, this.#selected ?? {}];
    for (const choice of [...choices, ...instead]) delete choice.foreseen;
    const weighed = choices.filter((choice) => choice.consequences);
    const renew = async (choice) => {
      const { order } = choice.consequences;
      const consequences = await consequencesOf(order);
      if (offer === this.#offer && order === choice.consequences.order) choice.consequences = consequences;
    };
    await Promise.all(weighed.map(renew));
    if (weighed.length) this.#show();
  }

  /** A selection takes the place of the forms, so it is given up. */
  #showForms() {
    this.#selected = undefined;
    this.#show();
  }

  /** Whether the offer is that of the position shown, and that is the latest. */
  get #current() {
    const { position, timeline } = this.#page;
    return position === timeline.last && position === this.#offer?.position;
  }

  get #acting() {
    return this.#current && this.#offer.open;
  }

  #show() {
    const [page, offer, selected] = [this.#page, this.#offer, this.#selected];
    page.overlay("play", this.#acting ? this.#marks() : undefined);
    this.#undo.hidden = !(this.#current && this.#answer.undo);
    this.#asidesBox.hidden = !this.#answer?.asides?.length || page.position < page.timeline.last;
    if (this.#acting) {
      const question = [explained(page, offer.question), " ", citationView(page, offer.rule)];
      const menu = new Menu(page, offer, this.#act);
      const controls = selected ? menu.selection(selected) : [this.#aids.view, menu.whole(this.#prompts.view), this.#aids.tools];
      this.panel.show("acting", `Your turn: ${this.#name(this.#seat)}`, question, controls);
    } else if (page.position < page.timeline.last) {
      const back = button("Go to the latest position", () => page.go(page.timeline.last), "primary");
      this.panel.show("past", offer?.open ? "It is your turn" : "You are looking back", null, back);
    } else if (offer?.position === page.position) {
      const role = this.#seat === UMPIRE ? "You are the umpire." : `You play ${this.#name(this.#seat)}.`;
      this.panel.show("waiting", this.#awaited(), role);
    } else {
      this.panel.show("waiting", "Catching up…");
    }
  }

  #awaited() {
    const { waiting, pause } = this.#answer;
    if (!waiting) return "The game is over";
    return pause ? `Paused by dispute ${pause}` : `Waiting for ${this.#name(waiting)}`;
  }

  #marks() {
    const [offer, selected] = [this.#offer, this.#selected];
    const targets = offer.targets(selected?.choices ?? offer.choices);
    const lit = selected ? targets : targets.filter((area) => offer.defended(area));
    const aimed = selected?.area ? selected.choices.filter((choice) => choice.origin) : [];
    const risky = offer.targets(selected?.choices.filter((choice) => choice.risky) ?? []);
    const colour = (area) => COLOURS[offer.defended(area) ? "defended" : risky.includes(area) ? "risky" : "open"];
    const arrow = (areas) => ({ areas, colour: colour(areas[1]), dashed: true, arrow: true });
    return {
      areas: lit.map((id) => ({ id, colour: colour(id), label: colour(id) === COLOURS.risky && "risk" })),
      paths: aimed.map(({ origin, target }) => arrow([origin, target])),
      pieces: selected?.piece ? [selected.piece] : [],
    };
  }

  /** Use a click on the map for an order, and say whether it was used. Any other is left to the rest of the page. */
  #pick({ piece, area }) {
    if (this.#page.map && typeof area !== "string") return this.#current && this.#fillFromSurface(piece, area);
    if (this.#current && this.#fillIn({ piece, area })) return true;
    if (!this.#acting) return false;
    if (this.#repeated()) return true;
    const [offer, held] = [this.#offer, this.#selected?.piece];
    const moves = held ? offer.matching({ piece: held, area }) : [];
    if (piece && piece === held && !offer.onlyPiece) this.#select({});
    else if (piece !== held && offer.pieces.includes(piece)) this.#select({ piece, instead: moves });
    else if (area && moves.length) this.#consider({ piece: held, area }, moves, !offer.piled(area));
    else if (area && offer.matching({ area }).length && !offer.onlyPiece && !offer.piled(area)) this.#select({ area });
    else {
      if (this.#selected) this.#select({});
      return false;
    }
    return true;
  }

  /** On a surface a click is for the pieces' menu, unless it names a piece or its place for a form. */
  #fillFromSurface(piece, point) {
    const { handling, counters } = this.#page.map;
    const area = point && counters.stackAt(point)[0]?.spot.at;
    return Boolean(area) && !handling.holding && this.#fillIn({ piece, area });
  }

  #select({ piece = this.#offer.onlyPiece, area, instead }) {
    this.panel.warning.dismiss();
    if (area) return this.#consider({ area }, this.#offer.matching({ area }), false);
    this.#selected = piece && { piece, instead, choices: this.#offer.matching({ piece }) };
    this.#show();
  }

  /** Show these choices, with the odds of those that have any. One that is `decided` on and has none is given. */
  async #consider(what, candidates, decided) {
    if (this.#repeated()) return;
    const [offer, only] = [this.#offer, decided && candidates.length === 1];
    const weigh = async (choice) =>
      only || choice.risky || offer.defended(choice.target) ? { ...choice, consequences: await consequencesOf(choice.order, this.#tell) } : choice;
    let choices;
    const weighed = await this.panel.attempt(async () => (choices = await Promise.all(candidates.map(weigh))));
    if (!weighed || !this.#offer?.asksAs(offer)) return;
    if (offer !== this.#offer) return this.#consider(what, candidates, decided);
    const [{ order, label, target, consequences }] = choices;
    if (only && !(target && consequences.odds)) return (await this.#mayGive(order, undefined, label, consequences)) && this.#send(order);
    this.#selected = { ...what, choices };
    this.#show();
    byId("choices").querySelector(".odds")?.scrollIntoView({ block: onPhone() ? "start" : "nearest" });
  }

  async #give(order, form, position) {
    if (!this.#current || this.#repeated()) return false;
    return (await this.#mayGive(order, form, form?.ariaLabel)) && this.#send(order, form, position);
  }

  /** Give an order that needs no warning. */
  async #commit(order) {
    return this.#current && !this.#repeated() && (await this.#prompts.mayLeave()) && this.#send(order);
  }

  /** Whether the player goes ahead, after any question about a filled-in form that would be dropped, and any warning. */
  async #mayGive(order, form, label, consequences) {
    const aside = this.#asides.view.contains(form ?? null);
    const [before, mayLeave] = [this.#offer, aside || (await this.#prompts.mayLeave(form))];
    return mayLeave && this.panel.confirm(order, label, before === this.#offer ? consequences : undefined);
  }

  /** Send an order, which is refused if the game has gone beyond `position`. */
  #send(order, form, position = this.#offer.position) {
    return this.#attemptAt(form, async () => {
      await sendFromPage(this.#page, order, position, this.#tell);
      if (position === this.#offer?.position) {
        this.#offer = this.#selected = undefined;
        this.#show();
      }
      this.#page.emit("refresh");
    });
  }

  /** As the panel's `attempt`, with any message under `form`. */
  #attemptAt(form, work) {
    return this.panel.attempt(() => {
      this.panel.place(form);
      return work();
    });
  }
}
