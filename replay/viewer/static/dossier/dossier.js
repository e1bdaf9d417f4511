// The Dossier tab: why a ruling went as it did. `?dossier=N` in the address opens it.

import { byId, element, fill } from "../core/dom.js";
import { gameFile, gameRequest, offline } from "../core/api.js";
import { save } from "../core/files.js";
import { addTab } from "../controls/tabs.js";
import { dossierView, supplyMarks } from "./view.js";
import { whatIfForm } from "./whatif.js";

const SAFE = "A spectator's view, without your secrets";

export function createDossier(page) {
  if (offline) return;
  const pane = element("section", { id: "dossier", ariaLabel: "Dossier", hidden: true });
  addTab(page, pane);
  let wanted, shown;
  let revealed = false;

  async function open(position) {
    [wanted, shown] = [position, null];
    address(position);
    fill(pane, element("p", { role: "status" }, `Gathering the dossier of #${position}…`)).hidden = false;
    page.emit("reveal", pane.id);
    const dossier = await gameRequest(`/dossier?at=${position}`).catch((error) => error);
    if (wanted !== position) return;
    if (dossier instanceof Error) return fill(pane, element("p", { role: "alert" }, dossier.message), closer());
    shown = dossier;
    fill(pane, dossierView(page, dossier, tools(dossier), open), whatIfForm(page, dossier));
    pane.parentElement.scrollTop = 0;
    draw();
  }

  function close() {
    wanted = shown = null;
    address(null);
    pane.hidden = true;
    draw();
  }

  const closer = () => element("button", { onclick: close }, "Close");

  function tools({ position, before, after }) {
    const bar = element("p", { className: "tools" });
    const failed = (error) => bar.append(element("span", { role: "alert" }, error.message));
    return fill(
      bar,
      element("button", { onclick: () => page.go(before.position) }, "Board before"),
      element("button", { onclick: () => page.go(after.position) }, "Board after"),
      element("a", { href: `?at=${position}&dossier=${position}`, title: "The link to this dossier" }, "Link"),
      element("button", { onclick: () => download(position).catch(failed), title: SAFE }, "Download"),
      page.seat && element("button", { onclick: () => download(position, page.seat).catch(failed) }, "Private copy"),
      closer(),
    );
  }

  /** Draw the supply lines while the page shows this step, since they are true of no other. */
  function draw() {
    const within = shown && page.position >= shown.before.position && page.position <= shown.after.position;
    page.overlay("dossier", revealed && within ? supplyMarks(shown) : null);
  }

  page.on("reveal", (id) => {
    revealed = id === pane.id;
    draw();
  });
  page.on("position", (position) => {
    offerWhy(position, open);
    draw();
  });
  const linked = new URLSearchParams(location.search).get("dossier") ?? "";
  if (/^\d+$/.test(linked)) queueMicrotask(() => open(Number(linked)));
}

/** Add a "Why?" button to each ruling's card, and to the headline of an event that has no card of its own. */
function offerWhy(position, open) {
  const why = (at) => element("button", { className: "why", title: `Explain #${at}`, onclick: () => open(at) }, "Why?");
  const carded = [...byId("event").querySelectorAll(".card h3 a")].map((link) => {
    const at = Number(new URL(link.href).searchParams.get("at"));
    if (!link.parentElement.querySelector(".why")) link.parentElement.append(why(at));
    return at;
  });
  const told = Number(byId("caption").parentElement.dataset.at ?? position);
  if (!carded.includes(told)) byId("caption").after(why(told));
}

function address(position) {
  const url = new URL(location.href);
  if (position === null) url.searchParams.delete("dossier");
  else url.searchParams.set("dossier", position);
  history.replaceState(null, "", url);
}

/** Save the dossier as a file. A plain link could not carry the token of a private game. */
async function download(at, seat) {
  const file = await gameFile(`/dossier?${new URLSearchParams({ at, format: "html", ...(seat && { seat }) })}`);
  save(file);
}
