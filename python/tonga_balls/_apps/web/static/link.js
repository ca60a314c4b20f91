// A game in the address's fragment, so that a reload or a link restores it.

export const PERSON = "human";

export function fragment({ start, moves, seats, names }) {
  const pairs = [
    ["start", start],
    ["moves", moves.join(" ")],
    ["seats", seats.join(" ")],
    ...names.map((name) => ["name", name]),
  ];
  return `#${new URLSearchParams(pairs)}`.replaceAll("%2C", ",");
}

/** The game in a fragment, or null if it holds none. */
export function linkedGame(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("start")) return null;
  const words = (name) => (fields.get(name) ?? "").split(" ").filter(Boolean);
  return {
    start: fields.get("start"),
    moves: words("moves"),
    seats: words("seats"),
    names: fields.getAll("name"),
  };
}
