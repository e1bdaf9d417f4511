// The tools that are forms: dice, talk, turns, tracks and the result. Each is `{ view, show(answer) }`.

import { element, fill } from "../../core/dom.js";
import { button, field, form, submitButton } from "../../play/widgets.js";
import { quoted } from "../orders.js";

const LONGEST_TEXT = 300;

const text = (properties) =>
  element("input", { required: true, autocomplete: "off", maxLength: LONGEST_TEXT, ...properties });
const tool = (...children) => element("div", { className: "tool" }, children);

/** A form for one order. It takes no second order while one is on its way, and `spent` is emptied once it is taken. */
function orderForm(give, order, spent, ...children) {
  const submit = async () => {
    if (view.ariaBusy === "true") return;
    view.ariaBusy = "true";
    const sent = spent?.value;
    if ((await give(order())) && spent && spent.value === sent) spent.value = "";
    view.ariaBusy = "false";
  };
  const view = form({ className: "with-button" }, submit, children);
  return view;
}

export function diceTool(page, { give }) {
  const dice = text({
    value: "1d6",
    pattern: " *\\d*[dD]\\d+ *",
    title: "Such as 2d6 or 1d10",
    autocapitalize: "off",
    className: "short",
  });
  const purpose = text({ placeholder: "such as the attack on 0705" });
  const order = () => `roll ${dice.value.trim()} for ${purpose.value.trim()}`;
  const last = element("p", { className: "thrown", role: "status" });
  function show() {
    const { timeline } = page;
    const at = timeline.seek(timeline.last + 1, -1, (position) => timeline.frame(position).rolls.length > 0);
    fill(last, at && timeline.frame(at).text);
  }
  return {
    view: tool(
      orderForm(give, order, purpose, field("Dice", dice), field("Purpose", purpose), submitButton("Roll")),
      last,
    ),
    show,
  };
}

export function talkTool(_, { give }) {
  const words = text();
  return {
    view: tool(
      orderForm(give, () => `say ${words.value.trim()}`, words, field("Say something", words), submitButton("Say")),
    ),
  };
}

/** The likely name of the next turn, if the name of this one ends in a number. */
function turnAfter(name) {
  if (!name) return "Turn 1";
  return /\d$/.test(name) ? name.replace(/\d+$/, (number) => Number(number) + 1) : "";
}

export function turnTool(page, { give }) {
  const [turn, phase] = [text(), text()];
  const phases = element("datalist", { id: "phases" });
  phase.setAttribute("list", phases.id);
  const begin = (verb, label, name) =>
    orderForm(give, () => `${verb} ${name.value.trim()}`, name, field(label, name), submitButton(`Begin the ${verb}`));
  function show() {
    const { timeline } = page;
    const now = timeline.scene(timeline.last).turn;
    if (!turn.value && turn !== document.activeElement) turn.value = turnAfter(now);
    const used = new Set(timeline.turns.flatMap((one) => one.phases.map(({ name }) => name)).filter(Boolean));
    if (used.size !== phases.children.length)
      fill(
        phases,
        [...used].map((value) => element("option", { value })),
      );
  }
  return { view: tool(begin("turn", "Next turn", turn), begin("phase", "Next phase", phase), phases), show };
}

export function tracksTool(page, { give }) {
  const list = element("div", { className: "piles" });
  const number = (properties) =>
    element("input", { type: "number", required: true, className: "short", ...properties });
  const setting = (name, value) => `set ${quoted(name)} to ${Number(value)}`;
  const views = new Map();

  function trackView(name) {
    const value = number();
    const set = Object.assign(submitButton("Set"), { ariaLabel: `Set ${name}` });
    const step = (sign, by) => {
      const press = () => give(setting(name, (value.value = Number(value.value) + by)));
      return Object.assign(button(sign, press), { ariaLabel: `${name} ${sign}1` });
    };
    const view = orderForm(
      give,
      () => setting(name, value.value),
      null,
      field(name, value),
      step("−", -1),
      step("+", 1),
      set,
    );
    list.append(view);
    return { view, value };
  }

  function show() {
    const { tracks } = page.timeline.scene(page.timeline.last);
    for (const name of Object.keys(tracks)) if (!views.has(name)) views.set(name, trackView(name));
    for (const [name, { view, value }] of views) {
      view.hidden = !Object.hasOwn(tracks, name);
      if (value !== document.activeElement) value.value = tracks[name] ?? "";
    }
  }

  const [name, start] = [text(), number({ value: 0 })];
  const order = () => setting(name.value.trim(), start.value);
  const adding = orderForm(
    give,
    order,
    name,
    field("New track", name),
    field("Value", start),
    element("button", { className: "action" }, "Add"),
  );
  return { view: tool(list, Object.assign(adding, { className: "with-button finder" })), show };
}

/** The order that offers a result. */
const declaring = (winner) => (winner ? `result ${quoted(winner)} wins` : "result drawn");

export function resultTool(page, { give }) {
  const { seats } = page.replay;
  const choices = [...seats, null].map((winner) =>
    element("option", { value: declaring(winner) }, winner ? `${winner} wins` : "Drawn"),
  );
  const result = element("select", { required: true }, element("option", { value: "" }, "Choose…"), choices);
  const alone = seats.length === 1;
  const hint = element("small", {}, alone ? "This ends the game." : "The game ends once the other side agrees.");
  return {
    view: tool(
      orderForm(
        give,
        () => result.value,
        result,
        field("The result", result),
        submitButton(alone ? "Declare it" : "Offer it"),
      ),
      hint,
    ),
  };
}
