// The last step: the terms of the game, the button that starts it, and the links that come of it.

import { byId, element, fill } from "../core/dom.js";
import { bound, input, messageView, plainly, row, step } from "./controls.js";
import { button, field, select } from "../play/widgets.js";
import { DICE, OTHERS, SILENCE, SILENCE_HELP } from "../home/create.js";
import { dropLinks, keepLinks, showLinks } from "../home/links.js";
import { add } from "../home/adding.js";

export const blankTerms = () => ({ title: "", dice: "server", silence: SILENCE.value, umpire: false, public: false });

export const wantedTerms = ({ silence, ...terms }) => ({ ...terms, silence_days: Number(silence) });

export function termsFields(terms) {
  const tick = (key, label) => element("label", {}, input(terms, key, { type: "checkbox" }), " ", label);
  return [
    row(
      field("Title", input(terms, "title", { maxLength: 200, placeholder: "Optional" })),
      field("Dice", bound(select({}, DICE), terms, "dice")),
      field("Days of silence", input(terms, "silence", SILENCE), SILENCE_HELP),
    ),
    row(tick("umpire", "Have an umpire, to settle disputes"), tick("public", "List it, and let anyone watch")),
  ];
}

const fieldsAreValid = () => [...byId("steps").querySelectorAll("input, select")].every((one) => one.reportValidity());

/**
 * The step that posts `body()` to `path`, with `token` if there is one, and shows the links under `title()`.
 * `check` may stop it first. `messageFor` finds the message that stands beside a field which the server blames.
 */
export function startStep(fields, { path, token, body, title, holderName, check, messageFor, besides }) {
  const message = messageView();
  let blamed;

  function blame(error) {
    const [field] = Object.keys(error.problem?.errors ?? {});
    if (!field) return;
    blamed = messageFor?.(field);
    for (const place of blamed ? [message, blamed] : [message]) fill(place, plainly(error));
    blamed?.scrollIntoView({ block: "center" });
  }

  async function start() {
    if (blamed) fill(blamed);
    if (!fieldsAreValid() || check?.() === false) return;
    let held;
    const hold = ({ id, links }) => {
      held = id;
      const named = Object.entries(links).map(([holder, link]) => [nameOf(holder), link]);
      keepLinks(id, title(), named);
    };
    const made = await add(path, body, message, hold, { token, refused: blame });
    // A queued game's links were kept at once, so they go if it is then refused.
    if (!made) return held && dropLinks(held);
    starter.textContent = "Start another game from this set-up";
    starter.classList.remove("primary");
    showLinks().querySelector("summary").focus();
    byId("to-send").scrollIntoView();
  }

  const nameOf = holderName ?? ((holder) => OTHERS[holder] ?? holder);
  const starter = button("Start the game", start, "primary");
  return step("Start", fields, element("div", { className: "finish" }, starter, besides), message);
}
