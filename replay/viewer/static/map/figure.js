// The map as one Plotly figure, made from the position, the overlays and the camera.

import { remembering } from "../core/dom.js";
import { counterOf, surveyed } from "../core/places.js";
import { arrowShapes } from "./marks/arrows.js";
import { viewport } from "./camera.js";
import { changeAt } from "./marks/change.js";
import { spacingOf } from "./geometry.js";
import { Labels } from "./names/labels.js";
import { landmarkImages } from "./names/landmarks.js";
import { controlTraces, frontTraces, groundTraces, landTraces, lineTraces, townTrace, washTraces } from "./layers.js";
import { overlaid } from "./marks/overlays.js";
import { INK, LIT } from "./picture.js";
import { counterImages, layOut, stacksOf } from "./stacks.js";
import { washImage } from "./marks/washes.js";

const COUNTER_PIXELS = { least: 15, usual: 34, most: 66 };

/** Makes a function that gives the figure's `data` and `layout`, and where its `counters` and `names` lie. */
export function figures(page, board, areas) {
  const apart = spacingOf(board);
  const boundaries = lineTraces(board, "boundary");
  const beyond = landTraces(board);
  const groundOf = remembering((terrain) =>
    groundTraces({ ...board, areas: board.areas.map((area) => surveyed(area, terrain)) }),
  );
  const sizesAt = remembering((scale) => counterSize(apart, scale));
  // Plotly leaves alone any trace whose arrays are the very same as last time.
  const held = remembering((ground, control, sizes) => [
    ...beyond,
    ...controlTraces(board, control),
    ...ground,
    ...washTraces(board, control),
    ...frontTraces(board, areas, control, sizes),
    ...boundaries,
    townTrace(board, control, sizes),
  ]);
  const labels = new Labels(board);
  const standsAt = remembering(
    (sizes) => new Map(board.areas.map((area) => [area.id, { ...area, centre: labels.standOf(area, sizes) }])),
  );

  return (camera, cursor) => {
    const { pieces, control, terrain } = page.timeline.scene(page.position);
    const change = changeAt(page.timeline, areas, page.position);
    const sizes = sizesAt(camera.scale);
    const outlined = [...page.overlays.values()].flatMap((marks) => marks.pieces ?? []);
    const raised = new Set([...change.lit, ...change.reduced, ...change.fallen.keys(), ...outlined]);
    const drawn = { ...pieces, ...Object.fromEntries(change.fallen) };
    const stacks = stacksOf(drawn);
    const counters = layOut(standsAt(sizes), stacks, raised, sizes, (id) => counterOf(board, drawn[id].id ?? id, drawn[id]).seat);
    const landmarks = landmarkImages(board, counters, sizes);
    const { traces, names } = labels.lettered(sizes, [
      ...counters.map(({ x, y, side }) => ({ x, y, half: [side / 2, side / 2] })),
      ...landmarks.map(({ x, y, sizex, sizey }) => ({ x, y, half: [sizex / 2, sizey / 2] })),
    ]);
    const pictures = counterImages(counters, pieces, change, sizes.scale);
    const { foremost, under, over, shapes } = overlaid(page.overlays, areas, pictures, sizes);
    const lit = change.areas.flatMap((id) => (areas.has(id) ? washImage(areas.get(id), LIT, 0.3, sizes.scale) : []));
    const ringed = cursor ? [washImage(cursor, INK, 0.15, sizes.scale)] : [];
    // Of images with one place and size, Plotly draws only the first.
    const washes = [...foremost, ...lit, ...under, ...ringed];
    return {
      data: [...held(groundOf(terrain), control, sizes), ...traces],
      layout: {
        ...viewport(camera),
        images: [...washes, ...landmarks, ...pictures, ...over],
        shapes: [...shapes, ...arrowShapes(areas, change.arrows, sizes.size)],
      },
      counters: counters.filter(({ id }) => !change.fallen.has(id)),
      names,
    };
  };
}

/** A counter's usual `size` in the board's units, for areas so far `apart`. */
function counterSize(apart, scale) {
  const { least, usual, most } = COUNTER_PIXELS;
  // Counters grow more slowly than the map, so that zooming in uncovers the ground and spreads the piles.
  const size = Math.min(Math.max(0.5 * apart * scale, usual), Math.max(1.1 * apart * scale, least), most) / scale;
  return { size, apart, scale };
}
