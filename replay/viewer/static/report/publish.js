// Publishing: give the report a public page, copy forum posts whose pictures it serves, and withdraw it.

import { gameRequest } from "../core/api.js";
import { element, fill } from "../core/dom.js";
import { button, copyable, field, folded } from "../play/widgets.js";

const FORUMS = { bgg: "BoardGameGeek", bbcode: "phpBB" };
const OFFER =
  "Anyone with the link can read the report and replay the game up to now, as a spectator, until you withdraw it.";

export function createPublishing(choices) {
  const view = element("section", { id: "publishing", hidden: true });
  const status = element("p", { role: "status" });

  function show({ link, position, posts = {} }) {
    const actions = [
      button(link ? "Publish again, and get the posts" : "Publish", publish),
      link && button("Withdraw", withdraw),
    ];
    fill(
      view,
      element("h3", {}, "Publish"),
      element("p", {}, link ? `Published as far as position ${position}.` : OFFER),
      link && copyable("The public page", link),
      Object.entries(posts).map(([forum, texts]) => folded(`Posts for ${FORUMS[forum]}`, texts.map(postView))),
      element("div", { className: "buttons" }, actions),
      status,
    ).hidden = false;
  }

  async function ask(doing, options) {
    Object.assign(status, { textContent: doing, className: "" });
    view.inert = true;
    try {
      show(await gameRequest("/publication", options));
      status.textContent = "";
    } catch ({ message }) {
      Object.assign(status, { textContent: message, className: "message" });
    }
    view.inert = false;
  }

  // A publication is always a spectator's, whatever view the downloads have.
  const publish = () => ask("Writing the report…", { body: { ...choices.drafted(), seat: undefined } });

  function withdraw() {
    const sure = confirm("The page, and the pictures in posts made from it, will stop working for good. Withdraw it?");
    if (sure) ask("Withdrawing…", { method: "DELETE" });
  }

  // Only whoever may write notes may publish.
  gameRequest("/commentary")
    .then(({ author }) => author && gameRequest("/publication").then(show))
    .catch(() => {});
  return view;
}

function postView(text, index) {
  const box = element("textarea", { value: text, readOnly: true, rows: 4, onfocus: () => box.select() });
  return field(`Post ${index + 1}`, box);
}
