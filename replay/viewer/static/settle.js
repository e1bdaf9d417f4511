// The page that settles a dispute with no stored game. What is typed stays in this browser, for each game.
// `/settle?from=GAME:POSITION` opens the record that a game's page has left there.

import { request, requestFile } from "./core/api.js";
import { byId, element, fill } from "./core/dom.js";
import { browserStorage } from "./core/storage.js";
import { Builder } from "./settle/builder.js";
import { SheetDialog } from "./settle/sheet.js";
import { TypedRecord } from "./settle/typed.js";

const OTHER = { id: "other", title: "Another game, or a typed record" };
const LAST_GAME = "settle-game";

const report = (error) => fill(byId("fault"), error.message);

async function start() {
  const games = [...(await request("/catalogue")).games, OTHER];
  const from = new URLSearchParams(location.search).get("from");
  const wanted = from ? OTHER.id : browserStorage.get(LAST_GAME);
  const game = games.find(({ id }) => id === wanted) ?? games.find((one) => one.position_form) ?? OTHER;
  const key = `settle:${from ?? game.id}`;
  const draft = browserStorage.get(key) ?? {};
  const keep = () => browserStorage.set(key, draft);

  const options = games.map(({ id, title }) => element("option", { value: id, selected: id === game.id }, title));
  fill(byId("game"), options).onchange = ({ target }) => {
    browserStorage.set(LAST_GAME, target.value);
    location.assign("/settle");
  };
  byId("clear").onclick = () => {
    if (!confirm("Clear all that you have entered for this game?")) return;
    browserStorage.delete(key);
    location.assign("/settle");
  };

  const source = game.position_form ? await Builder.open(game, draft, keep) : new TypedRecord(game, draft, keep);
  const dialog = new SheetDialog();
  async function rule() {
    const body = await source.asked();
    await dialog.show((format) => requestFile("/rulings", { body: { ...body, format } }));
  }
  Object.assign(byId("rule"), { disabled: false, onclick: () => rule().catch(report) });
}

start().catch(report);
