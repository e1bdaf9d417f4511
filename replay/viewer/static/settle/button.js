// The game page's button for the ruling sheet of the position on show. The question and the claims stay in this browser.

import { gameFile, gameId, offline } from "../core/api.js";
import { byId, element } from "../core/dom.js";
import { browserStorage } from "../core/storage.js";
import { folded, form, submitButton } from "../play/widgets.js";
import { argued, argumentView } from "./argument.js";
import { textView } from "./controls.js";
import { SheetDialog } from "./sheet.js";

export function createSettle(page) {
  if (offline) return;
  const { seats, has } = page.replay;
  const fields = folded("Add the question and each side’s claim");
  let dialog;

  function open() {
    dialog ??= new SheetDialog(fields);
    const [at, key] = [page.position, `settle:${gameId}:${page.position}`];
    const draft = browserStorage.get(key) ?? {};
    const keep = () => browserStorage.set(key, draft);
    const rule = () => {
      const order = draft.order?.trim();
      const body = { at, ...argued(draft), ...(order && { order }) };
      dialog.show((format) => gameFile("/ruling", { body: { ...body, format } })).catch((error) => dialog.fail(error));
    };
    const claims = argumentView(seats.length ? seats : ["One side", "The other side"], draft, keep);
    const order = has.rules && textView("Or rule on an order given from here", draft, "order", keep, { maxLength: 900 });
    fields.replaceChildren(fields.firstChild, form({}, rule, claims, order, submitButton("Put it on the sheet")));
    rule();
  }

  if (!byId("sequels")) byId("subtitle").after(element("p", { id: "sequels" }));
  byId("sequels").append(element("button", { onclick: open }, "Settle a dispute"));
}
