// The home page: the lists of games, and the forms that create or upload one.

import { byId } from "./core/dom.js";
import { offerCreation } from "./home/create.js";
import { listGames, showFailure } from "./home/games.js";
import { showLinks } from "./home/links.js";
import { offerUpload } from "./home/upload.js";
import { request } from "./core/api.js";

showLinks();
offerUpload();
request("/catalogue")
  .then((catalogue) => {
    byId("operator").hidden = !catalogue.needs_key;
    offerCreation(catalogue.games);
    return listGames(catalogue.games);
  })
  .catch(showFailure);
