// Taking a game away, as a link or a record, and bringing one back.

import { byId, html } from "./dom.js";
import { notify } from "./notice.js";
import { ask, language, say } from "./words.js";

export async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    notify(say("copied"));
  } catch {
    // A page gets no clipboard in another site's iframe, or over plain HTTP from another machine.
    const field = byId("link").querySelector("input");
    field.value = location.href;
    byId("link").showModal();
    field.select();
  }
}

export async function download({ game: { start, moves, names, tags, ending }, view }) {
  const { text } = await ask("export", { start, moves, names, tags, ending });
  const url = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href: url, download: `${view.game}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(url));
}

/** Read a file, and call `open` with its game, or with the one that the player picks. */
export async function upload(file, open) {
  const { games, faults, summaries } = await ask("import", file).catch((error) => {
    throw new Error(say("cannot-open", { file: file.name, cause: error.message }));
  });
  if (games.length === 1 && faults.length === 0) return open(games[0]);
  const dialog = byId("chooser");
  const items = games.map((game, index) => {
    const onclick = () => {
      dialog.close();
      open(game);
    };
    return html("li", {}, html("button", { onclick }, summaries[language()][index]));
  });
  dialog.querySelector("ol").replaceChildren(...items);
  const unread = faults.map((cause) => html("li", {}, say("unreadable", { cause })));
  byId("faults").replaceChildren(...unread);
  dialog.showModal();
}
