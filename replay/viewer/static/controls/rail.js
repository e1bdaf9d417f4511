// The slider, and its marks for turns, battles, logs, notes and disputes.

import { byId, element, fill } from "../core/dom.js";
import { summaryOf } from "../notes/remarks.js";
import { positions, SET_UP } from "../core/timeline.js";

/** The mark at a position: `dispute`, `verdict`, `note` or none. */
export function markAt(timeline, position) {
  const { kind } = timeline.frame(position);
  if (kind === "dispute" || kind === "verdict") return kind;
  return timeline.notes(position).length ? "note" : undefined;
}

export function createRail(page) {
  const { timeline, replay } = page;
  const slider = byId("slider");

  function mark(kind, at, properties, label) {
    const sign = element("i", properties, label);
    Object.assign(sign.dataset, { mark: kind, at });
    sign.style.left = `${(100 * (at - 1)) / (timeline.last - 1)}%`;
    return sign;
  }

  function remarkAt(kind, at) {
    const notes = kind === "note" ? timeline.notes(at) : [];
    const title = notes.map(summaryOf).join("\n") || timeline.frame(at).text;
    return mark(kind, at, { title, onclick: () => page.go(at) }, notes.find(({ data }) => data.mark)?.data.mark);
  }

  function marksAt(at) {
    const { kind, chapter } = timeline.frame(at);
    const remark = markAt(timeline, at);
    return [
      at > SET_UP && timeline.turnAt(at).first === at && !timeline.isDropped(at) && mark("turn", at),
      kind === "combat" && !timeline.isDropped(at) && mark("battle", at),
      Boolean(chapter) && !timeline.isDropped(at) && mark("chapter", at),
      remark && remarkAt(remark, at),
    ];
  }

  function draw() {
    slider.max = timeline.last;
    if (timeline.whole) fill(byId("marks"), positions(1, timeline.last).map(marksAt));
  }

  function show() {
    slider.value = page.position;
    byId("position").textContent = slider.ariaValueText = `${page.position} / ${timeline.last}`;
  }

  byId("rail-key").textContent = [
    `On the timeline, upright lines part the turns and small ticks are ${replay.has.rules ? "battles" : "logs"}.`,
    replay.seats.length ? "A dot is a note, a red diamond a dispute, and a white one a verdict." : "A dot is a note.",
  ].join(" ");
  draw();
  slider.addEventListener("input", () => page.go(slider.valueAsNumber));
  page.on("position", show);
  page.on("grown", draw);
  page.on("grown", show);
}
