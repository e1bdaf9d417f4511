// Lets whoever uploaded a game of logs add the next one, on the game's page.

import { byId, element, fill } from "../core/dom.js";
import { gameId, gameRequest, token } from "../core/api.js";
import { button } from "../play/widgets.js";
import { upload } from "./sending.js";

export async function createNextLog(page) {
  if (!(page.readOnly && page.replay.has.surfaces && token())) return;
  if ((await gameRequest("/seat")).author !== "annotator") return;
  const place = element("div", {});
  const dialog = element("dialog", { className: "next-log", ariaLabel: "Add the next log" }, place);
  const chooser = element("input", { type: "file", multiple: true, hidden: true, id: "next-log" });
  chooser.onchange = () => {
    const files = [...chooser.files];
    chooser.value = "";
    if (files.length) add(files, dialog, place);
  };
  byId("seat").append(button("Add the next log…", () => chooser.click(), "next-log"), chooser, dialog);
}

async function add(files, dialog, place) {
  const closing = new AbortController();
  dialog.onclose = () => closing.abort();
  dialog.showModal();
  try {
    const game = await upload(files, place, { query: { into: gameId }, token: token(), signal: closing.signal });
    if (!game) return closing.signal.aborted || dialog.close();
    const firstNew = game.position - Math.max(game.plan.added - 1, 0);
    location.assign(`${game.link}?at=${firstNew}`);
  } catch (error) {
    const message = element("p", { className: "message", role: "alert" }, error.message);
    fill(place, message, button("Close", () => dialog.close()));
  }
}
