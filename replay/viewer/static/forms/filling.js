// Filling in a prompt's form by clicking on the map.

import { enter, isOpen, namesIn, toggled } from "./fields.js";
import { pickerOf } from "./picker.js";

/** A function that puts a picked piece or area into a form of `panel`, and says whether any field took it. */
export function mapFiller(panel, page) {
  const areas = new Map(page.board.areas.map((area) => [area.id, area]));
  // A click on the map takes the focus with it, so the field and the form that had it last are remembered.
  let focused, inUse;
  addEventListener("focusin", ({ target }) => {
    if (target.closest?.("#board")) return;
    [focused, inUse] = [target.matches?.(".prompt [name]") ? target : undefined, target.closest?.(".prompt")];
  });

  /** The value that a pick gives a field, if any. Suggestions are a sample, so a field that suggests one area takes any. */
  function taken(field, { piece, area }) {
    const names = [piece, area, areas.get(area)?.name].filter(Boolean);
    const values = valuesOf(field).flatMap((value) => (field.list ? namesIn(value) : value));
    const named = names.map((name) => values.find((value) => value.toLowerCase() === name.toLowerCase())).find(Boolean);
    if (named || !field.list) return named;
    const { pieces } = page.timeline.scene(page.position);
    if (piece && values.some((value) => Object.hasOwn(pieces, value))) return piece;
    return values.some((value) => areas.has(value)) ? area : undefined;
  }

  return (pick) => {
    const forms = [...panel.querySelectorAll(".prompt")].filter((form) => form.checkVisibility());
    const form = forms.includes(inUse) ? inUse : forms[0];
    if (!form) return false;
    const fields = [...form.querySelectorAll("[name]")];
    const current = fields.includes(focused) ? [focused] : [];
    // The open fields come before the filled ones, so that a piece and then a place fill two fields in turn.
    const inTurn = [...current.filter(isList), ...[...current, ...fields].filter(isOpen), ...current, ...fields];
    const pickers = pickersInTurn(fields);
    if (takePiece(pickers, pick) || openArea(pickers, pick.area)) return true;
    for (const field of inTurn.filter((one) => !pickerOf(one))) {
      const value = taken(field, pick);
      if (value) return write(field, isList(field) ? toggled(field.value, value) : value);
    }
    const narrowed = pickers.find((picker) => picker.within(pick.area).length);
    narrowed?.narrow(pick.area);
    if (pickers.length || current[0]?.type !== "text") return Boolean(narrowed);
    const name = pick.piece ?? pick.area;
    if (isList(focused)) return write(focused, toggled(focused.value, name));
    return write(focused, isOpen(focused) ? name : `${focused.value.trim()} ${name}`);
  };
}

/** The empty pickers, and then the filled ones from the last, so that one more click changes the target. */
function pickersInTurn(fields) {
  const named = fields.filter(pickerOf);
  return [...named.filter(isOpen), ...named.filter((field) => !isOpen(field)).reverse()].map(pickerOf);
}

function takePiece(pickers, { piece }) {
  const picker = pickers.find((one) => one.takes(piece));
  picker?.pick(piece);
  return Boolean(picker);
}

/** A click on an area lists its pieces, if a field waits for one or has picked one there. Any other may be a destination. */
function openArea(pickers, area) {
  const wants = (one) => (isOpen(one.input) ? one.within(area).length : one.picked.some((piece) => one.at(piece) === area));
  const picker = pickers.find(wants);
  picker?.narrow(area);
  return Boolean(picker);
}

const valuesOf = (field) => [...((field.list ?? field).options ?? [])].map(({ value }) => value);

/** Whether a text field takes several names, with commas between. */
const isList = (field) => field.hasAttribute("data-many");

function write(field, value) {
  enter(field, value);
  field.animate({ background: ["#ffe14d", "#fff"] }, 900);
  return true;
}
