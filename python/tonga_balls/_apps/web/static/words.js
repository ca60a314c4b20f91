// The player's language. The route `setup` brings the page's words: the messages of
// rust/words/languages whose names start with "page-".

import { call, Unavailable } from "./api.js";
import { store, stored } from "./storage.js";

/** @import { Setup } from "./tonga-balls.js" */

const KEY = "language";

let lang = "en";
/** @type {Record<string, string>} */
let messages = {};

/**
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 */
export const say = (name, values = {}) =>
  messages[name].replace(/\{\$(\w+)\}/g, (_, key) => String(values[key]));

/** @param {string} move */
export const moveName = (move) => (move === "pass" ? say("pass-move") : move);

/**
 * Who played what, and what it took.
 * @param {{ move: string, seat: number, haul?: string }} entry
 * @param {string[]} names
 */
export function told({ move, seat, haul = "" }, names) {
  const values = { player: names[seat], played: move, haul };
  if (move === "pass") return say("passed", values);
  return haul ? say("took", values) : say("played", values);
}

/**
 * Call a route, for an answer in the player's language.
 * @param {Parameters<typeof call>[0]} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(route, request, signal) {
  try {
    return await call(route, request instanceof Blob ? request : { lang, ...request }, signal);
  } catch (error) {
    if (error instanceof Unavailable) {
      error.message = error.cause ? say("no-server") : say("server-busy", { cause: error.message });
    }
    throw error;
  }
}

/** Word the page in the language that was chosen last, or else in the browser's first that we have. */
export async function useFirstLanguage() {
  const english = /** @type {Setup} */ (await call("setup"));
  const wanted = [stored(KEY), ...navigator.languages].map((tag) => tag.split("-")[0].toLowerCase());
  const code = wanted.find((each) => Object.hasOwn(english.languages, each)) ?? "en";
  return use(code, code === "en" ? english : /** @type {Setup} */ (await call("setup", { lang: code })));
}

/** @param {string} code */
export async function switchLanguage(code) {
  const setup = await ask("setup", { lang: code }).finally(() => showSwitches(lang));
  store(KEY, code);
  return use(code, setup);
}

export const language = () => lang;

/**
 * @param {string} code
 * @param {Setup} setup
 */
function use(code, setup) {
  [lang, messages, document.documentElement.lang] = [code, setup.messages, code];
  forEach("say", (node, words) => (node.textContent = words));
  forEach("label", (node, words) => (node.ariaLabel = words));
  forEach("title", (node, words) => (node.title = words));
  // These messages are our own, and take no values.
  forEach("rich", (node, words) => (node.innerHTML = words));
  for (const menu of document.querySelectorAll(".language:empty")) {
    for (const [each, name] of Object.entries(setup.languages)) {
      menu.append(Object.assign(new Option(name, each), { lang: each }));
    }
  }
  showSwitches(code);
  return setup;
}

/**
 * @param {string} key
 * @param {(node: HTMLElement, words: string) => void} write
 */
function forEach(key, write) {
  for (const node of document.querySelectorAll(`[data-${key}]`)) {
    write(/** @type {HTMLElement} */ (node), messages[node.getAttribute(`data-${key}`) ?? ""]);
  }
}

/** @param {string} code */
function showSwitches(code) {
  for (const menu of document.querySelectorAll(".language")) {
    /** @type {HTMLSelectElement} */ (menu).value = code;
  }
}
