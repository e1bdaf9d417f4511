// The home page: the server's listed games.

import { byId, capitalised, element } from "./dom.js";
import { loadGames } from "./source.js";

function standing({ result, waiting, read_only: readOnly }) {
  if (result) return result.winner ? `Won by ${result.winner}: ${result.kind}` : capitalised(result.kind);
  if (readOnly || !waiting) return "Unfinished";
  return `Waiting for ${waiting === "dice" ? "the dice" : waiting}`;
}

function gameView(game) {
  const link = element(
    "a",
    { href: `/games/${encodeURIComponent(game.id)}` },
    element("h3", {}, game.title || game.game),
    element("p", {}, `${game.game} · turn ${game.turn} · ${game.position.toLocaleString("en-GB")} events`),
    element("b", {}, standing(game)),
  );
  return element("li", {}, link);
}

async function list(cursor) {
  const more = byId("more");
  more.hidden = true;
  try {
    const { games, next } = await loadGames(cursor);
    byId("games").append(...games.map(gameView));
    byId("remark").textContent = byId("games").children.length
      ? ""
      : "No game is listed yet. Add one with 'staffride import FILE'.";
    more.hidden = next === null;
    more.onclick = () => list(next);
  } catch (error) {
    byId("remark").textContent = error.message;
  }
}

list(null);
