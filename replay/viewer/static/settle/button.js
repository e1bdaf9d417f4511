// The game page's button for the ruling sheet of the position on show. The question and the claims stay in this browser.

import { gameFile, gameId, gameRequest, offline } from "../core/api.js";
import { byId, element } from "../core/dom.js";
import { browserStorage } from "../core/storage.js";
import { button, folded, form, submitButton } from "../play/widgets.js";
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
    const at = page.position;
    const key = `settle:${gameId}:${at}`;
    const draft = browserStorage.get(key) ?? {};
    const keep = () => browserStorage.set(key, draft);
    const rule = () => {
      const order = draft.order?.trim();
      const body = { at, ...argued(draft), ...(order && { order }) };
      dialog.show((format) => gameFile("/ruling", { body: { ...body, format } })).catch((error) => dialog.fail(error));
    };
    const claims = argumentView(seats, draft, keep);
    const order = has.rules && textView("Or rule on an order given from here", draft, "order", keep, { maxLength: 900 });
    const rework = async () => {
      draft.record ??= (await gameRequest(`/excerpt?at=${at}`)).record;
      browserStorage.set(key, { ...draft, seats });
      location.assign(`/settle?from=${gameId}:${at}`);
    };
    const typable = has.rules && !has.table_side;
    const onward = typable && button("Change the position, as a record", () => dialog.attempt(rework));
    const submit = submitButton("Put it on the sheet");
    fields.replaceChildren(fields.firstChild, form({}, rule, claims, order, submit, onward));
    rule();
  }

  byId("sequels").append(element("button", { onclick: open }, "Settle a dispute"));
}
