// The Notes tab, and the commentary's drawings on the map.

import { element, fill } from "../core/dom.js";
import { bindKeys } from "../controls/keys.js";
import { button, copyable, folded } from "../play/widgets.js";
import { finalAnswer, gameRequest, gameRequestOnce, holdSeat, offline, token } from "../core/api.js";
import { addTab } from "../controls/tabs.js";
import { overlayOf } from "./drawing.js";
import { RemarkList } from "./list.js";
import { ANNOTATOR } from "./remarks.js";
import { Writer } from "./writer.js";

export function createNotes(page) {
  const writing = element("div");
  const list = new RemarkList(page);
  const hidden = offline && !page.timeline.commentary.length;
  addTab(page, element("section", { id: "notes", ariaLabel: "Notes", hidden }, writing, list.view));
  for (const change of ["position", "annotated", "sketching"]) page.on(change, () => showDrawings(page, list.writer));
  if (offline) return;

  // Listen before the play panel does, or it would take a click that is meant for a drawing as an order.
  page.on("pick", (picked, event) => list.writer?.pick(picked) && event.stopImmediatePropagation(), { first: true });
  gameRequest("/commentary").then(
    ({ author, public: open }) =>
      fill(writing, author === null ? copyOffer(page) : writerView(page, author, list, open)),
    ({ message }) => fill(writing, `Notes cannot be written just now. ${message}`),
  );
}

function showDrawings(page, writer) {
  // A drawing that is being edited is left out, since the editor shows it.
  const edited = writer?.draft.remark?.number;
  const shown = ({ kind, number }) => kind === "drawing" && number !== edited;
  const drawings = page.timeline.notes(page.position).filter(shown);
  page.overlay("drawings", drawings.length ? overlayOf(drawings.map(({ data }) => data)) : undefined);
}

function writerView(page, author, list, open) {
  const writer = (list.writer = new Writer(page, author));
  const begin = (kind) => () => {
    page.emit("reveal", "notes");
    writer.choose(kind);
  };
  list.draw();
  bindKeys("Write a note, draw, or set a bookmark", { A: begin("note"), D: begin("drawing"), B: begin("bookmark") });
  if (author === ANNOTATOR) writer.view.append(...readersView(open));
  return writer.view;
}

/** Tells an annotator who can read the notes, and how to go on elsewhere. `open` is whether the game is public. */
function readersView(open) {
  const readers = open ? "Anyone who has this game’s address" : "Only whoever has your link";
  const link = `${location.origin}${location.pathname}#token=${token()}`;
  return [
    element("small", { id: "readers" }, `${readers} can read your notes, but for private ones. The server’s operator can read them all.`),
    folded(
      "Go on from another device",
      copyable("Your link", link),
      element("small", {}, "Keep it to yourself: whoever has it can read and edit all your notes."),
    ),
  ];
}

function copyOffer(page) {
  const message = element("p", { role: "status" }, "You cannot write in this game, but you can in a copy of your own.");
  const offer = button("Annotate my own copy", async () => {
    offer.disabled = true;
    await openCopy(page, (said) => fill(message, said)).catch((error) => fill(message, error.message));
    offer.disabled = false;
  });
  return element("div", { id: "writer" }, message, element("div", {}, offer));
}

async function openCopy({ position }, tell) {
  const copy = await gameRequestOnce("/copies", { body: {}, tell }, ({ id, token }) => holdSeat(id, token));
  await finalAnswer(copy, copy.token, tell);
  location.assign(`/games/${encodeURIComponent(copy.id)}?at=${position}#token=${copy.token}`);
}
