// Opening a game from the files that are dropped on the page or chosen.

import { add, keyHeader, problemView } from "./adding.js";
import { byId, element, fill } from "../core/dom.js";
import { holdSeat } from "../core/api.js";
import { onDrop } from "../upload/dropping.js";
import { tabStorage } from "../core/storage.js";
import { upload } from "../upload/sending.js";

const ticks = () => ({ public: byId("list-upload").checked, reveal: byId("reveal").checked });

/** The upload that is under way, as `{ files, tab, stopper }`. */
let current = null;

/** `tab` is the one that the game's page is to open at. */
async function open(files, tab) {
  if (!files.length) return;
  byId("drop").scrollIntoView({ block: "nearest" });
  current?.stopper.abort();
  const mine = (current = { files, tab, stopper: new AbortController() });
  const [message, place] = [fill(byId("upload-message")), fill(byId("upload-plan"))];
  try {
    const alone = files.length === 1 && (await files[0].slice(0, 2).text()) !== "PK";
    const game = await (alone ? storeAtOnce(files[0], message) : storeAsPlanned(files, place, mine.stopper.signal));
    if (game && current === mine) goTo(game, message, tab);
  } catch (error) {
    if (current === mine) fill(message, problemView(error)).scrollIntoView({ block: "nearest" });
  }
  if (current !== mine) return;
  current = null;
  fill(place);
}

/** A lone file that is no zip is a record or an archive, which has no plan. */
async function storeAtOnce(file, message) {
  const hold = ({ id, annotator }) => holdSeat(id, annotator);
  const made = await add(`/imports?${new URLSearchParams(ticks())}`, () => file, message, hold);
  return made && { ...made, token: made.annotator };
}

async function storeAsPlanned(files, place, signal) {
  const storing = () => ({ public: ticks().public });
  const game = await upload(files, place, { query: ticks(), headers: keyHeader(), signal, storing });
  if (game) await holdSeat(game.id, game.token);
  return game;
}

function goTo(game, message, tab) {
  const page = (query = tab ? `?tab=${tab}` : "") => `${game.link}${query}#token=${game.token}`;
  if (game.stopped) {
    tabStorage.set(`stopped:${game.id}`, game.stopped);
    return location.assign(page(`?at=${game.position}`));
  }
  if (!game.remarks.length) return location.assign(page());
  const remarks = game.remarks.map((remark) => element("p", {}, remark));
  fill(message, remarks, element("a", { href: page() }, "Open the game"));
}

export function offerUpload() {
  let tab;
  for (const chooser of [byId("file"), byId("folder")]) {
    chooser.onchange = () => {
      open([...chooser.files].filter((file) => !file.webkitRelativePath.includes("/.")), tab);
      // So that the same files, once mended, can be chosen again.
      chooser.value = "";
    };
  }
  for (const button of document.querySelectorAll("[data-chooser]")) {
    button.onclick = () => {
      tab = button.dataset.tab;
      byId(button.dataset.chooser).click();
    };
  }
  // What is hidden is left out as the files are read, so they must be read again.
  byId("reveal").onchange = () => current && open(current.files, current.tab);
  onDrop(byId("drop"), open);
}
