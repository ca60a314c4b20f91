// The board: the picture of a position, and over it the controls of whoever is to move.

import { ballsControls } from "./balls-controls.js";
import { comparison } from "./comparison.js";
import { byId } from "./dom.js";
import * as motion from "./motion.js";
import { tongaControls } from "./tonga-controls.js";
import { say } from "./words.js";

const CONTROLS = { tonga: tongaControls, balls: ballsControls };
const frame = byId("board");
let shown = null;
let controls = null;
let marks = null;

/** Removes the controls. The frame keeps the focus until they return. */
function lock() {
  if (frame.contains(document.activeElement)) frame.focus({ preventScroll: true });
  controls?.remove();
  controls = null;
  frame.classList.remove("active");
}

export function show(picture, view, mistake) {
  lock();
  shown = picture;
  if (view.game === "balls") nameCells(picture, view);
  marks = mistake && comparison(picture, view, mistake);
  if (marks) picture.board.append(marks);
  frame.replaceChildren(picture.board);
}

/** For screen readers. In Tonga the cells are buttons, which have names. */
function nameCells(picture, { board, palette, colors }) {
  const letters = board.replaceAll("/", "");
  picture.board.querySelectorAll("[data-cell]").forEach((cell, index) => {
    const content = colors[palette.indexOf(letters[index])] ?? say("empty");
    cell.setAttribute("role", "img");
    cell.setAttribute("aria-label", `${cell.dataset.cell}, ${content}`);
  });
}

/** Play a push on the picture that is shown, under the next picture's mark of its line. */
export async function slide(next, effect) {
  lock();
  marks?.remove();
  marks = null;
  if (Object.keys(effect.slides).length === 0) return;
  shown.lastMove?.remove();
  shown.board.querySelector("[data-piece]").before(next.lastMove);
  await motion.push(shown, effect);
}

export function offer(view, options) {
  lock();
  controls = CONTROLS[view.game](shown, view, options);
  shown.board.insertBefore(controls, marks);
  frame.classList.add("active");
  frame.classList.toggle("show-legal", options.showLegal);
  if (document.activeElement === frame) {
    controls.querySelector('[tabindex="0"]')?.focus({ preventScroll: true });
  }
}

export const focus = () => frame.focus({ preventScroll: true });
