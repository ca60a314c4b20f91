// A mistake and the better move, drawn on the position before them.

import { arrowPlace } from "./balls-controls.js";
import { svg } from "./dom.js";

export function comparison(picture, view, { move, best }) {
  const draw = view.game === "tonga" ? stones : push;
  const marks = (name, kind) => {
    const effect = view.legal.find((legal) => legal.move === name);
    return svg("g", { class: kind }, ...draw(picture, effect, kind === "played"));
  };
  return svg("g", { class: "comparison" }, marks(best, "better"), marks(move, "played"));
}

/** The stones that were played are small and in a corner, since the moves may share a cell. */
function stones(picture, { placed }, isPlayed) {
  const [shift, r] = isPlayed ? [picture.step / 5, picture.step / 4] : [0, picture.step * 0.37];
  return Object.entries(placed).map(([cell, color]) => {
    const { x, y } = picture.cells.get(cell);
    return svg("circle", { cx: x + shift, cy: y + shift, r, "data-color": color });
  });
}

function push(picture, { move }) {
  if (move === "pass") return [];
  const { x, y, turn } = arrowPlace(picture, move.slice(0, -1), move.at(-1));
  const length = picture.side - picture.margin * 1.5;
  const lane = svg("line", { x1: picture.margin / 2, x2: length });
  const arrow = svg("path", { d: "M-12 -16H2L14 0 2 16H-12Z" });
  return [svg("g", { transform: `translate(${x} ${y}) rotate(${turn})` }, lane, arrow)];
}
