// The dialog that forks or resumes this game. It asks for the new game's terms, and then shows each seat's link.

import { element, fill } from "../core/dom.js";
import { keepLinks, linkView } from "../home/links.js";
import { button, field, folded, form, select, submitButton } from "../play/widgets.js";
import { gameRequest, gameRequestOnce, holdSeat, request } from "../core/api.js";
import { browserStorage } from "../core/storage.js";

const DICE = [
  ["server", "Thrown by the server"],
  ["declared", "Our own: we declare each throw"],
];
const ONLOOKERS = { spectator: "Spectators", umpire: "Umpire" };

/** Open the dialog. For a fork, `offer.fork` is `{ at, readings }`. */
export async function offerNewGame(page, offer) {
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
    const headers = key ? { "X-Staffride-Key": key } : {};
    const hold = ({ id, seats, links, parent }) => {
      // The new game does not name an unlisted parent, so only this browser can link back to it.
      browserStorage.set(`parent:${id}`, parent.id);
      if (offer.fork) for (const token of Object.values(seats)) holdSeat(id, token);
      else keepLinks(id, page.replay.title, namedLinks(game, links));
    };
    const made = await gameRequestOnce(offer.path, { body: wanted(values, game, offer.fork), headers, tell }, hold);
    fill(body, linksView(game, made, offer.fork)).querySelector("a").focus();
  }

  await attempt(async () => {
    const [catalogue, state] = await Promise.all([request("/catalogue"), gameRequest("")]);
    const listed = catalogue.games.find(({ id }) => id === state.game);
    // An open table's sides are those of its own set-up.
    const game = { bots: [], readings: [], ...listed, sides: page.board.sides };
    const submit = (values) => attempt(() => begin(values, game));
    fill(body, form({}, submit, termsView(game, offer, catalogue.needs_key)));
  });
}

function termsView(game, { about, action, fork }, needsKey) {
  const players = [["", fork ? "You" : "A person"], ...game.bots.map((bot) => [bot, `The ${bot} bot`])];
  return [
    element("p", {}, about),
    game.bots.length > 0 && game.sides.map(({ seat, name }) => field(name, select({ name: `bot ${seat}` }, players))),
    field("Dice", select({ name: "dice" }, DICE)),
    fork && readingsView(game.readings, fork.readings),
    needsKey && field("The operator’s key", element("input", { name: "key", type: "password", required: true })),
    submitButton(action),
  ];
}

function readingsView(readings, asked) {
  const view = ({ id, cited, question, choices }) => {
    const chooser = select({ name: `reading ${id}` }, [["", "As in this game"], ...Object.entries(choices)]);
    return field(`${question} (${cited})`, Object.assign(chooser, { value: asked[id] ?? "" }));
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

function namedLinks(game, links) {
  const names = { ...Object.fromEntries(game.sides.map(({ seat, name }) => [seat, name])), ...ONLOOKERS };
  return Object.entries(names).flatMap(([holder, name]) => (holder in links ? [[name, links[holder]]] : []));
}

function linksView(game, { links, parent }, fork) {
  const advice = fork
    ? "Open each seat in a tab of its own. This browser keeps them, and lists them on the home page."
    : "Open your own seat, and send the others their links. This browser keeps them on the home page.";
  const views = namedLinks(game, links).map(linkView);
  return [element("p", {}, `It goes on from position ${parent.position}. ${advice}`), views];
}
