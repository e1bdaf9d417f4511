// An area washed with colour. It is a layout image, since Plotly draws a shape under the terrain or over the counters.

import { bounds, closedPath } from "../geometry.js";
import { escaped, picture, placed } from "../picture.js";

export function washImage({ id, outline }, colour, opacity, scale) {
  const { left, top, width, height, centre } = bounds(outline.flat());
  const side = Math.max(width, height) + 8 / scale;
  const wash = `<path d="${closedPath(outline)}" transform="scale(1 -1)" fill="${escaped(colour)}"
    fill-opacity="${opacity}" stroke="${escaped(colour)}" stroke-width="${2.5 / scale}" stroke-linejoin="round"/>`;
  const view = [left - (side - width) / 2, -top - (side - height) / 2, side, side];
  return placed({ name: `area ${id}`, source: picture(wash, view) }, ...centre, side);
}
