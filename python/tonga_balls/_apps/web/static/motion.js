// Showing a move happen, from the view's description of it.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const run = (node, frames, options) =>
  node.animate(frames, { fill: "forwards", ...options }).finished.catch(() => {});

/** On the picture before the move: balls slide, then the collected ones swell and go. */
export async function push(picture, { slides, collected }) {
  if (stillness.matches || document.hidden) return;
  const arrived = new Map(Object.entries(slides).map(([from, to]) => [to, picture.piece(from)]));
  await Promise.all(
    Object.entries(slides).map(([from, to]) =>
      run(arrived.get(to), { transform: [picture.place(from), picture.place(to)] }, {
        duration: 340,
        easing: "cubic-bezier(0.5, 0, 0.6, 1)",
      }),
    ),
  );
  await Promise.all(
    Object.keys(collected).map((cell) => {
      const transform = [1, 1.2, 1.15, 0].map((scale) => picture.place(cell, scale));
      return run(arrived.get(cell) ?? picture.piece(cell), { transform }, { duration: 480 });
    }),
  );
}

/** On the picture after the move: the new stones drop in. */
export function drop(picture, { placed }) {
  if (stillness.matches) return;
  for (const cell of Object.keys(placed)) {
    const frames = { transform: [picture.place(cell, 1.45), picture.place(cell)], opacity: [0, 1] };
    run(picture.piece(cell), frames, { duration: 200, easing: "ease-out", fill: "none" });
  }
}

/** The pause that lets a person see one position before a quick bot changes it. */
export const pause = () =>
  new Promise((resolve) => setTimeout(resolve, stillness.matches ? 0 : 450));
