// The set-up page. Its address says what is being set up:
//
//   /new                 any game, at the open table
//   /new?game=ID         the owner's map for a refereed game, whose other choices were made on the home page
//   /new?again=ID        another game from a stored game's set-up
//   /new?from=ID&at=N    a game that carries on from an import

import { byId, fill } from "./core/dom.js";
import { askForKey } from "./home/adding.js";
import { againSteps, playOnSteps } from "./setup/sequels.js";
import { anyGameSteps, ownMapSteps } from "./setup/steps.js";
import { request } from "./core/api.js";

function chosenSteps(catalogue) {
  const query = new URLSearchParams(location.search);
  if (query.has("again")) return againSteps(query.get("again"));
  if (query.has("from")) return playOnSteps(query.get("from"), Number(query.get("at")));
  const game = catalogue.games.find(({ id }) => id === query.get("game"));
  return game?.own_map ? ownMapSteps(game) : anyGameSteps();
}

async function start() {
  const catalogue = await request("/catalogue");
  const show = async () => {
    const { heading, remark, steps } = await chosenSteps(catalogue);
    fill(byId("heading"), heading);
    fill(byId("remark"), remark);
    fill(byId("steps"), steps);
  };
  // The previews need the key, so they are asked for again when it changes.
  askForKey(catalogue, show);
  await show();
}

start().catch((error) => fill(byId("remark"), error.message));
