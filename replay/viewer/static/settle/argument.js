// The question, and each side's claim.

import { textView } from "./controls.js";

const SIDES = ["One side", "The other side"];

export function argumentView(seats, draft, changed) {
  draft.claims ??= {};
  const claimants = seats?.length ? seats : SIDES;
  return [
    textView("The question", draft, "question", changed, { maxLength: 1000 }),
    claimants.map((seat) => textView(`${seat} claims`, draft.claims, seat, changed, { maxLength: 900 })),
  ];
}

/** What was typed, as fields of a request. */
export function argued({ question = "", claims }) {
  return { question, claims: Object.fromEntries(Object.entries(claims).filter(([, text]) => text.trim())) };
}
