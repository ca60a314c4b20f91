// A review as a chart: the expected lead in points after each move. A click shows that move.

import { svg } from "./dom.js";
import { say } from "./words.js";

const [WIDTH, HEIGHT, EDGE] = [360, 84, 7];

export function chart(review, names, shown, showMove) {
  const isDuel = names.length === 2;
  const step = (WIDTH - 2 * EDGE) / review.length;
  const x = (index) => EDGE + (index + 0.5) * step;
  const most = Math.ceil(Math.max(1, ...review.map(({ margin }) => Math.abs(margin))));
  const lead = ({ seat, margin }) => (isDuel && seat ? -margin : margin);
  const y = (move) => HEIGHT / 2 - ((HEIGHT / 2 - EDGE) * lead(move)) / most;
  const points = review.map((move, index) => ({ ...move, index, at: `${x(index)},${y(move)}` }));
  const path = (own) => own.map(({ at }) => at).join(" ");
  const lines = (isDuel ? [points] : names.map((_, n) => points.filter(({ seat }) => seat === n))).map(
    (own, seat) => svg("polyline", { points: path(own), class: "course", "data-seat": seat }),
  );
  const middle = (index) => `${x(index)},${HEIGHT / 2}`;
  const area = svg("polygon", { points: `${middle(0)} ${path(points)} ${middle(points.length - 1)}` });
  const sides = names.map((name, seat) => svg("text", { x: 5, y: seat ? HEIGHT - 5 : 12 }, `${name} +${most}`));
  const faults = points
    .filter(({ label }) => label === "mistake" || label === "blunder")
    .map((move) => svg("circle", { cx: x(move.index), cy: y(move), r: 4, class: move.label }));
  const columns = points.map(({ index, comment }) => {
    const box = { x: x(index) - step / 2, width: step, height: HEIGHT };
    const state = { class: index === shown ? "shown" : undefined, onclick: () => showMove(index) };
    return svg("rect", { ...box, ...state }, svg("title", {}, comment));
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("chart") },
    svg("line", { x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    ...(isDuel ? [area, ...sides] : []),
    ...lines,
    ...faults,
    ...columns,
  );
}
