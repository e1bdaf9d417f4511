// A counter in a draft: the API's, but with "0", "1" or "" as its `side`, so that a side can be renamed.

import { element } from "../../core/dom.js";
import { ask, LONGEST_NAME, stemOf } from "../controls.js";
import { namedSides } from "../sides.js";

const PICTURE = /\.(png|jpe?g|webp)$/i;
const FACE = /^(.+?)[-_ ](front|back)$/i;

export const picturesOf = (counter) => [counter.front_picture, counter.back_picture].filter(Boolean);

export function wantedCounter({ side, count, ...counter }, sides) {
  const given = Object.entries({ ...counter, side: sides[side]?.trim() }).filter(([, value]) => value);
  return { ...Object.fromEntries(given), count: Number(count || 1) };
}

/**
 * Have the server check and draw `counters`, and then the rows of the file `csv`, which may name the files `pictures`.
 * Gives `{ counter, faces }` for each.
 */
export async function drawn(draft, counters, csv, pictures = []) {
  const { sides } = draft.design;
  const decks = draft.design.decks.flatMap(({ name }) => name.trim() || []);
  const wanted = counters.map((counter) => wantedCounter(counter, sides));
  const choices = { sides: namedSides(sides), counters: wanted, decks, csv: csv?.name };
  const answer = await ask("counters", draft.body(choices, counters.flatMap(picturesOf), csv && [csv, ...pictures]));
  const numberOf = (side) => (side ? String(sides.findIndex((name) => name.trim() === side)) : "");
  return answer.counters.map(({ faces, ...counter }) => ({
    counter: { ...counter, side: numberOf(counter.side) },
    faces,
  }));
}

export const faceViews = (faces) => faces.map((src, back) => element("img", { src, alt: back ? "Back" : "Front" }));

/** A counter for each picture, named after it. `tank-back.png` is the back of `tank.png` or `tank-front.png`. */
function countersOfPictures(pictures) {
  const counters = [];
  const parts = ({ chosen, kept }) => {
    const [, name, face] = FACE.exec(stemOf(chosen)) ?? [null, stemOf(chosen), "front"];
    return { name: name.slice(0, LONGEST_NAME), kept, back: face.toLowerCase() === "back" };
  };
  for (const { name, kept, back } of pictures.map(parts).sort((one, other) => one.back - other.back)) {
    const front = back && counters.find((counter) => counter.name === name && !counter.back_picture);
    if (front) front.back_picture = kept;
    else counters.push({ name, side: "", front_picture: kept });
  }
  return counters;
}

/** As `drawn`, for the rows of the one CSV among `files`. The pictures that they name are kept. */
export async function fromCsv(draft, files) {
  const [csv, ...others] = files.filter(({ name }) => !PICTURE.test(name));
  if (!csv || others.length) throw new Error("Choose one CSV file, with any pictures that it names.");
  const pictures = files.filter((file) => file !== csv);
  const rows = await drawn(draft, [], csv, pictures);
  const kept = new Map();
  for (const name of new Set(rows.flatMap(({ counter }) => picturesOf(counter)))) {
    kept.set(name, await draft.keep(pictures.find((file) => file.name === name)));
  }
  for (const { counter } of rows) {
    for (const key of ["front_picture", "back_picture"]) counter[key] = kept.get(counter[key]);
  }
  return rows;
}

/** As `drawn`, for counters made of pictures, which are kept. */
export async function fromPictures(draft, files) {
  const pictures = [];
  for (const file of files) pictures.push({ chosen: file.name, kept: await draft.keep(file) });
  return drawn(draft, countersOfPictures(pictures)).catch((error) => {
    for (const { kept } of pictures) draft.drop(kept);
    throw error;
  });
}
