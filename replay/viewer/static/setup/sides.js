// The one or two sides of a game, as they are typed.

import { field } from "../play/widgets.js";
import { input } from "./controls.js";

const NAME = { maxLength: 30 };

export function sideFields(sides, changed) {
  return [
    field("First side", input(sides, 0, { ...NAME, required: true }, changed), "Letters, digits, hyphens and spaces."),
    field("Second side", input(sides, 1, NAME, changed), "Leave it empty for a solitaire game."),
  ];
}

export const namedSides = (sides) => sides.map((side) => side.trim()).filter(Boolean);
