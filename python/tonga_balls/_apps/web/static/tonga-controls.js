// Playing Tonga on the picture: one click for the white stone, one for the black.

import { svg, svgButton } from "./dom.js";
import { say } from "./words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The keyboard's cursor, which is kept between positions.
let cursor = null;

export function tongaControls(picture, view, { play, hinted }) {
  const names = [...picture.cells.keys()];
  const letters = view.board.replaceAll("/", "");
  const stones = ({ placed }) =>
    view.palette.map((color) => Object.keys(placed).find((cell) => placed[cell] === color));

  // For each cell that can take the white stone, the move for each place of the black one.
  const pairs = new Map();
  for (const legal of view.legal) {
    const [white, black] = stones(legal);
    pairs.set(white, (pairs.get(white) ?? new Map()).set(black, legal.move));
  }
  const suggested = hinted ? stones(hinted) : [];
  const contents = { w: say("white-stone"), b: say("black-stone"), ".": say("empty") };
  let chosen = null;

  const buttons = new Map(names.map((cell) => [cell, button(cell)]));
  const layer = svg("g", { class: "tonga", onkeydown: steer }, ...buttons.values());

  function button(cell) {
    const { x, y } = picture.cells.get(cell);
    const half = picture.step / 2;
    return svgButton(
      { "data-key": cell, transform: `translate(${x} ${y})` },
      () => press(cell),
      svg("rect", { x: 1 - half, y: 1 - half, width: 2 * half - 2, height: 2 * half - 2, rx: 6 }),
      svg("circle", { class: "dot", r: 3.5 }),
      svg("circle", { class: "ghost", r: half * 0.73 }),
    );
  }

  function press(cell) {
    cursor = cell;
    const move = pairs.get(chosen)?.get(cell);
    if (move) return play(move);
    chosen = cell !== chosen && pairs.has(cell) ? cell : null;
    refresh();
  }

  function steer(event) {
    if (event.key === "Escape") chosen = null;
    else if (event.key in ARROWS) {
      const index = names.indexOf(event.target.dataset.key);
      const [across, down] = ARROWS[event.key];
      const within = (line) => Math.max(0, Math.min(picture.size - 1, line));
      const row = within(Math.floor(index / picture.size) + down);
      cursor = names[row * picture.size + within((index % picture.size) + across)];
      buttons.get(cursor).focus();
    } else return;
    event.preventDefault();
    refresh();
  }

  function refresh() {
    names.forEach((cell, index) => {
      const node = buttons.get(cell);
      const partner = pairs.get(chosen)?.has(cell) ?? false;
      const switches = {
        open: pairs.has(cell),
        chosen: cell === chosen,
        partner,
        "hint-white": cell === suggested[0] && !chosen,
        "hint-black": cell === suggested[1] && (!chosen || chosen === suggested[0]),
      };
      for (const [name, on] of Object.entries(switches)) node.classList.toggle(name, on);
      const content = cell === chosen ? say("stone-chosen") : contents[letters[index]];
      node.setAttribute("aria-label", `${cell}, ${partner ? say("place-black") : content}`);
      node.setAttribute("aria-disabled", !pairs.has(cell));
      node.setAttribute("tabindex", cell === cursor ? 0 : -1);
    });
    layer.classList.toggle("choosing", chosen !== null);
  }

  if (!buttons.has(cursor)) cursor = names[Math.floor(names.length / 2)];
  refresh();
  return layer;
}
