// A dossier laid out in its tab, with the answer about supply first.

import { capitalised, element } from "../core/dom.js";
import { lighting, positionLink, ruleView } from "../core/links.js";

const HOLDS = "#1b7f3b";
const CUT = "#d21f12";

export function supplyMarks({ supply, pieces }) {
  const lines = supply.map(({ line }) => line);
  return {
    pieces,
    paths: lines.map(({ path, holds }) => ({ areas: path, colour: holds ? HOLDS : CUT, dashed: !holds })),
    areas: [...new Set(lines.flatMap((line) => line.cut_at))].map((id) => ({ id, colour: CUT, label: "cut" })),
  };
}

/** `open` shows the dossier of another position. */
export function dossierView(page, dossier, tools, open) {
  const { position, text, remarks, check, disputes, supply, order, die, declared, rulings, earlier, step } = dossier;
  const told = (event, ...more) => element("p", {}, link(page, event.position), " ", event.text, more);
  const why = (event) => element("button", { className: "why", onclick: () => open(event.position) }, "Why?");
  return [
    element("p", { className: "subject" }, link(page, position), " ", text),
    tools,
    remarks.map((remark) => element("p", { className: "alarm" }, remark)),
    element("p", { className: check.agrees ? "" : "alarm" }, check.text),
    check.differences.map(differenceView),
    disputes.map(({ number, outcome, events }) =>
      part(
        `Dispute ${number}${outcome ? "" : ", still open"}`,
        events.map((event) => told(event)),
      ),
    ),
    part(
      "Supply",
      supply.map((one) => supplyView(page, one)),
    ),
    part(
      "Declared facts that it rests on",
      declared.map((fact) => told(fact)),
    ),
    order && part("The order", [told(order), hashView("hash", order.hash)]),
    die && part("The die", [told(die), Object.entries(die.proof).map((pair) => hashView(...pair))]),
    rulings.map((ruling) => rulingView(page, ruling)),
    part(
      "It follows from",
      earlier.map((event) => told(event, why(event))),
    ),
    part(
      "The whole step",
      step.map((event) => told(event)),
    ),
  ];
}

export function differenceView({ what, recorded, judged }) {
  const shown = (value) => (Array.isArray(value) ? value.join(", ") : String(value ?? "")) || "none";
  return element("p", { className: "faint" }, `${what}: recorded ${shown(recorded)}; judged ${shown(judged)}`);
}

export const link = (page, position) => positionLink(page, position, `#${position}`);
const part = (title, items) => items.length > 0 && [element("h3", {}, title), items];
const hashView = (name, value) => element("p", { className: "faint" }, `${name}: `, element("code", {}, value));

function causesView(page, causes) {
  const items = causes.map(({ text, since, event }) =>
    element("li", {}, `${text} since `, link(page, since), ": ", element("i", {}, event)),
  );
  return items.length > 0 && element("ul", {}, items);
}

function supplyView(page, { pieces, text, line, why }) {
  const verdict = element("p", { className: line.holds ? "" : "alarm" }, text);
  return [lighting(page, verdict, { pieces, areas: line.path }), causesView(page, why)];
}

function rulingView(page, { position, cited, summary, working, modifiers, inputs, readings, sources, lookups }) {
  const figure = ({ label, value, note }) =>
    element("p", {}, `${label}: `, element("b", {}, value), note && ` (${note})`);
  const ground = (one) => groundView(page, one);
  return [
    element("h3", {}, "Ruling ", link(page, position), `, under ${cited}`),
    element("p", { className: "faint" }, summary),
    working.opening.map(figure),
    modifiers.map(ground),
    working.closing.map(figure),
    lookups?.explanations.map((text) => element("p", {}, text)),
    part("What it took as true", inputs.map(ground)),
    part(
      "Readings",
      readings.map(({ question, answer, why }) => element("p", { title: why }, question, " ", element("b", {}, answer))),
    ),
    part(
      "Where its values come from",
      Object.entries(sources).map(([source, values]) =>
        element("p", { className: "faint" }, element("b", {}, `${capitalised(source)}: `), values.join(" · ")),
      ),
    ),
  ];
}

function groundView(page, { name, value, rule, why, cause, ...about }) {
  const given = [element("b", {}, value), cause ? ` (${cause}) ` : " "];
  const line = element("p", {}, `${capitalised(name)}: `, given, ruleView(page, rule));
  return [lighting(page, line, about), causesView(page, why)];
}
