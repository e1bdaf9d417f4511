// The dialog that shows a ruling sheet, and hands it over as a PDF, a page or text for a mail.

import { element, fill } from "../core/dom.js";
import { save } from "../core/files.js";
import { button } from "../play/widgets.js";

export class SheetDialog {
  #dialog = element("dialog", { id: "ruling-sheet", className: "sheet", ariaLabel: "Ruling sheet" });
  #message = element("p", { className: "message", role: "alert" });
  #status = element("span", { role: "status" });
  #paper = element("div", { className: "paper" });
  #fetch;

  /** `above` is shown over the sheet. */
  constructor(...above) {
    const doing = (label, work, className) => button(label, () => this.attempt(work), className);
    const tools = element(
      "nav",
      {},
      doing("Save as PDF", async () => save(await this.#fetch("pdf")), "primary"),
      doing("Save as a page", async () => save(await this.#fetch("html"))),
      doing("Copy as text for a mail", () => this.#copy()),
      this.#status,
      button("Close", () => this.#dialog.close()),
    );
    // The game page's keys would step through the game behind the dialog.
    this.#dialog.onkeydown = (event) => event.stopPropagation();
    document.body.append(fill(this.#dialog, tools, above, this.#message, this.#paper));
  }

  /** `fetchAs(format)` gives the sheet as a File. If it fails, this throws, and the dialog is left as it was. */
  async show(fetchAs) {
    const srcdoc = await (await fetchAs("html")).text();
    this.#fetch = fetchAs;
    fill(this.#paper, element("iframe", { title: "Ruling sheet", sandbox: "allow-same-origin", srcdoc }));
    fill(this.#message);
    fill(this.#status);
    this.#dialog.showModal();
  }

  /** Open the dialog with a failure in place of the sheet. */
  fail({ message }) {
    this.#fetch = () => Promise.reject(new Error(message));
    fill(this.#paper);
    fill(this.#message, message);
    this.#dialog.showModal();
  }

  /** Do some work, and show what it says or how it fails. */
  async attempt(work) {
    fill(this.#message);
    fill(this.#status, "Writing…");
    const said = await work().catch((error) => void fill(this.#message, error.message));
    fill(this.#status, said);
  }

  async #copy() {
    const text = await (await this.#fetch("text")).text();
    const box = element("textarea", { value: text, readOnly: true, ariaLabel: "The sheet as text" });
    fill(this.#paper, box);
    box.select();
    try {
      await navigator.clipboard.writeText(text);
      return "Copied.";
    } catch {
      // A page served over plain HTTP has no clipboard.
      return "The text is selected: copy it.";
    }
  }
}
