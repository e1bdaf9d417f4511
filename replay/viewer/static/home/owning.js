// Renaming and deleting an upload, a copy or a sandbox that this browser made.

import { counted, element, fill } from "../core/dom.js";
import { forgetGame } from "../core/storage.js";
import { button, field, form, submitButton } from "../play/widgets.js";
import { finalAnswer, request } from "../core/api.js";
import { dropLinks, showLinks } from "./links.js";
import { cancelThumbnail } from "./thumbnails.js";

/** The buttons for a game's owner, or none. `changed` is given the new row, or nothing once the game is deleted. */
export function ownersButtons(row, changed) {
  if (row.author !== "annotator" && !(row.kind === "sandbox" && row.seat)) return [];
  const opener = (label, onclick) => element("button", { onclick, ariaLabel: `${label} ${row.title}` }, `${label}…`);
  return [opener("Rename", () => askForTitle(row, changed)), opener("Delete", () => askToDelete(row, changed))];
}

function askForTitle(row, changed) {
  const title = element("input", { name: "title", value: row.title, maxLength: 200, required: true });
  const help = "Its pages, reports and replays will show it. The log, and so an archive, keeps the first title.";
  ask("Rename this game", field("Title", title, help), "Rename", async (tell) => {
    const renamed = await send(row, { method: "PATCH", body: { title: title.value } }, tell);
    changed({ ...row, title: renamed.title ?? title.value });
  });
  title.select();
}

function askToDelete(row, changed) {
  const consequence = [
    element("p", {}, `Its ${counted(row.position, "event")} and all its notes and pictures go for good.`),
    element("p", {}, "Its links stop working for everyone, and so does any report published from it."),
    element("p", {}, "No other game is touched, even a copy or a sandbox of this one."),
  ];
  const cancel = ask(`Delete “${row.title}”?`, consequence, "Delete for good", async (tell) => {
    cancelThumbnail(row.id);
    await send(row, { method: "DELETE" }, tell).catch((error) => {
      if (error.status !== 404) throw error; // Another tab may have deleted it already.
    });
    forgetGame(row.id);
    dropLinks(row.id);
    showLinks();
    changed();
  });
  cancel.focus();
}

async function send({ id, token, held }, options, tell) {
  const other = held.find((one) => one.seat && one.token !== token);
  const headers = other ? { "X-Staffride-Other-Seat": other.token } : {};
  const first = await request(`/games/${encodeURIComponent(id)}`, { ...options, token, headers });
  return finalAnswer(first, token, tell);
}

/** Open a dialog that closes once `act` has succeeded, and give its Cancel button. */
function ask(heading, content, action, act) {
  const message = element("div", { className: "message", role: "alert" });
  const tell = (said) => fill(message, said);
  const [yes, cancel] = [submitButton(action), button("Cancel", () => dialog.close())];
  async function submit() {
    yes.disabled = true;
    await act(tell).then(
      () => dialog.close(),
      (error) => tell(error.message),
    );
    yes.disabled = false;
  }
  const dialog = element(
    "dialog",
    { id: "owning", className: "sheet", ariaLabel: heading, onclose: () => dialog.remove() },
    form({}, submit, element("h3", {}, heading), content, message, element("nav", {}, cancel, yes)),
  );
  document.body.append(dialog);
  dialog.showModal();
  return cancel;
}
