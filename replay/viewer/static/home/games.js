// The lists of games: those whose seats this browser holds, and then the server's.

import { byId, capitalised, counted, element, fill } from "../core/dom.js";
import { heldSeats } from "../core/seats.js";
import { recoverSeats, request } from "../core/api.js";

function statusOf({ result, waiting, invited, to_act: toAct, read_only: readOnly }, name) {
  if (result) return result.winner ? `Won by ${name(result.winner)}: ${result.kind}` : capitalised(result.kind);
  if (toAct) return "Your turn";
  if (invited) return "Take your seat";
  if (readOnly || !waiting) return "Unfinished";
  return `Waiting for ${name(waiting)}`;
}

const owedIn = ({ owes, seat }) =>
  owes && `${capitalised(owes.kind)} ${owes.number} awaits your ${seat === "umpire" ? "verdict" : "answer"}`;

function gameView(row, catalogue) {
  const game = catalogue.find(({ id }) => id === row.game);
  const name = (seat) => game?.sides.find((side) => side.seat === seat)?.name ?? `the ${seat}`;
  const facts = [game?.title ?? row.game, row.turn_label || row.turn, counted(row.position, "event")];
  if (row.seat) facts.push(`you play ${name(row.seat)}`);
  const status = row.owes ? [owedIn(row), (row.result || row.to_act) && statusOf(row, name)] : [statusOf(row, name)];
  const link = element(
    "a",
    { href: `/games/${encodeURIComponent(row.id)}`, className: row.to_act || row.owes ? "to-act" : "" },
    element("h3", {}, row.title || row.game),
    element("p", {}, facts.filter(Boolean).join(" · ")),
    element("b", {}, status.filter(Boolean).join(" · ")),
  );
  // One browser may hold both seats of a game, and open each in a tab of its own.
  if (row.token) link.hash = `token=${row.token}`;
  return element("li", {}, link);
}

/** The games in which this browser holds a seat, without those that are gone or whose token has been replaced. */
async function heldGames() {
  await recoverSeats();
  const asked = heldSeats().map(async ({ id, token }) => ({
    ...(await request(`/games/${encodeURIComponent(id)}/seat`, { token })),
    token,
  }));
  const rows = (await Promise.allSettled(asked)).flatMap((outcome) => outcome.value ?? []);
  const urgency = (row) => (row.owes ? 2 : Number(row.to_act) - Number(Boolean(row.result)));
  return rows.sort((one, other) => urgency(other) - urgency(one));
}

export async function listGames(catalogue) {
  const views = (rows) => rows.map((row) => gameView(row, catalogue));
  const held = await heldGames();
  fill(byId("held"), views(held));
  byId("yours").hidden = !held.length;

  const more = byId("more");
  async function list(query) {
    more.hidden = true;
    try {
      const { games, next } = await request(`/games${query}`);
      byId("games").append(...views(games.filter((game) => !held.some(({ id }) => id === game.id))));
      fill(byId("remark"), !byId("games").children.length && `No ${held.length ? "other " : ""}game is listed yet.`);
      more.hidden = next === null;
      more.onclick = () => list(`?cursor=${next}`);
    } catch (error) {
      fill(byId("remark"), error.message);
    }
  }
  await list("");
}
