// Upright rectangles on a surface, each `{ left, top, right, bottom }`, and the way to and from the camera's points.

/** The camera and the figure count `y` upwards, and a surface counts it downwards. */
export const plotted = ({ x, y }) => [x, -y];
export const unplotted = (surface, [x, y]) => ({ surface, x: Math.round(x), y: Math.round(-y) });

export const plottedCorners = ({ left, top, right, bottom }) => [
  [left, -top],
  [right, -top],
  [right, -bottom],
  [left, -bottom],
];

export const around = ({ x, y }, across, down = across) => ({
  left: x - across,
  top: y - down,
  right: x + across,
  bottom: y + down,
});

export const moved = ({ left, top, right, bottom }, x, y) => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});

export const grown = ({ left, top, right, bottom }, by) => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});

export const united = (one, other) => ({
  left: Math.min(one.left, other.left),
  top: Math.min(one.top, other.top),
  right: Math.max(one.right, other.right),
  bottom: Math.max(one.bottom, other.bottom),
});

/** What two boxes that meet have in common. */
export const common = (one, other) => ({
  left: Math.max(one.left, other.left),
  top: Math.max(one.top, other.top),
  right: Math.min(one.right, other.right),
  bottom: Math.min(one.bottom, other.bottom),
});

export const meet = (one, other) =>
  one.left <= other.right && other.left <= one.right && one.top <= other.bottom && other.top <= one.bottom;

/** The box that holds this one once it is turned clockwise about the origin. */
export function turned(box, degrees) {
  if (!degrees) return box;
  const [cos, sin] = [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
  const corners = plottedCorners(box).map(([x, up]) => ({ x: x * cos + up * sin, y: x * sin - up * cos }));
  return corners.map((corner) => around(corner, 0)).reduce(united);
}

export const radians = (degrees) => (degrees * Math.PI) / 180;
