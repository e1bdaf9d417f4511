// The dialog that begins a game from this one: its terms, and then the way into each seat.

import { element, fill } from "../dom.js";
import { settled } from "../play/patience.js";
import { button, copyable, field, folded, form, select, submitButton } from "../play/widgets.js";
import { gameRequest, holdSeat, request } from "../source.js";

const API = /^.*?\/api\/v1/;
const DICE = [
  ["server", "Thrown by the server"],
  ["declared", "Our own: we declare each throw"],
];
const ONLOOKERS = { spectator: "Spectators", umpire: "Umpire" };

/** `fork`, if it is one, is `{ at, readings }`. */
export async function offerSequel(page, offer) {
  const body = element("div", {});
  const message = element("p", { role: "status", className: "sequel-message" });
  const close = button("Close", () => dialog.close());
  const heading = element("div", { className: "sequel-heading" }, element("h3", {}, offer.title), close);
  const properties = { id: "sequel", className: "sheet", ariaLabel: offer.title, onclose: () => dialog.remove() };
  const dialog = element("dialog", properties, heading, body, message);
  const tell = (said) => fill(message, said);
  document.body.append(dialog);
  dialog.showModal();

  async function attempt(work) {
    if (message.ariaBusy === "true") return;
    message.ariaBusy = "true";
    tell("Working…");
    await work().then(
      () => tell(),
      ({ problem, message: said }) => tell(problem?.code === "bad-create-key" ? "That is not the operator’s key." : said),
    );
    message.ariaBusy = "false";
  }

  async function begin(values, game) {
    const key = values.get("key")?.trim();
    const options = { body: wanted(values, game, offer.fork), headers: key ? { "X-Staffride-Key": key } : {} };
    const first = await gameRequest(offer.path, options);
    // A queued command's tokens are not sent again, so they are kept before it is awaited.
    if (offer.fork) for (const token of Object.values(first.seats)) holdSeat(first.id, token);
    fill(body, linksView(game, first, offer.fork)).querySelector("a").focus();
    await settled(first, (at) => request(at.replace(API, "")), tell);
  }

  await attempt(async () => {
    const [catalogue, state] = await Promise.all([request("/catalogue"), gameRequest("")]);
    const game = catalogue.games.find(({ id }) => id === state.game);
    const submit = (values) => attempt(() => begin(values, game));
    fill(body, form({}, submit, termsView(game, offer, catalogue.needs_key)));
  });
}

function termsView(game, { about, action, fork }, needsKey) {
  const players = [["", fork ? "You" : "A person"], ...game.bots.map((bot) => [bot, `The ${bot} bot`])];
  return [
    element("p", {}, about),
    game.sides.map(({ seat, name }) => field(name, select({ name: `bot ${seat}` }, players))),
    field("Dice", select({ name: "dice" }, DICE)),
    fork && readingsView(game.readings, fork.readings),
    needsKey && field("The operator’s key", element("input", { name: "key", type: "password", required: true })),
    submitButton(action),
  ];
}

function readingsView(readings, asked) {
  const view = ({ id, rule, question, choices }) => {
    const chooser = select({ name: `reading ${id}` }, [["", "As in this game"], ...Object.entries(choices)]);
    return field(`${question} (${rule})`, Object.assign(chooser, { value: asked[id] ?? "" }));
  };
  const others = readings.filter(({ id }) => !asked[id]);
  return [
    readings.filter(({ id }) => asked[id]).map(view),
    others.length > 0 && folded("Read a rule another way", others.map(view)),
  ];
}

function wanted(values, game, fork) {
  const chosen = (kind, ids) =>
    Object.fromEntries(ids.map((id) => [id, values.get(`${kind} ${id}`)]).filter(([, value]) => value));
  const [seats, readings] = [game.sides.map(({ seat }) => seat), game.readings.map(({ id }) => id)];
  return {
    dice: values.get("dice"),
    bots: chosen("bot", seats),
    ...(fork && { at: fork.at, readings: chosen("reading", readings) }),
  };
}

function linksView(game, { links, parent }, fork) {
  const names = { ...Object.fromEntries(game.sides.map(({ seat, name }) => [seat, name])), ...ONLOOKERS };
  const linkView = ([holder, name]) => {
    const view = copyable(name, links[holder]);
    const open = { href: links[holder], target: "_blank", className: "action", ariaLabel: `Open: ${name}` };
    view.append(element("a", open, "Open"));
    return view;
  };
  const advice = fork
    ? "Open each seat in a tab of its own. This browser keeps them, and lists them on the home page."
    : "Open your own seat, and send the others their links. They are shown only this once.";
  const holders = Object.entries(names).filter(([holder]) => holder in links);
  return [element("p", {}, `It goes on from position ${parent.position}. ${advice}`), holders.map(linkView)];
}
