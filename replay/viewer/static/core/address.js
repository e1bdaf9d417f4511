// The position in the page's address, `?at=N`, and the button that copies a link to it.

import { byId } from "./dom.js";
import { offline, token } from "./api.js";

const SETTLE_MS = 120;

export function addressedPosition() {
  const given = new URLSearchParams(location.search).get("at") ?? "";
  return /^\d+$/.test(given) ? Number(given) : null;
}

export function createAddress(page) {
  let pending;

  function write() {
    const url = new URL(location.href);
    // A player who is up to date has no position in the address, so that a bookmark opens at whatever is new.
    if (page.seat && !page.readOnly && page.position === page.timeline.last) url.searchParams.delete("at");
    else url.searchParams.set("at", page.position);
    history.replaceState(null, "", url);
  }

  page.on("position", () => {
    byId("shared").togglePopover(false);
    // Wait until the stepping stops, since browsers limit how often the history may change.
    clearTimeout(pending);
    pending = setTimeout(write, SETTLE_MS);
  });
  byId("copy-link").addEventListener("click", () => share(page));
}

async function share({ position }) {
  const url = new URL(location.href);
  url.hash = "";
  url.searchParams.set("at", position);
  const field = Object.assign(byId("shared-link"), { value: url.href });
  const copied = await copy(url.href);
  byId("shared").togglePopover(true);
  byId("shared-text").textContent = `${copied ? "Link copied." : "Copy this link."} ${audience()}`;
  if (!copied) field.select();
}

/** Copy `text`, and say whether that worked. A page served over plain HTTP has no clipboard. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

function audience() {
  if (offline) return "It names a file on this computer, so send the file too.";
  if (!token()) return "Anyone who can reach this server can open it.";
  return "It gives no seat away. If the game is private, only its players and invited spectators can open it.";
}
