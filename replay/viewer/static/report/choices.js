// The controls for a report's format and options.

import { element, fill } from "../dom.js";
import { field, folded, select } from "../play/widgets.js";

const FORMATS = {
  pdf: "PDF",
  html: "Web page",
  markdown: "Markdown",
  bbcode: "Forum (phpBB)",
  bgg: "BoardGameGeek",
};
const FORUMS = ["bbcode", "bgg"];
const DEPTHS = { standard: "Standard", summary: "Summary", full: "Full" };
const SECTIONS = {
  opening: "Opening",
  turns: "Turns",
  "turning-points": "Turning points",
  charts: "Charts",
  disputes: "Disputes",
  appendix: "Appendix",
};

const given = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value));
const ticked = (group) => [...group.querySelectorAll(":checked")].map(({ value }) => value);

const tick = (value, label, checked = true) =>
  element("label", {}, element("input", { type: "checkbox", value, checked }), label);

/** `story()` gives the options that decide what is told, and `all()` adds the format and its own. */
export function createChoices(page) {
  const format = select({ onchange: () => (forum.hidden = !FORUMS.includes(format.value)) }, Object.entries(FORMATS));
  const depth = select({}, Object.entries(DEPTHS));
  const [first, last] = [select({}, []), select({}, [])];
  const seat = select({}, [["", "A spectator's: safe to post"], ...(page.seat ? [[page.seat, page.seat]] : [])]);
  const sections = element("fieldset", {}, element("legend", {}, "Sections"));
  sections.append(...Object.entries(SECTIONS).map(([value, label]) => tick(value, label)));
  const authors = element("fieldset", {});
  const base = element("input", { type: "url", maxLength: 500, placeholder: "https://" });
  const length = element("input", { type: "number", min: 1 });
  const forum = element(
    "div",
    { className: "pair", hidden: true },
    field("Images' address", base),
    field("Characters in a post", length),
  );

  function keepUp() {
    const turns = [...new Set(page.timeline.turns.map(({ name }) => name))].filter(Boolean);
    offerTurns(first, "The start", turns);
    offerTurns(last, "The end", turns);
    offerAuthors(authors, page.timeline);
  }

  function story() {
    const chosen = given({ depth: depth.value, first_turn: first.value, last_turn: last.value, seat: seat.value });
    const some = authors.querySelector("input:not(:checked)");
    return { ...chosen, sections: ticked(sections), ...(some && { authors: ticked(authors) }) };
  }

  function all() {
    const posting = forum.hidden ? {} : given({ image_base: base.value, post_length: length.valueAsNumber });
    return { format: format.value, ...story(), ...posting };
  }

  keepUp();
  page.on("grown", keepUp);
  const fields = [
    element("div", { className: "pair" }, field("Format", format), field("Depth", depth)),
    forum,
    folded(
      "Turns, sections, notes and point of view",
      element("div", { className: "pair" }, field("From", first), field("To", last)),
      sections,
      authors,
      page.seat && field("Point of view", seat, "Your seat's shows your secrets and private notes."),
    ),
  ];
  return { fields, story, all };
}

function offerTurns(control, blank, turns) {
  const { value } = control;
  fill(control, new Option(blank, ""), ...turns.map((turn) => new Option(turn, turn, false, turn === value)));
}

function offerAuthors(group, timeline) {
  const unticked = [...group.querySelectorAll("input:not(:checked)")].map(({ value }) => value);
  const names = [...new Set(timeline.commentary.map(({ author }) => author))];
  const ticks = names.map((name) => tick(name, name, !unticked.includes(name)));
  fill(group, element("legend", {}, "Notes by"), ticks).hidden = !names.length;
}
