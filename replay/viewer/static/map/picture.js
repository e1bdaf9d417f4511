// Small SVG pictures, and laying them on the map.

export function picture(body, view = [0, 0, 100, 100]) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${view.join(" ")}" text-anchor="middle"
    font-family="Helvetica, Arial, sans-serif" font-weight="bold">${body}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** A square layout image, centred on a point of the board. */
export function placed(image, x, y, side) {
  return { ...image, x, y, sizex: side, sizey: side, xref: "x", yref: "y", xanchor: "center", yanchor: "middle" };
}
