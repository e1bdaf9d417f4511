// How the passages of the log look.

import { counted, element, fill } from "../../core/dom.js";
import { namedPieces, positions } from "../../core/timeline.js";
import { diceViews, didMore, talkViews } from "../../event/step.js";
import { lineView } from "../lines.js";
import { isHeading, spoken } from "./passages.js";

const MOST_NAMED = 3;

/** One event. Among the results of a `search` it stands alone, so it names its speaker and has its program's reports. */
export function eventView(page, at, search) {
  const { timeline } = page;
  const frame = timeline.frame(at);
  const talk = search.active ? frame.talk : spoken(frame);
  const heading = !search.active && isHeading(timeline, at);
  const speaker = search.active || heading || at === 1 ? undefined : timeline.frame(at - 1).talk.at(-1)?.player;
  const turn = timeline.turnAt(at);
  const line = lineView(timeline, at, [
    heading && element("strong", {}, (turn.first === at && turn.label) || frame.chapter),
    (didMore(frame) || !talk.length) && element("span", { className: "did" }, diceViews(frame.rolls), search.marked(frame.text)),
    talkViews(page, talk, { speaker, words: search.marked }),
  ]);
  line.classList.toggle("heading", heading);
  return line;
}

/** A run of moves, or a dropped line. While it is shut it shows only the event that `show` was last given. */
export function foldView(page, { kind, first, last }, lineAt, unfold) {
  const lines = element("div");
  const words = kind === "dropped" ? droppedWords : movesWords;
  const label = element("button", { className: "fold", tabIndex: -1, ariaExpanded: "false" }, words(page.timeline, first, last));
  const isOpen = () => label.ariaExpanded === "true";
  const show = (at) => isOpen() || fill(lines, at >= first && at <= last && lineAt(at));
  label.addEventListener("click", () => {
    if (kind === "dropped") return unfold();
    label.ariaExpanded = String(!isOpen());
    if (isOpen()) fill(lines, positions(first, last).map(lineAt));
    else show(page.position);
  });
  return Object.assign(element("div", {}, label, lines), { show });
}

function movesWords(timeline, first, last) {
  const frames = positions(first, last).map((at) => timeline.frame(at));
  const players = distinct(frames.map(({ player }) => player));
  const names = firstNames(frames);
  const named = names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? "…" : "");
  return `${counted(frames.length, "step")}${players.length ? ` by ${players.join(", ")}` : ""}${named && `: ${named}`}`;
}

/** The names of the pieces that were touched first, up to one more than is shown. */
function firstNames(frames) {
  const names = new Set();
  for (const frame of frames) {
    for (const { oldFace } of namedPieces(frame)) {
      const name = oldFace?.name.trim();
      if (name && names.add(name).size > MOST_NAMED) return [...names];
    }
  }
  return [...names];
}

function droppedWords(timeline, first, last) {
  const files = distinct(positions(first, last).map((at) => timeline.frame(at).chapter));
  return `${counted(last - first + 1, "step")} that the players went back on${files.length ? `: ${files.join(", ")}` : ""}`;
}

const distinct = (values) => [...new Set(values)].filter(Boolean);
