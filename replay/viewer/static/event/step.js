// A step at a table with no rules: what was said in it, what was rolled, and the pieces that it touched.

import { counted, element } from "../core/dom.js";
import { namedPieces } from "../core/timeline.js";
import { faceView } from "../surface/faces.js";
import { playerView } from "../status/players.js";

const [MOST_PIECES, PIECE_PIXELS] = [8, 36];

/** Whether a frame's text tells more than its talk does. */
export const didMore = ({ text, talk }) =>
  text !== talk.map((line) => (line.player ? `${line.player}: ${line.text}` : line.text)).join(" ");

/** Lines of talk, each under its speaker's name unless that is the last `speaker` again. `words` shows some text. */
export function talkViews(page, talk, { speaker, words = (text) => text } = {}) {
  return talk.map(({ player, text, like_a_roll: typed }, index) =>
    element(
      "span",
      { className: player ? "said" : "said reported" },
      Boolean(player) && player !== (index ? talk[index - 1].player : speaker) && [playerView(page, player), " "],
      words(text),
      typed && element("i", {}, " (typed, not rolled)"),
    ),
  );
}

export function diceViews(rolls) {
  return rolls.flatMap(({ faces }) => faces).map((face) => element("b", { className: "pip", ariaHidden: "true" }, face));
}

export function stepView(page, position) {
  const frame = page.timeline.frame(position);
  const told = didMore(frame);
  const caption = told ? [diceViews(frame.rolls), frame.text] : talkViews(page, frame.talk);
  return [
    page.timeline.isDropped(position) && element("p", { className: "gone-back" }, "The players later went back on this."),
    element("p", { className: "headline" }, element("span", { id: "caption" }, caption)),
    told && talkViews(page, frame.talk),
  ];
}

export function touchedView(page, position) {
  const frame = page.timeline.frame(position);
  const views = namedPieces(frame).slice(0, MOST_PIECES).map(({ id: piece, oldFace, face = oldFace }) => {
    const pick = { className: "pick", title: face?.name, onclick: () => page.emit("pick", { piece }) };
    return face && element("button", { ...pick, ariaLabel: face.name || "A piece" }, faceView(face, PIECE_PIXELS));
  });
  const rest = frame.pieces.length - MOST_PIECES;
  return views.length > 0 && element("p", { className: "touched" }, views, rest > 0 && `and ${counted(rest, "other")}`);
}
