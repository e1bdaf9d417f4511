// Shows a remark: in full beside its event, and in brief in the log and on the timeline.

import { capitalised, counted, element } from "../core/dom.js";
import { blockViews, wordsOf } from "./markdown.js";
import { pictureView } from "./pictures.js";

export const MARKS = {
  "!": "Good",
  "?": "A mistake",
  "!!": "Brilliant",
  "??": "A blunder",
  "!?": "Interesting",
  "?!": "Dubious",
};

export const ANNOTATOR = "annotator";

const UNPROVED = "This came with an uploaded file, and nothing shows who wrote it.";
const SEATLESS = /^(record|annotator|earlier annotator( \d+)?)$/;
const LONGEST_BRIEF = 160;

const labelled = (label, words) => (words ? `${label}: ${words}` : label);

function drawn({ arrows, highlights }) {
  const some = (strokes, noun) => (strokes.length ? [counted(strokes.length, noun)] : []);
  return [...some(arrows, "arrow"), ...some(highlights, "highlight")].join(" and ");
}

export function summaryOf({ kind, data, blocks }) {
  if (kind === "note") return wordsOf(blocks);
  if (kind === "title") return data.text;
  if (kind === "drawing") return labelled("Drawing", data.caption || drawn(data));
  if (kind === "view") return labelled("View for the report", data.caption);
  if (kind === "paragraph") return labelled(data.id, data.text || "hidden");
  return labelled(capitalised(kind), data.label ?? data.caption ?? data.text);
}

export function remarkView(remark) {
  const { kind, data, blocks } = remark;
  const body = blocks?.length ? blockViews(blocks) : element("p", {}, summaryOf(remark));
  const picture = kind === "picture" && pictureView(remark);
  return element("div", { className: "note remark" }, markView(data), body, picture, signature(remark));
}

/** A remark in one line. It holds no link or button, since it may be put inside one. */
export function briefView(remark) {
  const summary = summaryOf(remark);
  const brief = summary.length > LONGEST_BRIEF ? `${summary.slice(0, LONGEST_BRIEF).toWellFormed()}…` : summary;
  return element("span", { className: "note" }, markView(remark.data), brief, signature(remark));
}

function markView({ mark }) {
  return Boolean(mark) && element("b", { className: "mark", title: MARKS[mark] }, mark, " ");
}

/** Whether an author may edit or withdraw a remark. Whoever uploads a typed record may work on its notes. */
export const mayChange = (author, remark) =>
  remark.author === author || (author === ANNOTATOR && remark.author === "record" && remark.kind !== "signature");

/** For the editor of a remark that came in a record, the warning that it changes hands. */
export const takeoverView = (remark) =>
  remark?.author === "record" && element("small", {}, "This came with the record. Once saved, it is signed as yours.");

/** Whose a remark is. A seat follows its player's name, and other authors are known by their signatures alone. */
export function nameOf({ author, name }) {
  if (SEATLESS.test(author)) return name || "Anonymous";
  return name ? `${name} (${author})` : author;
}

function signature({ private: secret, unproved, ...remark }) {
  const doubt = unproved && element("span", { title: UNPROVED }, " · unproved");
  return element("cite", {}, nameOf(remark), Boolean(secret) && " · private", doubt);
}
