// The lists of games: those whose seats this browser holds, the examples, and then the server's.

import { byId, counted, fill } from "../core/dom.js";
import { heldSeats } from "../core/seats.js";
import { recoverSeats, request } from "../core/api.js";
import { cardView, needsYou } from "./card.js";
import { ownersButtons } from "./owning.js";

/**
 * The games in which this browser holds a seat, without those that are gone or whose token has been replaced.
 * Each row has `held`, the rows of all the seats that its card stands for. A sandbox has one card for all of them.
 */
async function heldGames() {
  await recoverSeats();
  const asked = heldSeats().map(async ({ id, token }) => ({
    ...(await request(`/games/${encodeURIComponent(id)}/seat`, { token })),
    token,
  }));
  const seats = (await Promise.allSettled(asked)).flatMap((outcome) => outcome.value ?? []);
  const urgency = (row) => (row.owes ? 2 : Number(needsYou(row)) - Number(Boolean(row.result)));
  const cards = Map.groupBy(seats, (row) => (row.kind === "sandbox" ? row.id : row.token));
  const rows = [...cards.values()].map((held) => ({ ...(held.find((row) => row.to_act) ?? held[0]), held }));
  return rows.sort((one, other) => urgency(other) - urgency(one));
}

function showHeld(rows, catalogue) {
  const replace = (row, by) => showHeld(rows.flatMap((one) => (one === row ? (by ?? []) : one)), catalogue);
  const view = (row) => cardView(row, catalogue, ownersButtons(row, (by) => replace(row, by)));
  fill(byId("held"), rows.map(view));
  const due = rows.filter(needsYou).length;
  fill(byId("to-yours"), due ? `${counted(due, "game")} ${due === 1 ? "waits" : "wait"} for you` : "Your games");
  byId("yours").hidden = byId("to-yours").hidden = !rows.length;
}

/** The first example also stands behind the links that show what each job gives. */
function showExamples(rows, catalogue) {
  fill(byId("examples"), rows.map((row) => cardView({ ...row, kind: "example" }, catalogue)));
  byId("shown").hidden = !rows.length;
  for (const link of rows.length ? document.querySelectorAll("[data-example]") : []) {
    Object.assign(link, { href: `/games/${rows[0].id}${link.dataset.example}`, hidden: false });
  }
}

async function showListed(catalogue, shown, query = "") {
  const [list, more] = [byId("games"), byId("more")];
  more.hidden = true;
  const { games, next } = await request(`/games${query}`);
  list.append(...games.filter(({ id }) => !shown.has(id)).map((row) => cardView(row, catalogue)));
  fill(byId("remark"), !list.children.length && next === null && `No ${shown.size ? "other " : ""}game is listed yet.`);
  more.hidden = next === null;
  more.onclick = () => showListed(catalogue, shown, `?cursor=${next}`).catch(showFailure);
}

export const showFailure = (error) => fill(byId("remark"), error.message);

export async function listGames(catalogue) {
  const [held, { games: examples }] = await Promise.all([heldGames(), request("/examples")]);
  showHeld(held, catalogue);
  showExamples(examples, catalogue);
  await showListed(catalogue, new Set([...held, ...examples].map(({ id }) => id)));
}
