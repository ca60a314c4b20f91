// Playing Balls on the picture: an arrow at each end of a line, or a swipe along it.

import { classes, svg, svgButton } from "./dom.js";
import { say } from "./words.js";

const WAYS = {
  D: { label: (line) => say("push-down", { line }), turn: 90, dx: 0, dy: 1 },
  L: { label: (line) => say("push-left", { line }), turn: 180, dx: -1, dy: 0 },
  U: { label: (line) => say("push-up", { line }), turn: 270, dx: 0, dy: -1 },
  R: { label: (line) => say("push-right", { line }), turn: 0, dx: 1, dy: 0 },
};
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const SWIPE_PIXELS = 18;

const lineOf = (cell, way) => (WAYS[way].dx ? cell.slice(1) : cell[0]);

/** Where a push's arrow stands, and how far it is turned from pointing right. */
export function arrowPlace(picture, line, way) {
  const { turn, dx, dy } = WAYS[way];
  const [, centre] = [...picture.cells].find(([cell]) => lineOf(cell, way) === line);
  const edge = dx + dy > 0 ? picture.margin / 2 : picture.side - picture.margin / 2;
  return dx ? { x: edge, y: centre.y, turn } : { x: centre.x, y: edge, turn };
}

export function ballsControls(picture, view, { play, hinted, showLegal }) {
  const legal = new Map(view.legal.map((effect) => [effect.move, effect]));
  const preview = svg("g", { class: "preview" });
  const arrows = Object.keys(WAYS).flatMap(arrowsOf);
  const layer = svg("g", { class: "balls", onkeydown: steer }, preview, swipeArea(), ...arrows);

  /** One side's arrows, in clockwise order, which is the order of the arrow keys. */
  function arrowsOf(way) {
    const lines = new Set([...picture.cells.keys()].map((cell) => lineOf(cell, way)));
    const offered = [...lines].filter((line) => !showLegal || legal.has(line + way));
    if (way === "U" || way === "R") offered.reverse();
    return offered.map((line) => arrow(line, way));
  }

  function arrow(line, way) {
    const { label, dx, dy } = WAYS[way];
    const { x, y, turn } = arrowPlace(picture, line, way);
    const move = line + way;
    const isHint = hinted?.move === move;
    const show = () => (showLegal || isHint) && showEffect(legal.get(move));
    const hide = () => showEffect(hinted);
    const reach = { x: -picture.margin / 2, y: -picture.step / 2 };
    return svgButton(
      {
        "data-key": move,
        "aria-label": label(line),
        class: classes({ arrow: true, legal: showLegal, hinted: isHint }),
        transform: `translate(${x} ${y})`,
        tabindex: -1,
        onpointerenter: show,
        onpointerleave: hide,
        onfocus: (event) => event.target.matches(":focus-visible") && show(),
        onblur: hide,
      },
      () => play(move),
      svg(
        "g",
        { transform: `rotate(${turn})` },
        svg("rect", { ...reach, width: picture.margin, height: picture.step }),
        svg("path", { d: "M-12 -16H2L14 0 2 16H-12Z" }),
      ),
      svg("text", { x: -2 * dx, y: 5.4 - 2 * dy }, line),
    );
  }

  /** Ring the balls that a push would collect, where they are now, and trace each slide. */
  function showEffect(effect) {
    const { slides = {}, collected = {} } = effect ?? {};
    const origins = new Map(Object.entries(slides).map(([from, to]) => [to, from]));
    const ring = (cell, kind, r) => {
      const { x, y } = picture.cells.get(cell);
      return svg("circle", { class: kind, cx: x, cy: y, r });
    };
    const gaps = [...origins.keys()].filter((cell) => !picture.piece(cell));
    preview.replaceChildren(
      ...gaps.map((cell) => ring(cell, "filled", 6)),
      ...Object.keys(collected).map((cell) => ring(origins.get(cell) ?? cell, "taken", 21.5)),
    );
  }

  function steer(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const index = arrows.indexOf(event.target) + STEPS[event.key];
    arrows.at(index % arrows.length).focus();
  }

  function swipeArea() {
    let from = null;
    const half = picture.step / 2;
    const squares = [...picture.cells].map(([cell, { x, y }]) => {
      const onpointerdown = (event) => {
        from = { cell, x: event.clientX, y: event.clientY };
        event.target.setPointerCapture(event.pointerId);
      };
      const box = { x: x - half, y: y - half, width: picture.step, height: picture.step };
      return svg("rect", { ...box, onpointerdown });
    });
    const onpointerup = (event) => {
      if (!from) return;
      const [dx, dy] = [event.clientX - from.x, event.clientY - from.y];
      const way = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "R" : "L") : dy > 0 ? "D" : "U";
      if (Math.hypot(dx, dy) >= SWIPE_PIXELS) play(lineOf(from.cell, way) + way);
      from = null;
    };
    return svg("g", { class: "swipe", onpointerup }, ...squares);
  }

  const entry = arrows.find((node) => node.dataset.key === hinted?.move) ?? arrows[0];
  entry?.setAttribute("tabindex", 0);
  showEffect(hinted);
  return layer;
}
