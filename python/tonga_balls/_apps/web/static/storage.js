// What the page remembers between visits. The page also works if storage is off or full.

/**
 * @param {string} key
 * @param {string} value
 */
export function store(key, value) {
  try {
    localStorage.setItem(`tonga-balls ${key}`, value);
  } catch {
    // Nothing is lost now: the address holds the game.
  }
}

/**
 * The value, or "" if there is none.
 * @param {string} key
 */
export function stored(key) {
  try {
    return localStorage.getItem(`tonga-balls ${key}`) ?? "";
  } catch {
    return "";
  }
}
