// The dialog with the rules, and the options in which this game differs from them.

import { byId } from "./dom.js";
import { say } from "./words.js";

/** @import { Setup, View } from "./tonga-balls.js" */

/** @type {Record<string, (value: any) => string>} */
const OPTIONS = {
  size: (size) => `${say("board")}: ${size} × ${size}`,
  players: (count) => `${say("players")}: ${count}`,
  colors: (count) => `${say("colors")}: ${count}`,
  claims: () => say("claims"),
  diagonal: () => say("no-diagonal"),
  islands: (count) => `${say("islands")}: ${count}`,
  scoring: (kind) => `${say("scoring")}: ${kind === "squares" ? say("squares") : say("product")}`,
  ties: (rule) => `${say("ties")}: ${rule === "draw" ? say("tie-draws") : say("tie-for-black")}`,
  head_start: (points) => `${say("head-starts")}: ${points.join(", ")}`,
};

/**
 * @param {View} view
 * @param {Setup["games"]} offers
 */
export function showRules({ game, rules }, offers) {
  const usual = new Map(Object.entries(offers[game].rules));
  const changed = Object.entries(rules).filter(([option, value]) => usual.get(option) !== value);
  const options = changed.map(([option, value]) => OPTIONS[option](value)).join(". ");
  byId("options").textContent = options && say("own-options", { options });
  /** @type {HTMLDialogElement} */ (byId("rules")).showModal();
}
