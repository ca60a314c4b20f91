// The last game, kept in the browser as its link's fragment.

import { store, stored } from "./storage.js";

/** Storage is shared by a whole site, so each copy of the page has its own key. */
const KEY = location.pathname.replace(/index\.html$/, "");

/** A page in an iframe neither reads nor writes the stored game. */
const isEmbedded = window.parent !== window;

/** @param {string} fragment */
export function storeLastGame(fragment) {
  if (!isEmbedded) store(KEY, fragment);
}

/** The fragment, or "" if there is none. */
export const lastGame = () => (isEmbedded ? "" : stored(KEY));
