// The kinds of remark. `fields` makes a kind's controls from the data so far, and `read` turns their values into data.
// A kind with `offered` is only for the games that it accepts.

import { element } from "../core/dom.js";
import { field, select } from "../play/widgets.js";
import { alike } from "./drawing.js";
import { encoded, MEDIA_TYPES } from "./pictures.js";
import { MARKS } from "./remarks.js";

const MARKDOWN = "Markdown: **bold**, *italic*, lists and links. Ctrl+Enter saves.";

const line = (label, name, value = "", maxLength = 200) =>
  field(label, element("input", { name, value, required: true, maxLength, autocomplete: "off" }));

const captionField = (value = "") =>
  field("Caption", element("input", { name: "caption", value, maxLength: 1000, autocomplete: "off" }));

const prose = (label, value = "", required = false) => [
  field(label, element("textarea", { name: "text", rows: 3, value, required })),
  element("small", {}, MARKDOWN),
];

function marksView(chosen = "") {
  const choice = ([value, title]) => {
    const radio = element("input", { type: "radio", name: "mark", value, checked: value === chosen });
    return element("label", { title }, Object.assign(radio, { ariaLabel: `${value} ${title}`.trim() }), value || "–");
  };
  const choices = Object.entries({ "": "No mark", ...MARKS }).map(choice);
  return element("div", { className: "marks", role: "radiogroup", ariaLabel: "Mark" }, choices);
}

function readNote({ text, mark }) {
  if (!text.trim() && !mark) throw new Error("Write something, or choose a mark.");
  return { text, mark };
}

function readDrawing({ caption }, { sketch: { drawing } }) {
  if (!drawing.arrows.length && !drawing.highlights.length) throw new Error("Draw an arrow or a highlight first.");
  return { ...drawing, caption };
}

function pictureFields({ caption, url }) {
  const file = element("input", { type: "file", name: "file", accept: MEDIA_TYPES.join(), required: true });
  return [!url && field("A PNG, JPEG or WebP", file), captionField(caption)];
}

/** A picture's data. An edit has no file, and keeps the old picture. */
async function readPicture({ file, caption }) {
  return { ...(file && (await encoded(file))), caption };
}

function viewFields({ caption }) {
  const advice = "Move and zoom the map. What is in view when you save becomes a map in the report.";
  return [element("p", {}, advice), captionField(caption)];
}

/** A view's data. Unless the map has moved it keeps its areas, or the map's margin would widen it at every edit. */
function readView({ caption }, { page, firstAreas, firstInView }) {
  const areas = page.areasInView();
  return { areas: firstAreas && alike(areas, firstInView) ? firstAreas : areas, caption };
}

const readText = ({ text }) => ({ text });

function passage(name) {
  return { name, fields: ({ text }) => prose(`The report’s ${name.toLowerCase()}`, text, true), read: readText };
}

/** A side's plan or post-mortem. A seat writes only its own, and an edit keeps its side. */
function account(name) {
  function fields({ id, text }, { page: { seat, board }, remark }) {
    const only = remark?.data.id ?? board.sides.find((side) => side.seat === seat)?.seat;
    const sides = board.sides.filter((side) => !only || side.seat === only).map((side) => [side.seat, side.name]);
    const side = select({ name: "side" }, sides);
    if (id) side.value = id;
    return [field("Side", side), prose(`Its ${name.toLowerCase()}`, text, true)];
  }
  const offered = ({ board }) => board.sides.length > 0;
  return { name, fields, offered, forEachSide: true, read: ({ side, text }) => ({ id: side, text }) };
}

export const KINDS = {
  note: { name: "Note", fields: ({ text, mark }) => [prose("Your note", text), marksView(mark)], read: readNote },
  drawing: {
    name: "Draw",
    fields: ({ caption }) => [
      element("p", {}, "Draw on the map. No order is given meanwhile. Draw a thing again to rub it out."),
      captionField(caption),
    ],
    read: readDrawing,
  },
  bookmark: {
    name: "Bookmark",
    fields: ({ label }) => line("Label", "label", label),
    read: ({ label }) => ({ label }),
  },
  turn: {
    name: "Begin a turn here",
    offered: ({ timeline }) => timeline.hasTabletop,
    fields: ({ label }) => line("The turn’s name", "label", label),
    read: ({ label }) => ({ label }),
  },
  picture: { name: "Picture", fields: pictureFields, read: readPicture },
  view: { name: "Put this view in the report", fields: viewFields, read: readView },
  title: { name: "Title", fields: ({ text }) => line("The report’s title", "text", text), read: readText },
  introduction: passage("Introduction"),
  conclusion: passage("Conclusion"),
  plan: account("Plan"),
  postmortem: account("Post-mortem"),
  date: { name: "Date", fields: ({ text }) => line("When the game was played", "text", text, 100), read: readText },
  signature: {
    name: "Your name",
    offered: ({ seat }) => !seat,
    fields: ({ text }) => line("The name that signs all your notes", "text", text, 100),
    read: readText,
  },
};

export const nounOf = (kind) => (kind === "postmortem" ? "post-mortem" : kind);
