// At the end of a finished game: its result, and what to do next.

import { gameRequest, offline } from "../core/api.js";
import { byId, element, fill, onPhone } from "../core/dom.js";
import { SET_UP } from "../core/timeline.js";
import { button } from "../play/widgets.js";

export function createEnding(page) {
  const { timeline } = page;
  const [outcome, findings] = [element("h3"), element("div", { id: "verification", role: "status" })];
  const open = (tab) => {
    page.emit("reveal", tab);
    byId(`tab-${tab}`).focus();
  };

  function replay() {
    page.go(page.replay.table_side ? timeline.setUp : SET_UP);
    page.emit("autoplay");
    byId("autoplay").focus({ preventScroll: true });
  }

  async function check() {
    fill(findings, element("p", {}, "Checking…"));
    try {
      const { ok, lines } = await gameRequest("/verification");
      const own = ["That is this server’s word. To check for yourself, run ", element("code", {}, "staffride verify")];
      fill(
        findings,
        element("b", {}, ok ? "Everything checks." : "The log does not check."),
        lines.map((line) => element("p", {}, line)),
        element("small", {}, own, " on the archive from the Report tab."),
        button("See who had the luck", () => open("luck")),
      );
    } catch ({ message }) {
      fill(findings, element("p", {}, message));
    }
  }

  const steps = [
    button("Replay the game", replay),
    !offline && [button("Check the dice and secrets", check), findings, button("Write the report", () => open("report"), "primary")],
  ];
  const view = element("section", { id: "ending", className: "sheet", ariaLabel: "After the game", hidden: true }, outcome, steps);
  byId("seat").prepend(view);
  page.on("position", (position) => {
    const wasHidden = view.hidden;
    view.hidden = position < timeline.last || !timeline.ended;
    if (view.hidden) return fill(findings);
    outcome.textContent = timeline.scene(position).outcome;
    if (wasHidden && page.seat) requestAnimationFrame(() => view.scrollIntoView({ block: onPhone() ? "start" : "nearest" }));
  });
}
