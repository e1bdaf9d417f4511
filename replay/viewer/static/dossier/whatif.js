// "Would it have mattered?": another reading, other data, or an order that was never given.

import { element, fill } from "../core/dom.js";
import { citation } from "../core/links.js";
import { encodedFiles } from "../core/files.js";
import { gameRequest } from "../core/api.js";
import { differenceView, link } from "./view.js";

export function whatIfForm(page, dossier) {
  const reading = element("select", {}, element("option", { value: "" }, "As played"), readingOptions(page, dossier));
  const files = element("input", { type: "file", multiple: true });
  const whole = element("input", { type: "checkbox" });
  const order = element("input", { type: "text", autocomplete: "off" });
  const answer = element("div", { className: "answer", role: "status" });
  const instead = Math.max((dossier.order?.position ?? dossier.step[0].position) - 1, 1);

  async function question() {
    const supposed = {
      readings: reading.value ? JSON.parse(reading.value) : {},
      data_base64: await encodedFiles(files.files),
    };
    if (order.value.trim()) return { ...supposed, order: order.value, at: instead };
    return whole.checked ? supposed : { ...supposed, at: dossier.position };
  }

  async function onsubmit(event) {
    event.preventDefault();
    fill(answer, "Judging…");
    try {
      const found = await gameRequest("/whatif", { body: await question() });
      fill(answer, element("p", { className: "subject" }, found.text), (found.pairs ? comparison : trial)(page, found));
    } catch (error) {
      fill(answer, element("p", { className: "alarm" }, error.message));
    }
    answer.scrollIntoView({ block: "nearest" });
  }

  return element(
    "form",
    { onsubmit },
    element("h3", {}, "Would it have mattered?"),
    element("label", {}, "Another reading", reading),
    element("label", {}, "Other data files", files),
    element("label", {}, whole, " Judge the whole game"),
    element("label", {}, `Or another order, after #${instead}`, order),
    element("button", {}, "Judge it"),
    answer,
  );
}

/** The options of the readings menu. Those that the rulings used come first. */
function readingOptions(page, { rulings }) {
  const used = new Set(rulings.flatMap(({ readings }) => readings.map(({ id }) => id)));
  return Object.entries(page.replay.readings)
    .filter(([, { choices }]) => Object.keys(choices).length > 1)
    .sort(([one], [other]) => used.has(other) - used.has(one))
    .map(([id, { question, choices }]) =>
      element(
        "optgroup",
        { label: used.has(id) ? `Used here: ${question}` : question },
        Object.entries(choices).map(([choice, words]) =>
          element("option", { value: JSON.stringify({ [id]: choice }) }, `${id} = ${choice}: ${words}`),
        ),
      ),
    );
}

const paragraphs = (texts) => texts.map((text) => element("p", {}, text));

function comparison(page, { pairs, fork_at: at, readings }) {
  const side = (title, texts) => element("div", {}, element("b", {}, title), paragraphs(texts));
  return [
    at && element("button", { type: "button", onclick: () => page.emit("fork", { at, readings }) }, `Fork at #${at}`),
    pairs.map(({ position, order, played, otherwise, differences, parts }) => [
      element("p", { className: parts ? "alarm" : "" }, link(page, position), ` ${order}`),
      element("div", { className: "sides" }, side("As played", played), side("Otherwise", otherwise)),
      differences.map(differenceView),
    ]),
  ];
}

function trial(page, { events, odds }) {
  const shifts = (odds?.modifiers ?? []).map(({ by, reason, rule }) => `${by > 0 ? "+" : ""}${by} ${reason} (${citation(page, rule)})`);
  return paragraphs([...events, ...(odds ? [odds.text] : []), ...shifts]);
}
