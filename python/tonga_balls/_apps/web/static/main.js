// Wires the buttons and the keys to the table, and opens the first game.

import * as board from "./board.js";
import { byId } from "./dom.js";
import { copyLink, download, upload } from "./files.js";
import { pressShortcut } from "./keys.js";
import { lastGame } from "./last-game.js";
import { linkedGame, PERSON, USUAL_DIFFICULTY } from "./link.js";
import { notify } from "./notice.js";
import { toggleFullList } from "./review.js";
import { showRules } from "./rules.js";
import { Setup } from "./setup.js";
import { Table } from "./table.js";
import { ask, say, switchLanguage, useFirstLanguage } from "./words.js";

const SEAT_NAME = /^(White|Black|Player \d)$/;

const table = new Table();

/** Wrap a handler so that its failure is shown to the player. */
const reporting = (handler) => async (event) => {
  try {
    await handler(event);
  } catch (error) {
    notify(error.message, { problem: true });
  }
};

function begin(game) {
  board.focus();
  table.open(game);
}

/** Rotates the players, with their head starts, by one seat. */
async function playAgain() {
  const [{ game, rules }, { names }] = [table.view, table.game];
  const turned = (bySeat) => bySeat && [...bySeat.slice(1), bySeat[0]];
  const head_start = turned(rules.head_start);
  const { start } = await ask("new", { game, rules: { ...rules, head_start } });
  const seats = turned(names.map((_, seat) => table.playerOf(seat)));
  const own = names.map((name) => (SEAT_NAME.test(name) ? "" : name));
  begin({ start, moves: [], seats, names: turned(own) });
}

/** Opens a puzzle of the current game, against level 10. With no seed, it is today's. */
function setPuzzle({ seed, difficulty = table.puzzle?.difficulty ?? USUAL_DIFFICULTY }) {
  const { game } = table.view;
  const make = async (signal) => {
    const made = await ask("puzzle", { game, seed, difficulty }, signal);
    const bySeat = (solver, other) => [0, 1].map((seat) => (seat === made.to_move ? solver : other));
    const [seats, names] = [bySeat(PERSON, "level@10"), bySeat("", "Level 10 bot")];
    const puzzle = { game, seed: made.seed, difficulty };
    board.focus();
    return { start: made.start, moves: [], seats, names, puzzle, answer: made.solution[0] };
  };
  table.openWhenMade(make, say("setting-puzzle"));
}

function wire(setup, offers) {
  const clicks = {
    "new-game": () => setup.show(),
    "show-rules": () => showRules(table.view, offers),
    undo: () => table.undo(),
    redo: () => table.redo(),
    review: () => table.askForReview(),
    "back-to-review": () => table.backToReview(),
    "all-moves": () => {
      toggleFullList();
      // A hidden list could not scroll to its current move.
      table.refresh();
    },
    puzzle: () => setPuzzle({}),
    // The next seed in order would be tomorrow's puzzle.
    "next-puzzle": () => setPuzzle({ seed: crypto.getRandomValues(new Uint32Array(1))[0] }),
    difficulty: ({ target: { value } }) =>
      value && setPuzzle({ seed: table.puzzle.seed, difficulty: Number(value) }),
    hint: () => table.askForHint(),
    pass: () => table.play("pass"),
    resign: () => table.resign(),
    again: playAgain,
    resume: () => table.lookAt(table.game.moves.length),
    first: () => table.lookAt(0),
    back: () => table.lookAt(table.view.history.length - 1),
    forward: () => table.lookAt(table.view.history.length + 1),
    copy: () => table.played.then(copyLink),
    download: () => table.played.then(() => download(table)),
    open: () => byId("file").click(),
    "show-legal": () => table.refresh(),
  };
  for (const [id, handler] of Object.entries(clicks)) byId(id).onclick = reporting(handler);
  for (const button of document.querySelectorAll("[data-close]")) {
    button.onclick = () => button.closest("dialog").close();
  }

  for (const menu of document.querySelectorAll(".language")) {
    menu.onchange = reporting(async () => {
      setup.reword(await switchLanguage(menu.value));
      table.reword();
    });
  }
  byId("file").onchange = reporting(async ({ target }) => {
    const [file] = target.files;
    // Otherwise the same file, corrected, could not be chosen again.
    target.value = "";
    if (file) await upload(file, begin);
  });
  byId("typed").onsubmit = async (event) => {
    event.preventDefault();
    const { move } = event.target.elements;
    const typed = move.value;
    if (typed && (await table.play(typed)) && move.value === typed) move.value = "";
  };
  document.addEventListener("keydown", pressShortcut);
  window.addEventListener("hashchange", async () => {
    const problem = await problemOfLink();
    if (problem) notify(problem, { problem: true });
  });
}

async function openLink(fragment) {
  const game = linkedGame(fragment);
  if (game?.puzzle) {
    // Another version of the library may make another puzzle from the seed.
    const made = await ask("puzzle", game.puzzle).catch(() => null);
    if (made?.start === game.start) [game.answer] = made.solution;
  }
  return game !== null && table.open(game, { remember: false });
}

/** Opens the game in the URL, if any. Returns the error, or "". */
async function problemOfLink() {
  if ((await openLink(location.hash)) || !linkedGame(location.hash) || byId("notice").hidden) return "";
  return say("bad-link", { cause: byId("notice").firstElementChild.textContent });
}

async function openFirstGame() {
  const offer = await useFirstLanguage().finally(() => byId("loading").remove());
  const setup = new Setup(offer, begin);
  wire(setup, offer.games);
  const linkProblem = await problemOfLink();
  if (table.view) return;
  const isResumed = await openLink(lastGame());
  if (!isResumed) await table.open(await setup.chosenGame(), { remember: false });
  if (linkProblem) notify(linkProblem, { problem: true });
  // In an iframe, a dialog would take the keyboard from the page around it.
  else if (!isResumed && window.parent === window) setup.show();
}

await openFirstGame().catch((error) => {
  notify(error.message, { problem: true, retry: () => location.reload() });
});
