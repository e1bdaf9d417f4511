// The question, and each side's claim.

import { textView } from "./controls.js";

export function argumentView(seats, draft, changed) {
  draft.claims ??= {};
  return [
    textView("The question", draft, "question", changed, { maxLength: 1000 }),
    seats.map((seat) => textView(`${seat} claims`, draft.claims, seat, changed, { maxLength: 900 })),
  ];
}

/** What was typed, as fields of a request. */
export function argued({ question = "", claims }) {
  return { question, claims: Object.fromEntries(Object.entries(claims).filter(([, text]) => text.trim())) };
}
