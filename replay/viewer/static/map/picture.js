// Small SVG pictures, and laying them on the map.

export function picture(body, view = [0, 0, 100, 100]) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${view.join(" ")}" text-anchor="middle"
    font-family="Helvetica, Arial, DejaVu Sans Condensed, sans-serif" font-weight="bold">${body}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** A square layout image, centred on a point of the board. */
export function placed(image, x, y, side) {
  return { ...image, x, y, sizex: side, sizey: side, xref: "x", yref: "y", xanchor: "center", yanchor: "middle" };
}

export const INK = "#1d1a15";
export const PAPER = "#fffaf0";
export const BLOOD = "#d21f12";
export const LIT = "#ffe14d";
export const PICKED = "#19e3ff";

export const escaped = (words) => String(words).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export function text(words, x, y, size, colour) {
  return `<text x="${x}" y="${y}" font-size="${size}" fill="${colour}">${escaped(words)}</text>`;
}

export function disc(x, y, radius, colour, rim) {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}" stroke="${rim}" stroke-width="${radius / 7}"/>`;
}
