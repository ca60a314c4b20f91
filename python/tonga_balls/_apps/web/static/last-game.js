// The last game, kept in the browser as its link's fragment.

/** Storage is shared by a whole site, so each copy of the page has its own key. */
const KEY = `tonga-balls ${location.pathname.replace(/index\.html$/, "")}`;

/** An embedded page neither takes nor replaces the game of the page that it copies. */
const isEmbedded = window.parent !== window;

/** @param {string} fragment */
export function storeLastGame(fragment) {
  try {
    if (!isEmbedded) localStorage.setItem(KEY, fragment);
  } catch {
    // Storage is off or full. The address still holds the game.
  }
}

/** The fragment, or "" if there is none. */
export function lastGame() {
  try {
    return isEmbedded ? "" : (localStorage.getItem(KEY) ?? "");
  } catch {
    return "";
  }
}
