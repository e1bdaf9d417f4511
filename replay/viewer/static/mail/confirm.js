// The page behind a confirmation email's link. It waits for a press, since mail filters open links by themselves.

import { byId } from "../core/dom.js";
import { request } from "../core/api.js";

const CONFIRMED = "Confirmed. To stop the notices, clear the address in the game’s By mail tab.";
const QUEUED = "Queued. It takes effect when a worker is free.";

byId("confirm").onclick = async () => {
  const link = new URLSearchParams(location.hash.slice(1));
  const [game, code] = [link.get("game"), link.get("code")];
  try {
    if (!game || !code) throw new Error("This link is cut short. Copy the whole of it from the email.");
    const { pending } = await request(`/games/${encodeURIComponent(game)}/mail/confirmation`, { body: { code } });
    byId("outcome").textContent = pending ? QUEUED : CONFIRMED;
    byId("confirm").disabled = true;
  } catch (error) {
    byId("outcome").textContent = error.message;
  }
};
