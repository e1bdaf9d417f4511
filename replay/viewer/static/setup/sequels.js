// Set-ups that come from a stored game: the same one again, or an import carried on from a position.

import { blankTerms, startStep, termsFields, wantedTerms } from "./start.js";
import { hint, row, step } from "./controls.js";
import { namedSides, sideFields } from "./sides.js";
import { selectSeat, tabToken } from "../core/seats.js";
import { element } from "../core/dom.js";
import { request } from "../core/api.js";

/** The path of a stored game, and the token with which this browser reads it. */
function source(id) {
  selectSeat(id);
  return { path: `/games/${encodeURIComponent(id)}`, token: tabToken(id) };
}

export async function againSteps(id) {
  const { path, token } = source(id);
  const { title } = await request(path, { token });
  const terms = { ...blankTerms(), title };
  const body = () => wantedTerms(terms);
  return {
    heading: "Play this set-up again",
    remark: `A new game with the sides, maps and counters that “${title}” began with.`,
    steps: startStep(termsFields(terms), { path: `${path}/again`, token, body, title: () => terms.title || title }),
  };
}

export async function playOnSteps(id, at) {
  const { path, token } = source(id);
  const { name, position, lacks, sides: suggested } = await request(`${path}/play-on?at=${at}`, { token });
  const [terms, sides] = [blankTerms(), suggested.slice(0, 2)];
  const title = () => terms.title.trim() || name;
  const body = () => ({ at: position, sides: namedSides(sides), ...wantedTerms(terms), title: title() });
  const lacking = lacks.map((words) => element("li", {}, words));
  return {
    heading: `Play on from position ${position}`,
    remark: `A new game of ${name}, with its art, and each piece where it lies. The import is left as it is.`,
    steps: [
      step(
        "Game",
        row(sideFields(sides)),
        lacks.length > 0 && [hint("What the new game will lack:"), element("ul", { className: "lacks" }, lacking)],
      ),
      startStep(termsFields(terms), { path: `${path}/play-on`, token, body, title }),
    ],
  };
}
