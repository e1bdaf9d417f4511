// The controls for a report's format and options.

import { element, fill } from "../core/dom.js";
import { field, folded, select } from "../play/widgets.js";
import { nameOf } from "../notes/remarks.js";
import { createDraftChoice } from "./draft.js";
import { gameRequest } from "../core/api.js";

const FORMATS = {
  pdf: "PDF",
  html: "Web page",
  markdown: "Markdown",
  bbcode: "Forum (phpBB)",
  bgg: "BoardGameGeek",
  draft: "Draft, to edit anywhere",
  gif: "The campaign as a GIF",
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

/** `view()` says whose view every download gives. `story()` adds what a report tells, `drafted()` any draft, and `all()` its format. */
export function createChoices(page) {
  const format = select({ onchange: () => (forum.hidden = !FORUMS.includes(format.value)) }, Object.entries(FORMATS));
  const depth = select({}, Object.entries(DEPTHS));
  const [first, last] = [select({}, []), select({}, [])];
  const seat = select({ autocomplete: "off" }, [["", "A spectator's: safe to post"]]);
  const viewField = field("Point of view", seat, "For the report and for every download below.");
  offerOwnView(page, seat, viewField);
  const sections = element("fieldset", {}, element("legend", {}, "Sections"));
  sections.append(...Object.entries(SECTIONS).map(([value, label]) => tick(value, label)));
  const authors = element("fieldset", {});
  const draft = createDraftChoice();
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

  const view = () => given({ seat: seat.value });

  function story() {
    const chosen = given({ depth: depth.value, first_turn: first.value, last_turn: last.value, ...view() });
    const some = authors.querySelector("input:not(:checked)");
    return { ...chosen, sections: ticked(sections), ...(some && { authors: ticked(authors) }) };
  }

  const drafted = () => ({ ...story(), ...draft.chosen() });

  function all() {
    const posting = forum.hidden ? {} : given({ image_base: base.value, post_length: length.valueAsNumber });
    if (format.value === "gif") return given({ format: "gif", first_turn: first.value, last_turn: last.value, ...view() });
    return { format: format.value, ...drafted(), ...posting };
  }

  keepUp();
  page.on("grown", keepUp);
  const fields = [
    viewField,
    element("div", { className: "pair" }, field("Format", format), field("Depth", depth)),
    forum,
    folded(
      "Turns, sections and notes",
      element("div", { className: "pair" }, field("From", first), field("To", last)),
      sections,
      authors,
    ),
    folded("Set an edited draft", draft.view),
  ];
  return { fields, view, story, drafted, all };
}

/** Offer a private point of view to whoever may see more than a spectator: a seat, or the annotator of a copy. */
async function offerOwnView({ seat, readOnly }, control, holder) {
  holder.hidden = !seat;
  if (seat) control.add(new Option(`${seat}'s own: private, with your secrets and notes`, seat));
  if (!readOnly) return;
  const { author } = await gameRequest("/commentary").catch(() => ({}));
  holder.hidden = !author;
  if (author) control.add(new Option("All of this copy: private, with any secrets", author));
}

function offerTurns(control, blank, turns) {
  const { value } = control;
  fill(control, new Option(blank, ""), ...turns.map((turn) => new Option(turn, turn, false, turn === value)));
}

function offerAuthors(group, timeline) {
  const unticked = [...group.querySelectorAll("input:not(:checked)")].map(({ value }) => value);
  const names = [...new Set(timeline.commentary.map(({ author }) => author))];
  const label = (name) => nameOf(timeline.commentary.find(({ author }) => author === name));
  const ticks = names.map((name) => tick(name, label(name), !unticked.includes(name)));
  fill(group, element("legend", {}, "Notes by"), ticks).hidden = !names.length;
}
