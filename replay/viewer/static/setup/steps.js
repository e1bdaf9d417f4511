// Puts the steps of a set-up together, and sends what they hold as a kit.

import { byId, element, fill } from "../core/dom.js";
import { button, field } from "../play/widgets.js";
import { countersStep } from "./counters/step.js";
import { extrasStep, wantedExtras } from "./extras.js";
import { input, messageView, row, step } from "./controls.js";
import { mapsStep, wantedMap } from "./maps/step.js";
import { picturesOf, wantedCounter } from "./counters/counter.js";
import { blankTerms, startStep, termsFields, wantedTerms } from "./start.js";
import { namedSides, sideFields } from "./sides.js";
import { Draft } from "./draft.js";
import { sideName } from "../home/create.js";
import { tabStorage } from "../core/storage.js";

const KEPT = "This browser keeps the set-up as you go, and afterwards for your next game.";

const blank = () => ({
  name: "",
  sides: ["", ""],
  maps: [],
  counters: [],
  counter: null,
  counterSize: "",
  tracks: [],
  boxes: [],
  cups: [],
  decks: [],
  terms: blankTerms(),
});

async function openDraft(name) {
  const draft = await Draft.open(name, blank());
  draft.warn = (words) => fill(byId("remark"), words).scrollIntoView();
  byId("steps").oninput = () => draft.save();
  return draft;
}

function gameStep(design, sidesChanged) {
  const name = field("Name of the game", input(design, "name", { required: true, maxLength: 100 }));
  return step("Game", row(name, sideFields(design.sides, sidesChanged)), messageView());
}

function clearButton(draft) {
  return button("Clear the set-up", async () => {
    if (!confirm("Clear all that is on this page? Games that you have started are not touched.")) return;
    await draft.clear();
    location.reload();
  });
}

/** The request that starts a game: `choices`, and a kit of the maps, the counters and whatever `kit` adds. */
function body(draft, choices, kit = {}) {
  const { maps, counters, counterSize, sides } = draft.design;
  const files = [...maps.map(({ file }) => file), ...counters.flatMap(picturesOf)];
  const pieces = {
    counters: counters.map((counter) => wantedCounter(counter, sides)),
    counter_size: Number(counterSize) || undefined,
  };
  return draft.body({ ...choices, kit: { maps: maps.map(wantedMap), ...pieces, ...kit } }, files);
}

/** The message in the step that holds the field at `path`, such as `kit.maps.0.grid`. */
function messageFor(path, views) {
  const [, part, index] = path.split(".");
  const within = part === "maps" ? views.maps.querySelectorAll(".map")[index] : views[part];
  return within && [...within.querySelectorAll(".message")].at(-1);
}

export async function anyGameSteps() {
  const draft = await openDraft("any");
  const { design } = draft;
  const counters = countersStep(draft);
  const [game, maps, extras] = [gameStep(design, counters.sidesChanged), mapsStep(draft), extrasStep(draft)];
  const views = { name: game, sides: game, maps, counters: counters.view };
  for (const part of ["tracks", "boxes", "cups", "decks"]) views[part] = extras;
  const kit = () => ({
    name: design.name.trim(),
    sides: namedSides(design.sides),
    ...wantedExtras(design),
  });
  const title = () => design.terms.title.trim() || design.name.trim();
  const start = startStep(termsFields(design.terms), {
    path: "/tables",
    body: () => body(draft, { ...wantedTerms(design.terms), title: title() }, kit()),
    title,
    check: counters.checkAdded,
    messageFor: (path) => messageFor(path, views),
    besides: clearButton(draft),
  });
  const remark = `Only the name and a side are needed. ${KEPT}`;
  return { heading: "Set up any game", remark, steps: [game, maps, counters.view, extras, start] };
}

export async function ownMapSteps(game) {
  const choices = tabStorage.get(`choices:${game.id}`);
  const heading = `${game.title} on your own map`;
  if (!choices) return { heading, remark: element("a", { href: "/" }, "Choose its scenario on the home page first.") };
  const draft = await openDraft(game.id);
  const { design } = draft;
  const { areas } = game.own_map;
  design.sides = game.sides.map(({ name }) => name);
  const maps = mapsStep(draft, areas.length ? game : null);
  // A game whose areas are matched has counters of its own.
  const counters = areas.length ? null : countersStep(draft);
  const start = startStep([], {
    path: "/tables",
    body: () => body(draft, choices),
    title: () => choices.title.trim() || game.title,
    holderName: (holder) => sideName(game, holder),
    check: counters?.checkAdded,
    messageFor: (path) => messageFor(path, { maps, counters: counters?.view }),
    besides: clearButton(draft),
  });
  return { heading, remark: KEPT, steps: [maps, counters?.view, start] };
}
