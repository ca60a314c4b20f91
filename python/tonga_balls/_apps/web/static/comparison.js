// A move and the better one, drawn on the position before them. They differ in shape as well as in
// colour: the better move is solid and has a tick, and the played one is dashed and has a cross.

import { arrowPlace } from "./balls-controls.js";
import { html, svg } from "./dom.js";
import { say } from "./words.js";

const SIGNS = { better: "M-7 0-2 6 7-6", played: "M-5-5 5 5M5-5-5 5" };

export function comparison(picture, view, { move, best }) {
  const [played, better] = [move, best].map((name) => view.legal.find((legal) => legal.move === name));
  const marks = (kind, effect) =>
    view.game === "tonga" ? stones(picture, kind, effect, better) : push(picture, kind, effect);
  return svg(
    "g",
    { class: "comparison" },
    svg("g", { class: "better" }, ...marks("better", better)),
    svg("g", { class: "played" }, ...marks("played", played)),
  );
}

/** Each move's name beside its mark. A pass has no mark, so it is spelt out. */
export function legend(view, { move, best }) {
  return Object.entries({ played: move, better: best }).map(([kind, name]) => {
    const played = name === "pass" ? say("no-push") : name;
    const words = kind === "played" ? say("mark-played", { played }) : say("mark-better", { played });
    if (name === "pass") return html("li", { class: kind }, words);
    const mark = view.game === "tonga" ? stone(kind, "w") : arrow(kind, 0);
    const box = { class: "comparison", viewBox: "-21 -21 42 42", "aria-hidden": "true" };
    return html("li", { class: kind }, svg("svg", box, mark), words);
  });
}

const sign = (kind) => svg("path", { class: "sign", d: SIGNS[kind] });

function stone(kind, color) {
  const body =
    kind === "better"
      ? svg("circle", { class: "body", r: 18 })
      : svg("rect", { class: "body", x: -15, y: -15, width: 30, height: 30, rx: 3 });
  return svg("g", { "data-color": color }, body, sign(kind));
}

/** On a cell that the moves share, the played stone is small and in a corner. */
function stones(picture, kind, { placed }, better) {
  return Object.entries(placed).map(([cell, color]) => {
    const { x, y } = picture.cells.get(cell);
    const aside = kind === "played" && cell in better.placed ? " translate(13 13) scale(0.65)" : "";
    return svg("g", { transform: `translate(${x} ${y})${aside}` }, stone(kind, color));
  });
}

function arrow(kind, turn) {
  const body = svg("path", { class: "body", d: "M-14 -17H0L18 0 0 17H-14Z", transform: `rotate(${turn})` });
  return svg("g", {}, body, sign(kind));
}

/** The line is outlined, so its balls stay in sight. Both pushes may be of one line. */
function push(picture, kind, { move }) {
  if (move === "pass") return [];
  const { x, y, turn } = arrowPlace(picture, move.slice(0, -1), move.at(-1));
  const half = picture.step / 2 + (kind === "better" ? 1 : -2);
  const box = { x: picture.margin / 2, y: -half, width: picture.size * picture.step, height: 2 * half };
  const lane = svg("rect", { class: "lane", ...box, rx: half, transform: `rotate(${turn})` });
  return [svg("g", { transform: `translate(${x} ${y})` }, lane, arrow(kind, turn))];
}
