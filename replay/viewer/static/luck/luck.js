// The Luck tab. The ledger is fetched when the tab is opened, and again if the game has grown since.

import { element, fill } from "../core/dom.js";
import { positionLink } from "../core/links.js";
import { gameRequest, offline } from "../core/api.js";
import { addTab } from "../controls/tabs.js";
import { createChart, reachOf, signed } from "./chart.js";
import { createPlayers } from "./players.js";

export function createLuck(page) {
  if (offline) return;
  const tab = element("section", { id: "luck", ariaLabel: "Luck" }, element("p", {}, "Weighing the rolls…"));
  const charts = new Map(
    page.board.sides.map(({ seat, colour }) => [seat, createChart(page, `${seat}'s luck`, colour)]),
  );
  const playersView = createPlayers(page);
  let [open, loading, known] = [false, false, 0];

  async function load() {
    if (!open || loading || known >= page.timeline.last) return;
    loading = true;
    try {
      const ledger = await gameRequest("/luck");
      known = Math.max(ledger.position, known + 1);
      fill(tab, ledgerView(page, ledger, charts, playersView));
    } catch (error) {
      fill(tab, element("p", { role: "alert" }, error.message), element("button", { onclick: load }, "Try again"));
      return;
    } finally {
      loading = false;
    }
    load();
  }

  addTab(page, tab);
  page.on("reveal", (id) => {
    open = id === tab.id;
    load();
  });
  page.on("grown", load);
}

function ledgerView(page, { accounts, rolls, players, unit, words }, charts, playersView) {
  const dropped = rolls.filter((roll) => roll.dropped);
  // Each chart has the same scale, so that the sides can be compared by eye.
  const reach = reachOf(accounts);
  return [
    element("p", { className: "luck-verdict" }, words.verdict),
    accounts.map(({ seat, series }) => [
      series.length > 0 && charts.get(seat)?.(series, reach, unit),
      Boolean(unit) && element("p", {}, words.accounts[seat]),
    ]),
    accounts.map(({ seat, luckiest, unluckiest }) => [
      rollsView(page, `${seat}'s luckiest rolls`, luckiest),
      rollsView(page, `${seat}'s unluckiest rolls`, unluckiest),
    ]),
    playersView(players, words.players),
    rollsView(page, "Dropped rolls", dropped, element("p", {}, words.dropped)),
    words.notes.map((note) => element("p", { className: "luck-note" }, note)),
  ];
}

function rollsView(page, title, rolls, preface) {
  const items = rolls.map((roll) => rollView(page, roll));
  return rolls.length > 0 && [element("h3", {}, title), preface, element("ul", { ariaLabel: title }, items)];
}

/** One roll. It links to the event after the roll, which carries the ruling. */
function rollView(page, { position, turn, purpose, faces, weight }) {
  return element(
    "li",
    {},
    element("b", {}, weight ? signed(weight.luck) : ""),
    element(
      "span",
      {},
      positionLink(page, position + 1, `${turn}, ${purpose}`),
      `: rolled ${faces.join(" and ")}`,
      weight && `, ${weight.result}`,
    ),
  );
}
