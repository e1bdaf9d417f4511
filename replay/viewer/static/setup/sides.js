// The one or two sides of a game, as they are typed.

import { field } from "../play/widgets.js";
import { input } from "./controls.js";

export function sideFields(sides, changed) {
  const limit = { maxLength: 40 };
  return [
    field("First side", input(sides, 0, { ...limit, required: true }, changed)),
    field("Second side", input(sides, 1, limit, changed), "Leave it empty for a solitaire game."),
  ];
}

export const namedSides = (sides) => sides.map((side) => side.trim()).filter(Boolean);
