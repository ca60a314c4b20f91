// Building elements. Strings become text nodes, so a player's name is never read as markup.

/** @typedef {Record<string, any>} Attributes A name that starts with "on" adds a listener. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {<E extends Element>(node: E, attributes: Attributes, children: (Node | string)[]) => E} */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * An SVG group that works like a button.
 * @param {Attributes} attributes
 * @param {() => void} press
 * @param {Node[]} children
 */
export function svgButton(attributes, press, ...children) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press();
  };
  return svg("g", { role: "button", onclick: press, onkeydown, ...attributes }, ...children);
}

/** @param {Record<string, unknown>} switches */
export const classes = (switches) =>
  Object.keys(switches).filter((name) => switches[name]).join(" ");

/**
 * A seat's stone in Tonga, and its number in Balls.
 * @param {number} seat
 */
export const token = (seat) => html("span", { class: "token", "data-seat": seat, "aria-hidden": "true" });
