// The form that starts a game, built from the catalogue, and the links that come of it.

import { byId, element, fill } from "../core/dom.js";
import { encodedFiles } from "../core/files.js";
import { button, field, folded, form, select, submitButton } from "../play/widgets.js";
import { request } from "../core/api.js";
import { tabStorage } from "../core/storage.js";
import { add, problemView } from "./adding.js";
import { dropLinks, keepLinks, showLinks } from "./links.js";
import { optionViews, seatsWith, takenOptions } from "./options.js";
import { showSetup } from "./setup.js";

export const DICE = [
  ["server", "Thrown by the server"],
  ["declared", "Our own: we declare each throw"],
];

export const OTHERS = { umpire: "Umpire", spectator: "Spectators" };
export const SILENCE = { name: "silence", type: "number", min: 0, max: 3650, value: 90, required: true };
export const SILENCE_HELP = "After these, the player who waits can take the win or abandon the game. 0 is never.";

const titles = (things) => things.map(({ id, title }) => [id, title]);

function readingView({ id, cited, question, choices, default: usual }) {
  const option = ([value, meaning]) => {
    const radio = element("input", { type: "radio", name: `reading ${id}`, value, checked: value === usual });
    return element("label", {}, radio, element("span", {}, meaning, value === usual && " (usual)"));
  };
  const legend = element("legend", {}, question, " ", element("cite", {}, cited));
  return element("fieldset", {}, legend, Object.entries(choices).map(option));
}

const tick = (name, label) => element("label", {}, element("input", { type: "checkbox", name }), " ", label);
export const sideName = (game, holder) =>
  game.sides.find(({ seat }) => seat === holder)?.name ?? OTHERS[holder] ?? holder;

function gameFields(game) {
  const files = element("input", { type: "file", name: "data", multiple: true });
  const scenario = field("Scenario", select({ name: "scenario" }, titles(game.scenarios)));
  return [
    Object.assign(scenario, { hidden: game.scenarios.length === 1 }),
    optionViews(game.options),
    game.readings.length > 0 && folded("Readings of unclear rules", game.readings.map(readingView)),
    game.data_files.length > 0 &&
      folded("Values from your own copy", field("Data files", files, `Any of ${game.data_files.join(", ")}.`)),
  ];
}

/** What matters only when there is somebody to play against. */
function companyFields(game, seats) {
  if (seats.length === 1) return element("small", {}, `A solitaire game: you play ${sideName(game, seats[0])}.`);
  const players = [["", "A person"], ...game.bots.map((bot) => [bot, `The ${bot} bot`])];
  const seatField = (seat) => field(sideName(game, seat), select({ name: `bot ${seat}` }, players));
  return [
    seats.map((seat) => Object.assign(seatField(seat), { className: "field seat" })),
    game.bots_invent && element("small", {}, "A bot cannot see your table, so it invents plausible facts."),
    field("Days of silence", element("input", SILENCE), SILENCE_HELP),
    tick("umpire", "Have an umpire, to settle disputes"),
  ];
}

const chosen = (values, kind, ids) =>
  Object.fromEntries(ids.map((id) => [id, values.get(`${kind} ${id}`)]).filter(([, value]) => value));

async function wantedSetup(game, values) {
  const files = values.getAll("data").filter((file) => file.name);
  const readings = game.readings.map(({ id }) => id);
  return {
    game: game.id,
    scenario: values.get("scenario"),
    options: takenOptions(game.options, values),
    readings: chosen(values, "reading", readings),
    data_base64: await encodedFiles(files),
  };
}

async function wanted(game, values) {
  const setup = await wantedSetup(game, values);
  return {
    ...setup,
    title: values.get("title"),
    dice: values.get("dice"),
    public: values.has("public"),
    umpire: values.has("umpire"),
    silence_days: Number(values.get("silence")),
    bots: chosen(values, "bot", seatsWith(game, setup.options)),
  };
}

export function offerCreation(games) {
  const [particular, company] = ["particular", "company"].map((className) => element("div", { className }));
  const conflict = element("div", { id: "conflict", className: "message", role: "alert" });
  const chooser = select({ name: "game", onchange: showGame }, titles(games));
  const game = () => games[chooser.selectedIndex];
  const askSetup = async () => request("/setups", { body: await wantedSetup(game(), new FormData(view)) });
  const ownMap = button("Start it on your own map…", goToOwnMap);
  let [seated, changes] = ["", 0];

  function showGame() {
    changes += 1;
    ownMap.hidden = !game().own_map;
    fill(particular, gameFields(game()));
    fill(byId("create-message"));
    showSeats();
  }

  function showSeats() {
    const seats = seatsWith(game(), takenOptions(game().options, new FormData(view)));
    const now = [game().id, ...seats].join();
    if (now !== seated) fill(company, companyFields(game(), seats));
    seated = now;
  }

  /** The server says whether the options go together, and its reason stands under the one that was just changed. */
  async function checkOptions({ target }) {
    const option = target.closest(".option");
    if (!option) return;
    const change = (changes += 1);
    showSeats();
    const reason = await askSetup().then(() => null, problemView);
    if (change !== changes) return;
    fill(byId("create-message"));
    option.append(fill(conflict, reason));
  }

  async function seeSetup() {
    try {
      showSetup(await askSetup());
      fill(byId("create-message"));
    } catch (error) {
      showProblem(error);
    }
  }

  /** Check the choices, and take them to the set-up page, which adds the map and starts the game. */
  async function goToOwnMap() {
    if (!view.reportValidity()) return;
    try {
      await askSetup();
      tabStorage.set(`choices:${game().id}`, await wanted(game(), new FormData(view)));
      location.assign(`/new?game=${game().id}`);
    } catch (error) {
      showProblem(error);
    }
  }

  const showProblem = (error) => fill(byId("create-message"), problemView(error)).scrollIntoView({ block: "nearest" });
  const showForm = () => fill(byId("create"), view);

  async function submit(values) {
    let held;
    const hold = ({ id, links }) => {
      held = id;
      const named = Object.entries(links).map(([holder, link]) => [sideName(game(), holder), link]);
      keepLinks(id, values.get("title").trim() || game().title, named);
      fill(byId("create"), button("Start another game", showForm));
      showLinks().querySelector("summary").focus();
    };
    const made = await add("/games", () => wanted(game(), values), byId("create-message"), hold);
    if (made || !held) return;
    // A queued game's links were kept at once, so they go now that it is refused.
    dropLinks(held);
    showLinks();
    showForm();
  }

  const view = form(
    { onchange: checkOptions },
    submit,
    field("Title", element("input", { name: "title", maxLength: 200, placeholder: "Optional" })),
    field("Game", chooser),
    particular,
    field("Dice", select({ name: "dice" }, DICE)),
    company,
    tick("public", "List it, and let anyone watch"),
    element("div", { className: "finish" }, button("See the set-up", seeSetup), submitButton("Start the game")),
    ownMap,
  );
  showGame();
  showForm();
}
