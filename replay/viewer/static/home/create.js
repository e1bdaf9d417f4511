// The form that starts a game, built from the catalogue, and the links that come of it.

import { byId, element, fill } from "../dom.js";
import { textOf } from "../files.js";
import { copyable, field, folded, form, select, submitButton } from "../play/widgets.js";
import { add } from "./adding.js";

const DICE = [
  ["server", "Thrown by the server"],
  ["declared", "Our own: we declare each throw"],
];

const OTHERS = { umpire: "Umpire", spectator: "Spectators" };
const SILENCE = { name: "silence", type: "number", min: 0, max: 3650, value: 90, required: true };

const titles = (things) => things.map(({ id, title }) => [id, title]);

function readingView({ id, rule, question, choices, default: usual }) {
  const option = ([value, meaning]) => {
    const radio = element("input", { type: "radio", name: `reading ${id}`, value, checked: value === usual });
    return element("label", {}, radio, element("span", {}, meaning, value === usual && " (usual)"));
  };
  const legend = element("legend", {}, question, " ", element("cite", {}, rule));
  return element("fieldset", {}, legend, Object.entries(choices).map(option));
}

function gameFields(game) {
  const players = [["", "A person"], ...game.bots.map((bot) => [bot, `The ${bot} bot`])];
  const files = element("input", { type: "file", name: "data", multiple: true });
  return [
    field("Scenario", select({ name: "scenario" }, titles(game.scenarios))),
    game.sides.map(({ seat, name }) => field(name, select({ name: `bot ${seat}` }, players))),
    game.readings.length > 0 && folded("Options, and readings of unclear rules", game.readings.map(readingView)),
    folded("Values from your own copy", field("Data files", files, `Any of ${game.data_files.join(", ")}.`)),
  ];
}

async function wanted(game, values) {
  const chosen = (kind, ids) =>
    Object.fromEntries(ids.map((id) => [id, values.get(`${kind} ${id}`)]).filter(([, value]) => value));
  const files = values.getAll("data").filter((file) => file.name);
  const [seats, readings] = [game.sides.map(({ seat }) => seat), game.readings.map(({ id }) => id)];
  return {
    ...Object.fromEntries(["game", "scenario", "title", "dice"].map((name) => [name, values.get(name)])),
    public: values.has("public"),
    umpire: values.has("umpire"),
    silence_days: Number(values.get("silence")),
    bots: chosen("bot", seats),
    readings: chosen("reading", readings),
    data: Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await textOf(file)]))),
  };
}

function showLinks(game, { links }) {
  const linkView = ([holder, href]) => {
    const name = game.sides.find(({ seat }) => seat === holder)?.name ?? OTHERS[holder];
    const view = copyable(name, href);
    view.append(element("a", { href, target: "_blank", className: "action", ariaLabel: `Open: ${name}` }, "Open"));
    return view;
  };
  const heading = element("h3", { tabIndex: -1 }, "Your game’s links");
  const advice = "Open your own seat, and send the others their links. They are shown only this once.";
  const views = [heading, element("p", {}, advice), Object.entries(links).map(linkView)];
  fill(byId("create"), element("div", { id: "links" }, views));
  heading.focus();
}

export function offerCreation(games) {
  const particular = element("div", { className: "particular" }, gameFields(games[0]));
  const chooser = select({ name: "game", onchange: () => fill(particular, gameFields(game())) }, titles(games));
  const game = () => games[chooser.selectedIndex];
  const showForm = () => fill(byId("create"), view);
  const created = (made) => showLinks(game(), made);
  const submit = async (values) => {
    const made = await add("/games", () => wanted(game(), values), byId("create-message"), created);
    if (made) created(made);
    else if (!view.isConnected) showForm();
  };
  const view = form(
    {},
    submit,
    field("Title", element("input", { name: "title", maxLength: 200, placeholder: "Optional" })),
    field("Game", chooser),
    particular,
    field("Dice", select({ name: "dice" }, DICE)),
    field("Days of silence", element("input", SILENCE), "After these, it can be closed as abandoned. 0 is never."),
    element("label", {}, element("input", { type: "checkbox", name: "umpire" }), " Have an umpire, to settle disputes"),
    element("label", {}, element("input", { type: "checkbox", name: "public" }), " List it, and let anyone watch"),
    submitButton("Start the game"),
  );
  showForm();
}
