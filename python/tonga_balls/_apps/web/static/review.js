// A review's key moments, and the switch for its full list.

import { byId, html, token } from "./dom.js";
import { moveName, say, told } from "./words.js";

/** @import { Review, ReviewedMove } from "./tonga-balls.js" */

const panel = byId("key-moments");
const list = byId("moments");
const fullList = byId("all-moves");

/**
 * @param {Review | null} review
 * @param {string[]} names
 * @param {ReviewedMove | null} shown The move that is on the board beside a better one.
 * @param {(index: number) => void} showMove
 */
export function showKeyMoments(review, names, shown, showMove) {
  panel.hidden = !review;
  if (!review) {
    fullList.ariaExpanded = "false";
    return;
  }
  const buttons = review.key_moments.map((index) => {
    const { seat, move } = review.moves[index];
    const attributes = {
      "aria-label": say("numbered-move", { number: index + 1, told: told({ move, seat }, names) }),
      "aria-current": review.moves[index] === shown ? "step" : undefined,
      onclick: () => showMove(index),
    };
    return html("button", attributes, html("small", {}, String(index + 1)), token(seat), moveName(move));
  });
  const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
  list.replaceChildren(...buttons.map((button) => html("li", {}, button)));
  buttons[focused]?.focus({ preventScroll: true });
  byId("no-moments").hidden = buttons.length > 0;
}

/** The review replaces its button, so the focus moves here. */
export function focus() {
  (list.querySelector("button") ?? fullList).focus({ preventScroll: true });
}

/** If not everything fits, prefer the board, then the status. */
export function scrollIntoView() {
  for (const part of [panel, byId("status"), byId("board")]) part.scrollIntoView({ block: "nearest" });
}

export function toggleFullList() {
  const opens = fullList.ariaExpanded !== "true";
  fullList.ariaExpanded = String(opens);
  if (opens) byId("history").scrollIntoView({ block: "nearest" });
}
