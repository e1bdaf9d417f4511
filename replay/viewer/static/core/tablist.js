// The keys and the focus of a row of tabs.

const MOVES = { ArrowLeft: -1, ArrowRight: 1 };

export function listenToTabs(list) {
  list.addEventListener("keydown", (event) => {
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    const tabs = [...list.children].filter((tab) => !tab.hidden);
    const next = tabs.at((tabs.indexOf(event.target) + MOVES[event.key]) % tabs.length);
    next.focus();
    next.click();
  });
  // A click leaves the focus where it was, so that the arrows still step through the game.
  list.addEventListener("mousedown", (event) => event.preventDefault());
}
