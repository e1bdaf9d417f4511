// Plane geometry on the board's points, which are `[x, y]`.

export function bounds(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { left, top, width: right - left, height: top - bottom, centre: [(left + right) / 2, (bottom + top) / 2] };
}

export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

/** The `width` and `height` over which an area's counters can spread without meeting a neighbour's. */
export function roomIn(area, areas) {
  const { width, height } = bounds(area.outline.flat());
  if (area.off_map) return { width: 0.95 * width, height: 0.7 * height };
  const nearest = Math.min(...areas.map((other) => distance(area.centre, other.centre) || width));
  return { width: 0.85 * nearest, height: 0.85 * nearest };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** How far apart the areas of a board with `room` usually are. */
export const spacingOf = ({ areas }) => median(areas.map(({ room }) => room.width));

/** Whether a point lies inside the rings, by the even-odd rule. */
export function contains(rings, [x, y]) {
  let inside = false;
  for (const ring of rings) {
    for (let index = 1; index < ring.length; index++) {
      const [from, to] = [ring[index - 1], ring[index]];
      if (from[1] > y !== to[1] > y && x < from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1])) inside = !inside;
    }
  }
  return inside;
}

/** Many strokes as the `x` and `y` of one trace, with a gap after each. */
export function joined(strokes) {
  const points = strokes.flatMap((stroke) => [...stroke, [null, null]]);
  return { x: points.map(([x]) => x), y: points.map(([, y]) => y) };
}

export const closedPath = (rings) => rings.map((ring) => `M${ring.join("L")}Z`).join("");

/** The point `width` to the left of `[x, y]`, for someone heading from `from` to `to`. */
export function beside([x, y], from, to, width) {
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  return [x - width * Math.sin(heading), y + width * Math.cos(heading)];
}

/** A line that runs `width` to the left of another. */
export function alongside(line, width) {
  return line.map((point, index) => beside(point, line[index - 1] ?? point, line[index + 1] ?? point, width));
}
