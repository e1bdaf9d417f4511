// Playing a seat at an open table, where either seat may act at any time.

import { byId, element, fill } from "../core/dom.js";
import { OrdersFeed } from "../play/feed.js";
import { privateLink } from "../play/join.js";
import { Panel } from "../play/panel.js";
import { Prompts, throwPrompt } from "../forms/prompts.js";
import { orderBox } from "../play/typing.js";
import { button, select, field, form, submitButton } from "../play/widgets.js";
import { confirmCards } from "./cards.js";
import { Dock } from "./dock/dock.js";
import { diceTool, resultTool, talkTool, tracksTool, turnTool } from "./dock/forms.js";
import { cardsTool, piecesTool } from "./dock/shelves.js";
import { Handling } from "./handling.js";
import { TableSender } from "./sender.js";

export class TableSeat {
  #page;
  #terms;
  #feed;
  #give;
  #handling;
  #dock;
  #throws;
  /** The latest answer of `GET /orders` for which the page has the frames. */
  #answer;
  /** What waits for this player: a throw to declare, a result to agree to, or a return to the latest position. */
  #asked = element("div", { id: "asked" });
  #undo = Object.assign(
    button("Undo", () => this.#takeBack()),
    { id: "undo", title: "Take back your last order (Ctrl+Z)" },
  );
  #handOver = Object.assign(
    button("Your turn", () => this.#give("your turn"), "primary"),
    { title: "Hand over to the other side, and send them a notice" },
  );
  #buttons = element("div", { id: "turn-buttons", className: "row" }, this.#undo, this.#handOver);

  constructor(page, terms) {
    [this.#page, this.#terms] = [page, terms];
    this.panel = new Panel(page);
  }

  start() {
    const [page, { panel }] = [this.#page, this];
    this.#give = new TableSender(page, panel).give;
    this.#handling = new Handling(page, {
      give: (order, seen, subject) => this.#handle(order, seen, subject),
      verbs: this.#terms.verbs,
      may: () => this.#open,
      isCard: (id) => this.#answer.table.piles.some(({ out }) => out.includes(id)),
    });
    this.#throws = new Prompts(page, (order) => this.#give(order));
    byId("table").classList.remove("seated");
    byId("table").classList.add("playing");
    byId("centre").append(byId("play"));
    scrollTo(0, 0);
    byId("seat").append(element("div", { id: "own", className: "sheet" }, privateLink()));
    this.#feed = new OrdersFeed(page, panel, (answer) => this.#take(answer));
    page.on("position", () => this.#show());
    addEventListener("keydown", (event) => {
      if (event.key === "z" && (event.ctrlKey || event.metaKey) && !event.target.closest("input, textarea"))
        this.#takeBack();
    });
    this.#show();
    this.#feed.catchUp();
  }

  /** Whether the table takes orders. */
  get #open() {
    return Boolean(this.#answer) && !this.#answer.pause && !this.#page.timeline.ended;
  }

  #take(answer) {
    this.#answer = answer;
    if (!this.#dock) this.#furnish(answer.table);
    this.#dock.show(answer);
    this.#throws.offer(answer.throw ? [throwPrompt(answer.throw)] : []);
    this.panel.sign(answer);
    this.#handling.refresh();
    this.#show();
  }

  #furnish({ piles, remarks }) {
    const [page, handling, give] = [this.#page, this.#handling, this.#give];
    const typed = {
      page,
      give: (order, _, position) => this.#giveConfirmed(order, undefined, position),
      attempt: (work) => this.panel.attempt(work),
    };
    const typing = Object.assign(orderBox(this.#terms.verbs, typed), { open: true });
    this.#dock = new Dock({
      Pieces: piecesTool(page, handling),
      ...(piles.length > 0 && { Cards: cardsTool(page, handling) }),
      Dice: diceTool(page, { give }),
      Talk: talkTool(page, { give }),
      Turn: turnTool(page, { give }),
      Tracks: tracksTool(page, { give }),
      Result: resultTool(page, { give: (order) => this.#giveConfirmed(order, "Declare the result") }),
      Type: { view: element("div", { className: "tool" }, typing) },
    });
    this.panel.add(this.#buttons, this.#asked, this.#dock.view);
    byId("own").prepend(...remarks.map((remark) => element("p", {}, remark)));
  }

  /** Give an order that might end the game, which the player must then confirm. */
  async #giveConfirmed(order, label, position) {
    return (await this.panel.confirm(order, label)) && this.#give(order, position);
  }

  /** Give an order about pieces or cards. A player alone can undo any, and has nobody to hide a card from. */
  async #handle(order, seen, subject) {
    const alone = this.#page.replay.seats.length < 2;
    return (alone || (await confirmCards(subject, this.panel.warning))) && this.#give(order, seen);
  }

  #takeBack() {
    if (this.#undo.disabled) return;
    this.#undo.disabled = true;
    this.#give("undo");
  }

  #show() {
    const [page, answer] = [this.#page, this.#answer];
    if (!answer) return this.panel.show("waiting", "Catching up…");
    const past = page.position < page.timeline.last;
    const mine = answer.table.to_move === page.seat;
    this.#dock.view.inert = this.#buttons.hidden = past || !this.#open;
    this.#undo.disabled = !answer.undo;
    this.#handOver.hidden = page.replay.seats.length < 2;
    this.panel.show(
      past ? "past" : mine && this.#open ? "acting" : "waiting",
      past ? "You are looking back" : this.#standing(),
    );
    this.#ask(past);
  }

  #standing() {
    const [{ seat, timeline }, { pause, table }] = [this.#page, this.#answer];
    if (timeline.ended) return "The game is over";
    if (pause) return `Paused by dispute ${pause}`;
    return table.to_move === seat ? `${seat} (you) to move` : `You are ${seat}. ${table.to_move} to move`;
  }

  /** Drawn again only when it changes, so that a throw that is being typed is kept. */
  #ask(past) {
    const [page, { question, table }] = [this.#page, this.#answer];
    const choices = this.#answer.choices.filter(({ verb }) => verb === "draw");
    const offers = this.#open ? table.offers : {};
    const now = JSON.stringify([past, this.#answer.throw, question, choices, offers]);
    if (now === this.#asked.dataset.shown) return;
    this.#asked.dataset.shown = now;
    if (past)
      return fill(
        this.#asked,
        button("Go to the latest position", () => page.go(page.timeline.last), "primary"),
      );
    const declaring = this.#answer.throw ? this.#throws.view : choices.length > 0 && this.#drawView(choices);
    fill(
      this.#asked,
      declaring && element("div", {}, element("p", {}, question), declaring),
      Object.entries(offers).map((offer) => this.#offerView(...offer)),
    );
    if (declaring && matchMedia("(pointer: fine)").matches) declaring.querySelector("[name]").focus();
  }

  #drawView(choices) {
    const drawn = select({ name: "drawn", required: true }, [
      ["", "Choose…"],
      ...choices.map(({ order, label }) => [order, label]),
    ]);
    return form(
      { className: "with-button" },
      () => this.#give(drawn.value),
      field("What was drawn", drawn),
      submitButton("Declare it"),
    );
  }

  #offerView(seat, result) {
    if (seat === this.#page.seat) return element("p", {}, `You have offered the result: ${result}.`);
    return element(
      "div",
      {},
      element("p", {}, `${seat} offers the result: ${result}.`),
      button("Agree, and end the game…", () => this.#giveConfirmed(`result ${result}`, "Agree to the result")),
    );
  }
}
