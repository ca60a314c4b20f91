// A game in the address's fragment, so that a reload or a link restores it.

export const PERSON = "human";
/** Also used if a puzzle's link gives none. */
export const USUAL_DIFFICULTY = 2;

export function fragment({ start, moves, seats, names, tags, ending, puzzle }) {
  const pairs = [
    ["start", start],
    ["moves", moves.join(" ")],
    ["seats", seats.join(" ")],
    ...names.map((name) => ["name", name]),
    ...Object.entries(tags).map(([name, value]) => [`tag.${name}`, value]),
  ];
  if (ending) pairs.push(["ending", `${ending.reason} ${ending.seat ?? ""}`.trim()]);
  // Store the seed: the answer would be a spoiler.
  if (puzzle) pairs.push(["puzzle", `${puzzle.game} ${puzzle.seed} ${puzzle.difficulty}`]);
  return `#${new URLSearchParams(pairs)}`.replaceAll("%2C", ",");
}

/** The game in a fragment, or null if it holds none. */
export function linkedGame(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("start")) return null;
  const words = (name) => (fields.get(name) ?? "").split(" ").filter(Boolean);
  const [reason, seat] = words("ending");
  const [game, seed, difficulty = USUAL_DIFFICULTY] = words("puzzle");
  const tags = [...fields].filter(([name]) => name.startsWith("tag."));
  return {
    start: fields.get("start"),
    moves: words("moves"),
    seats: words("seats"),
    names: fields.getAll("name"),
    tags: Object.fromEntries(tags.map(([name, value]) => [name.slice("tag.".length), value])),
    ending: reason && { reason, seat: seat?.split(",").map(Number) },
    puzzle: game && { game, seed: Number(seed), difficulty: Number(difficulty) },
  };
}
