// An upload's plan as a form: the order of its logs, who played, and on which side.

import { button, field, form, select, submitButton } from "../play/widgets.js";
import { counted, element } from "../core/dom.js";

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

/** Name a control, so that it has the focus again when the plan is drawn afresh. */
function named(name, control) {
  control.dataset.focus = control.ariaLabel = name;
  return control;
}

/** `answer` is called once: with `{ choices, store }`, or with nothing if the user gives the plan up. */
export function planView({ plan, detail }, earlier, answer) {
  const choices = structuredClone({ names: {}, sides: {}, ...earlier });
  const send = (store) => {
    view.inert = true;
    answer({ choices, store });
  };
  const change = (changes) => {
    Object.assign(choices, changes);
    send(false);
  };
  const title = element("input", { value: choices.title ?? plan.title, maxLength: 200 });
  title.oninput = () => (choices.title = title.value);
  const adding = plan.logs.some((log) => log.stored);
  const view = form(
    { className: "plan" },
    () => send(true),
    !adding && field("Title", title),
    element("h3", {}, `${counted(plan.logs.length, "log")}, in this order`),
    element("ol", {}, logViews(plan.logs, change)),
    plan.players.length > 0 && [element("h3", {}, "Players"), playersView(plan.players, choices, change)],
    plan.remarks.map((remark) => element("p", { className: "remark" }, remark)),
    detail && element("p", { className: "message", role: "alert" }, detail),
    element(
      "div",
      { className: "finish" },
      submitButton(adding ? "Add to the game" : "Store the game"),
      button("Cancel", () => answer()),
    ),
  );
  return view;
}

function logViews(logs, change) {
  return logs.map((log, index) => {
    const mover = (arrow, word, by) => {
      const other = logs[index + by];
      const order = () => logs.map((one) => (one === log ? other : one === other ? log : one).file);
      const move = button(arrow, () => change({ order: order() }));
      return named(`Move ${log.file} ${word}`, Object.assign(move, { disabled: !other }));
    };
    const about = element("div", {}, element("b", {}, log.file), element("small", {}, factsOf(log).join(" · ")));
    const movers = logs.length > 1 && [mover("↑", "earlier", -1), mover("↓", "later", 1)];
    return element("li", { className: log.dropped ? "dropped" : "" }, about, movers);
  });
}

function factsOf({ saved, steps, follows, changed, dropped, stored }) {
  return [
    saved && DAY.format(new Date(saved)),
    steps ? counted(steps, "step") : "a position",
    stored && "already stored",
    follows && `goes on from ${follows}`,
    changed && `starts with about ${counted(changed, "piece")} changed`,
    dropped && "others went back on it, so it is kept as a dropped line",
  ].filter(Boolean);
}

function playersView(players, choices, change) {
  const known = [...new Set(players.map(({ side }) => side).filter(Boolean))];
  const sides = element(
    "datalist",
    { id: "plan-sides" },
    known.map((value) => element("option", { value })),
  );
  const rows = players.map((player) => {
    const { name, aliases } = player;
    const side = element("input", { value: choices.sides[name] ?? player.side ?? "", placeholder: "Side", maxLength: 100 });
    side.setAttribute("list", sides.id);
    side.oninput = () => (choices.sides[name] = side.value);
    const also = aliases.length > 0 && element("small", {}, `also ${aliases.join(", ")}`);
    const merger = (players.length > 1 || aliases.some((alias) => alias in choices.names)) && mergerOf(player, players, choices, change);
    return element("li", {}, element("div", {}, element("b", {}, name), also), named(`Side of ${name}`, side), merger);
  });
  return element("ul", {}, rows, sides);
}

/** A list that merges this name into another player's, or parts it from those that were merged into it. */
function mergerOf({ name, aliases }, players, choices, change) {
  const others = players.filter((other) => other.name !== name).map((other) => [other.name, other.name]);
  const parting = aliases.some((alias) => alias in choices.names) ? [[name, "None of these names"]] : [];
  const onchange = ({ target: { value } }) => {
    const names = Object.entries(choices.names).filter(([, kept]) => kept !== name);
    if (value !== name) {
      names.push(...[name, ...aliases].map((merged) => [merged, value]));
      delete choices.sides[name];
    }
    change({ names: Object.fromEntries(names) });
  };
  return named(`${name} is the same person as`, select({ onchange }, [["", "Same as…"], ...others, ...parting]));
}
