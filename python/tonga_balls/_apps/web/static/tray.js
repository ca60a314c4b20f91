// A seat's tray in Balls: for each colour its count, and how far that is on the way to a point.

import { classes, html, svg } from "./dom.js";
import { say } from "./words.js";

const BALLS_PER_POINT = 3;

/**
 * The picture's own tray can only shrink as a whole, so its balls and counts are laid out anew.
 * @param {SVGElement} strip The seat's part of the picture.
 * @param {string} contents The same in words.
 */
export function tray(strip, contents) {
  const label = contents ? say("tray", { balls: contents }) : say("empty-tray");
  const slots = [...strip.querySelectorAll("[data-color]")].map(slot);
  return html("span", { class: "tray", role: "img", "aria-label": label }, ...slots);
}

/** @param {Element} drawn */
function slot(drawn) {
  const count = Number(drawn.textContent);
  const pips = Array.from({ length: BALLS_PER_POINT }, (_, pip) =>
    html("i", { class: classes({ filled: pip < count % BALLS_PER_POINT }) }),
  );
  return html(
    "span",
    { class: classes({ slot: true, empty: !count }), "data-color": drawn.getAttribute("data-color") },
    svg("svg", { viewBox: "-12 -12 24 24" }, drawn.children[0].cloneNode(true)),
    html("small", {}, count ? String(count) : ""),
    html("span", { class: "pips" }, ...pips),
  );
}
