// The Log tab of a game with no rules: the players' talk and rolls, with the moves folded between, and a search.

import { byId, counted, element, fill } from "../../core/dom.js";
import { bindKeys } from "../../controls/keys.js";
import { listenToLines, markCurrent, scrollToLine, unfolder } from "../lines.js";
import { passagesOf } from "./passages.js";
import { Scroller } from "./scroller.js";
import { Search } from "./search.js";
import { eventView, foldView } from "./views.js";

export function createTalk(page) {
  const { timeline } = page;
  const log = Object.assign(byId("log"), { className: "talk" });
  const search = new Search(timeline);
  const scroller = new Scroller(log, passageView);
  const field = element("input", { id: "search", type: "search", placeholder: "Search talk, units, places", ariaLabel: "Search the log" });
  const chapters = element("select", { id: "chapters", ariaLabel: "Go to a log" });
  const count = element("span", { id: "filter-count", role: "status" });
  const found = element("p", { id: "filtered" }, count);
  fill(byId("filters"), field, chapters, found).className = "talk";
  const unfold = unfolder(timeline);
  let passages, shown;

  function lineAt(at) {
    const line = eventView(page, at, search);
    return at === page.position ? Object.assign(line, { ariaCurrent: "step", tabIndex: 0 }) : line;
  }

  function passageView(index) {
    const passage = passages[index];
    return passage.kind === "line" ? lineAt(passage.first) : foldView(page, passage, lineAt, () => unfold.click());
  }

  function draw() {
    passages = search.active
      ? search.found().map((at) => ({ kind: "line", first: at, last: at }))
      : passagesOf(timeline, page.replay.seats.length > 0);
    [found.hidden, unfold.hidden] = [!search.active, !timeline.droppedCount];
    count.textContent = `${counted(passages.length, "event")} found`;
    const named = timeline.chapters.filter(({ name }) => name);
    const label = ({ name, first }) => (timeline.isDropped(first) ? `${name} (dropped)` : name);
    fill(chapters, named.map((chapter) => element("option", { value: chapter.first }, label(chapter)))).hidden = named.length < 2;
    const focused = log.contains(document.activeElement);
    scroller.reset(passages.length);
    follow(focused);
  }

  /** Show the passage of the page's position, or among the results of a search the nearest before it. */
  function follow(focused = log.contains(document.activeElement)) {
    const { position } = page;
    chapters.value = timeline.chapters.findLast(({ first }) => first <= position)?.first;
    if (!passages.length) return;
    const index = passages.findLastIndex(({ first }) => first <= position);
    shown?.show?.();
    shown = scroller.item(Math.max(index, 0));
    shown.show?.(position);
    markCurrent(log, position, focused);
    requestAnimationFrame(reveal);
  }

  function reveal() {
    if (!shown?.isConnected) return;
    scroller.topUp();
    scrollToLine(log, log.querySelector("[aria-current]") ?? shown);
  }

  /** The position of the line above or below. In the talk, that passes over the folded moves. */
  function neighbour(direction) {
    const lines = passages.filter(({ kind }) => kind === "line").map(({ first }) => first);
    return direction > 0 ? lines.find((at) => at > page.position) : lines.findLast((at) => at < page.position);
  }

  draw();
  page.on("position", () => follow());
  page.on("grown", () => {
    search.forget();
    draw();
  });
  new ResizeObserver(reveal).observe(log);
  listenToLines(page, neighbour);
  unfold.addEventListener("change", draw);
  chapters.addEventListener("change", () => page.go(Number(chapters.value)));
  field.addEventListener("input", () => {
    search.query = field.value;
    draw();
  });
  field.addEventListener("keydown", ({ key, shiftKey }) => {
    if (key !== "Enter" || !search.active) return;
    page.move(() => neighbour(shiftKey ? -1 : 1) ?? passages.at(shiftKey ? -1 : 0)?.first);
  });
  bindKeys("Search the log", {
    "/": () => {
      page.emit("reveal", "journal");
      field.select();
    },
  });
}
