// The log's filters, by unit, area and kind of event.

import { byId, capitalised, counted, element, fill } from "../core/dom.js";
import { areaName } from "../core/places.js";
import { positions } from "../core/timeline.js";

const inOrder = new Intl.Collator("en-GB", { numeric: true }).compare;

export class Filters {
  #timeline;
  #facets;

  constructor({ timeline, board }, changed) {
    const frame = (at) => timeline.frame(at);
    this.#timeline = timeline;
    byId("filter-zone").ariaLabel = `Filter by ${board.area_noun}`;
    this.#facets = [
      { menu: byId("filter-unit"), all: "All units", of: (at) => frame(at).pieces, label: (id) => id },
      {
        menu: byId("filter-zone"),
        all: `All ${board.area_plural}`,
        of: (at) => [...frame(at).areas, ...frame(at).arrows.flatMap((arrow) => arrow.path)],
        label: (id) => areaName(board, id),
      },
      {
        menu: byId("filter-kind"),
        all: "All kinds",
        of: (at) => [frame(at).kind, ...timeline.notes(at).map((note) => note.kind)],
        label: capitalised,
      },
    ];
    const change = () => {
      this.#count();
      changed();
    };
    byId("filters").addEventListener("change", change);
    byId("clear-filters").addEventListener("click", () => {
      for (const { menu } of this.#facets) menu.value = "";
      this.#facets[0].menu.focus();
      change();
    });
    this.offer();
  }

  get active() {
    return this.#facets.some(({ menu }) => menu.value);
  }

  /** A function that says whether a position passes the filters. While any is set, bookkeeping is included. */
  get wanted() {
    const chosen = this.#facets.filter(({ menu }) => menu.value).map(({ menu, of }) => [menu.value, of]);
    if (chosen.length) return (at) => chosen.every(([value, of]) => of(at).includes(value));
    return byId("bookkeeping").checked ? () => true : (at) => !this.#timeline.isQuiet(at);
  }

  /** Fill the menus with what the game has held so far. */
  offer() {
    for (const { menu, all, of, label } of this.#facets) {
      const values = [...new Set(positions(1, this.#timeline.last).flatMap(of))];
      if (values.length === menu.length - 1) continue;
      const options = values.map((value) => element("option", { value, selected: value === menu.value }, label(value)));
      options.sort((one, other) => inOrder(one.text, other.text));
      fill(menu, element("option", { value: "", selected: !menu.value }, all), options);
    }
    this.#count();
  }

  #count() {
    byId("filtered").hidden = !this.active;
    byId("bookkeeping").disabled = this.active;
    byId("filter-count").textContent = counted(positions(1, this.#timeline.last).filter(this.wanted).length, "event");
  }
}
