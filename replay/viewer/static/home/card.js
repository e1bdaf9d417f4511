// A game's card: its small map, what it is, who plays it, and whose turn it has been since when.

import { capitalised, counted, element } from "../core/dom.js";
import { thumbnailView } from "./thumbnails.js";

const KINDS = { sandbox: "Sandbox", copy: "Copy", import: "Upload" };
const SPANS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** Whether somebody waits for this browser's seat. In a sandbox nobody does. */
export const needsYou = (row) => Boolean(row.owes || (row.to_act && row.kind !== "sandbox"));

/** How long it is since `time`, in its largest whole unit. */
function sinceView(time) {
  const passed = Date.now() - Date.parse(time);
  const [unit, length] = SPANS.find(([, span]) => passed >= span) ?? [];
  const words = unit ? `for ${counted(Math.floor(passed / length), unit)}` : "for under a minute";
  return element("time", { dateTime: time, title: `Since ${DATE.format(new Date(time))}` }, words);
}

function turnOf({ outcome, waiting, invited, kind, to_act: toAct, read_only: readOnly }, sideName) {
  if (outcome) return outcome;
  if (readOnly || !waiting) return "Unfinished";
  if (kind === "sandbox") return `Waiting for ${sideName(waiting)}`;
  if (toAct) return "Your turn";
  return invited ? "Take your seat" : `Waiting for ${sideName(waiting)}`;
}

function statusView(row, sideName) {
  const { owes, seat, disputes, waiting_since: since } = row;
  const owed = owes && `${capitalised(owes.kind)} ${owes.number} awaits your ${seat === "umpire" ? "verdict" : "answer"}`;
  const turn = (!owes || row.result || row.to_act) && turnOf(row, sideName);
  return element(
    "p",
    { className: "status" },
    element("b", {}, [owed, turn].filter(Boolean).join(" · ")),
    since && turn && [" ", sinceView(since)],
    disputes > 0 && !owes && element("span", { className: "disputes" }, counted(disputes, "open dispute")),
  );
}

/** A line for each side, with its player if it has one. */
function playersView(row, sides) {
  const known = row.kind === "sandbox" ? [] : sides.map(({ seat }) => seat);
  const line = (seat) => {
    const side = sides.find((one) => one.seat === seat);
    const swatch = element("i", {});
    swatch.style.background = side?.colour ?? "";
    const yours = seat === row.seat && row.kind !== "sandbox";
    const name = [row.players[seat], yours && (row.players[seat] ? "(you)" : "You")].filter(Boolean).join(" ");
    const role = side?.name ?? capitalised(seat);
    return element("span", { title: role }, swatch, name && element("strong", {}, name, " "), name !== role && role);
  };
  const seats = new Set([...known, ...Object.keys(row.players), ...(row.kind === "game" && row.seat ? [row.seat] : [])]);
  return seats.size > 0 && element("p", { className: "players" }, [...seats].map(line));
}

/** What tells one copy or sandbox of a game from another. */
function originView({ kind, created, forked_at: forkedAt }) {
  const facts = [forkedAt && `From position ${forkedAt}`, created && DATE.format(new Date(created))].filter(Boolean);
  return kind in KINDS && facts.length > 0 && element("p", {}, facts.join(" · "));
}

// One browser may hold both seats of a game, and open each in a tab of its own.
const addressOf = ({ id, token }) => `/games/${encodeURIComponent(id)}${token ? `#token=${token}` : ""}`;

export function cardView(row, catalogue, buttons = []) {
  const game = catalogue.find(({ id }) => id === row.game);
  const sides = game?.sides ?? [];
  const sideName = (seat) => sides.find((side) => side.seat === seat)?.name ?? (seat === "dice" ? "the dice" : seat);
  const length = counted(row.position, "event").replace(" ", "\u00a0");
  const facts = [game?.title !== row.title && game?.title, row.turn_label, length];
  const link = element(
    "a",
    { href: addressOf(row), className: needsYou(row) ? "to-act" : "" },
    thumbnailView(row),
    row.kind in KINDS && element("span", { className: "kind" }, KINDS[row.kind]),
    element("h3", { title: row.title }, row.title),
    element("p", {}, capitalised(facts.filter(Boolean).join(" · "))),
    originView(row),
    playersView(row, sides),
    statusView(row, sideName),
  );
  const others = (row.held ?? []).filter(({ seat }) => seat && seat !== row.seat);
  const seatLink = (one) => element("a", { href: addressOf(one), title: sideName(one.seat) }, `Open as ${one.seat}`);
  return element("li", {}, link, buttons.length > 0 && element("footer", {}, others.map(seatLink), buttons));
}
