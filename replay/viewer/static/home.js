// The home page: the lists of games, and the forms that create or upload one.

import { byId, fill } from "./core/dom.js";
import { offerCreation } from "./home/create.js";
import { listGames } from "./home/games.js";
import { showLinks } from "./home/links.js";
import { offerUpload } from "./home/upload.js";
import { request } from "./core/api.js";

showLinks();
offerUpload();
request("/catalogue").then(
  (catalogue) => {
    byId("operator").hidden = !catalogue.needs_key;
    offerCreation(catalogue.games);
    listGames(catalogue.games);
  },
  (error) => fill(byId("remark"), error.message),
);
