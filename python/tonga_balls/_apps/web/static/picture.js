// The library's own SVG, taken apart into the board and a strip for each seat.

export class Picture {
  constructor(text) {
    const root = new DOMParser().parseFromString(text, "image/svg+xml");
    const parts = (name) =>
      [...root.querySelectorAll(`[data-part="${name}"]`)].map((part) => {
        const copy = document.importNode(part, true);
        for (const attribute of ["x", "y", "width", "height"]) copy.removeAttribute(attribute);
        return copy;
      });
    [this.board] = parts("board");
    this.seats = parts("seat");
    this.side = this.board.viewBox.baseVal.width;

    /** Each cell's centre, row by row from the top left. */
    this.cells = new Map();
    for (const cell of this.board.querySelectorAll("[data-cell]")) {
      const number = (name) => Number(cell.getAttribute(name));
      const half = number("width") / 2;
      this.cells.set(cell.dataset.cell, { x: number("x") + half, y: number("y") + half });
    }
    const [first, second] = this.cells.values();
    this.step = second.x - first.x;
    this.margin = first.x - this.step / 2;
    this.size = Math.sqrt(this.cells.size);
  }

  get lastMove() {
    return this.board.querySelector('[data-part="last-move"]');
  }

  piece(cell) {
    return this.board.querySelector(`[data-piece="${cell}"]`);
  }

  /** A CSS transform that puts something on a cell. */
  place(cell, scale = 1) {
    const { x, y } = this.cells.get(cell);
    return `translate(${x}px, ${y}px) scale(${scale})`;
  }
}
