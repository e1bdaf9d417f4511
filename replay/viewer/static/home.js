// The home page: the lists of games, and the forms that create or upload one.

import { askForKey } from "./home/adding.js";
import { offerCreation } from "./home/create.js";
import { listGames, showFailure } from "./home/games.js";
import { showLinks } from "./home/links.js";
import { offerUpload } from "./home/upload.js";
import { request } from "./core/api.js";

showLinks();
offerUpload();
request("/catalogue")
  .then((catalogue) => {
    askForKey(catalogue);
    offerCreation(catalogue.games);
    return listGames(catalogue.games);
  })
  .catch(showFailure);
