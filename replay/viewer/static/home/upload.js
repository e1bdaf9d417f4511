// Opening a record or an archive that is dropped on the page or chosen.

import { byId, element, fill } from "../core/dom.js";
import { holdSeat } from "../core/api.js";
import { tabStorage } from "../core/storage.js";
import { add } from "./adding.js";

async function upload(file) {
  if (!file) return;
  const message = byId("upload-message");
  const hold = ({ id, annotator }) => holdSeat(id, annotator);
  const made = await add(`/imports?public=${byId("list-upload").checked}`, () => file, message, hold);
  if (!made) return;
  const page = (query = "") => `${made.link}${query}#token=${made.annotator}`;
  if (made.stopped) {
    tabStorage.set(`stopped:${made.id}`, made.stopped);
    return location.assign(page(`?at=${made.position}`));
  }
  if (!made.remarks.length) return location.assign(page());
  const remarks = made.remarks.map((remark) => element("p", {}, remark));
  fill(message, remarks, element("a", { href: page() }, "Open the game"));
}

export function offerUpload() {
  const chooser = byId("file");
  chooser.onchange = async () => {
    await upload(chooser.files[0]);
    // So that the same file, once mended, can be chosen again.
    chooser.value = "";
  };
  const over = (event, hovering) => {
    // Text, and a file for a field of its own, are left to the browser.
    const ours = event.dataTransfer.types.includes("Files") && !event.target.matches?.("#create [type=file]");
    byId("drop").classList.toggle("hovering", ours && hovering);
    if (ours) event.preventDefault();
    return ours;
  };
  addEventListener("dragover", (event) => over(event, true));
  addEventListener("dragleave", (event) => over(event, false));
  addEventListener("drop", (event) => over(event, false) && upload(event.dataTransfer.files[0]));
}
