// Files and whole folders that are dropped on a page.

/** Give `take` whatever files are dropped on the page, and mark `zone` while some are over it. */
export function onDrop(zone, take) {
  const over = (event, hovering) => {
    // Text, and a file for a field of its own, are left to the browser.
    const ours = event.dataTransfer.types.includes("Files") && !event.target.matches?.("#create [type=file]");
    zone.classList.toggle("hovering", ours && hovering);
    if (ours) event.preventDefault();
    return ours;
  };
  addEventListener("dragover", (event) => over(event, true));
  addEventListener("dragleave", (event) => over(event, false));
  addEventListener("drop", (event) => over(event, false) && filesOf(event.dataTransfer).then(take));
}

async function filesOf({ items }) {
  // The browser empties the items when the event ends, so all are read before the first wait.
  const found = [...items]
    .filter((item) => item.kind === "file")
    .map((item) => (item.webkitGetAsEntry()?.isDirectory ? filesUnder(item.webkitGetAsEntry()) : item.getAsFile()));
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const [reader, files] = [entry.createReader(), []];
  // A reader gives a folder's entries some at a time.
  for (let some; (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    files.push(...(await Promise.all(some.map(filesUnder))).flat());
  }
  return files;
}
