// Filling in a prompt's form by clicking on the map.

/** A function that puts a picked piece or area into a form of `panel`, and says whether any field took it. */
export function mapFiller(panel, page) {
  const areas = new Map(page.board.areas.map((area) => [area.id, area]));
  // A click on the map takes the focus with it, so the field that had it last is remembered.
  let focused;
  addEventListener("focusin", ({ target }) => {
    if (!target.closest?.("#board")) focused = target.matches?.(".prompt [name]") ? target : undefined;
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
    const form = forms.includes(focused?.form) ? focused.form : forms.at(-1);
    if (!form) return false;
    const fields = [...form.querySelectorAll("[name]")];
    const current = fields.includes(focused) ? [focused] : [];
    // The empty fields come before the filled ones, so that a piece and then a place fill two fields in turn.
    const empty = [...current, ...fields].filter(({ value }) => !value);
    for (const field of [...current.filter(isList), ...empty, ...current, ...fields]) {
      const value = taken(field, pick);
      if (value) return write(field, isList(field) ? toggled(field.value, value) : value);
    }
    if (current[0]?.type !== "text") return false;
    const name = pick.piece ?? pick.area;
    return write(focused, isList(focused) ? toggled(focused.value, name) : `${focused.value.trim()} ${name}`.trim());
  };
}

const valuesOf = (field) => [...((field.list ?? field).options ?? [])].map(({ value }) => value);
const namesIn = (text) => text.split(",").flatMap((name) => name.trim() || []);

/** Whether a text field takes several names, with commas between. */
const isList = (field) => field.hasAttribute("data-many");

/** A list with a name added, or taken out if it was there. */
function toggled(text, name) {
  const names = namesIn(text);
  return (names.includes(name) ? names.filter((one) => one !== name) : [...names, name]).join(", ");
}

function write(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.animate({ background: ["#ffe14d", "#fff"] }, 900);
  return true;
}
