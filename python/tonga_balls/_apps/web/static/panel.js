// Everything beside the board: whose turn it is, the scores, the buttons and the move list.

import { chart } from "./chart.js";
import { legend } from "./comparison.js";
import { byId, classes, html, token } from "./dom.js";
import { PERSON } from "./link.js";
import { showKeyMoments } from "./review.js";
import { tray } from "./tray.js";
import { moveName, say, told } from "./words.js";

const MARKS = { best: "★", good: "✓", mistake: "?", blunder: "??" };

export function showPanel(table) {
  const { view } = table;
  document.querySelector("main").hidden = false;
  document.body.dataset.game = view.game;
  showStatus(table);
  showSeats(table);
  showReview(table);
  showMoves(table);
  showPuzzle(table);

  byId("undo").disabled = table.undoPoint < 0;
  byId("redo").hidden = !table.undone.length;
  byId("hint").disabled = !table.awaitsPerson;
  byId("hint").hidden = Boolean(view.outcome);
  byId("review").hidden = !view.outcome || !table.history.length || Boolean(table.review);
  byId("pass").hidden = !(table.awaitsPerson && view.legal.some(({ move }) => move === "pass"));
  byId("resign").disabled = !table.awaitsPerson || !table.atEnd;
  byId("resign").textContent = resignLabel(table);
  byId("again").hidden = !view.outcome || Boolean(table.puzzle);
  byId("back-to-review").hidden = !table.reviewed || Boolean(table.review) || table.thinking;
  byId("resume").hidden = table.atEnd;
  byId("typed").hidden = Boolean(view.outcome) || !table.atEnd;
  byId("typed").elements.move.placeholder = view.game === "tonga" ? say("type-tonga") : say("type-balls");
  byId("first").disabled = byId("back").disabled = view.history.length === 0;
  byId("forward").disabled = table.atEnd;
}

/** With several people, the button names the mover, who would resign. */
function resignLabel(table) {
  const { view, awaitsPerson } = table;
  const people = view.names.filter((_, seat) => table.playerOf(seat) === PERSON);
  const player = view.names[view.to_move];
  return awaitsPerson && people.length > 1 ? say("resign-as", { player }) : say("resign");
}

function showStatus(table) {
  const [headline, detail] = statusOf(table);
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  byId("status").className = classes({ over: table.view.outcome, thinking: table.thinking });
}

function statusOf({ view, game, atEnd, awaitsPerson, thinking, hint, review, mistake }) {
  const player = view.names[view.to_move];
  const [shown, count] = [view.history.length, game.moves.length];
  // The bot's reply can end the game at once, which must not hide that the move was wrong.
  const isMissed = game.answer && count > 0 && game.moves[0] !== game.answer;
  if (view.outcome && isMissed && !thinking && !view.ending) return puzzleStatus(view, game);
  if (view.outcome) return [view.outcome.headline, thinking ? say("reviewing") : view.outcome.reason];
  if (hint) return [say("try", { player, played: moveName(hint.move) }), hint.reason];
  if (awaitsPerson && thinking) return [say("to-move", { player }), say("looking")];
  if (mistake) {
    const moments = review.key_moments;
    const title = moments.includes(shown)
      ? say("moment-of", { number: moments.indexOf(shown) + 1, count: moments.length })
      : say("move-of", { number: shown + 1, count });
    return [title, mistake.comment];
  }
  if (!atEnd) {
    const title = shown ? say("after-move", { number: shown, count }) : say("the-start");
    if (review && shown) return [title, review.moves[shown - 1].comment];
    return [title, awaitsPerson ? say("may-vary", { player }) : say("is-to-move", { player })];
  }
  if (game.answer) return puzzleStatus(view, game, player, awaitsPerson);
  if (awaitsPerson) return [say("to-move", { player }), view.task];
  if (!thinking) return [say("to-move", { player }), say("bot-failed")];
  const last = view.history.at(-1);
  return [say("thinking", { player }), last ? told(last, view.names) : say("game-begins")];
}

function puzzleStatus({ task }, { moves: [played], answer }, player, awaitsPerson) {
  if (!played) return [say("puzzle-for", { player }), say("find-it")];
  if (played !== answer) return [say("does-not-win", { played }), say("try-another")];
  return [say("is-the-move", { played }), awaitsPerson ? say("now-win", { task }) : say("well-found")];
}

function showPuzzle({ puzzle, view }) {
  byId("puzzles").hidden = !puzzle;
  byId("next-puzzle").classList.toggle("primary", Boolean(view.outcome));
  for (const button of byId("difficulty").querySelectorAll("button")) {
    button.ariaPressed = Number(button.value) === puzzle?.difficulty;
  }
}

function showReview(table) {
  const { review, view, mistake } = table;
  const showMove = (index) => table.showMove(index);
  showKeyMoments(review, view.names, mistake, showMove);
  byId("legend").replaceChildren(...(mistake ? legend(view, mistake) : []));
  byId("chart").hidden = byId("labels").hidden = !review;
  if (review) byId("chart").replaceChildren(chart(review.moves, view.names, currentMove(table), showMove));
}

/** The index of the move that the page is about, or -1 at the start. */
const currentMove = ({ view, mistake }) => view.history.length - (mistake ? 0 : 1);

function showSeats({ view, picture }) {
  const cards = view.names.map((name, seat) => {
    const strip = picture.seats[seat];
    strip.setAttribute("aria-hidden", "true");
    const state = {
      seat: true,
      moving: !view.outcome && seat === view.to_move,
      winner: view.outcome?.winners.includes(seat),
    };
    return html(
      "li",
      { class: classes(state) },
      html("span", { class: "who" }, token(seat), html("bdi", { class: "name" }, name)),
      html("span", { class: "holdings" }, view.details[seat]),
      html("b", { class: "score" }, view.scores[seat]),
      view.trays ? tray(strip, view.trays[seat]) : strip,
    );
  });
  byId("seats").replaceChildren(...cards);
}

function showMoves(table) {
  const { view, history, review } = table;
  const list = byId("moves");
  const hadFocus = list.contains(document.activeElement);
  const labels = { best: say("best"), good: say("good"), mistake: say("mistake"), blunder: say("blunder") };
  const items = history.map((entry, index) => {
    const { move, seat, taken } = entry;
    const current = index === currentMove(table);
    const attributes = {
      title: told(entry, view.names),
      "aria-current": current ? "step" : undefined,
      tabindex: current ? 0 : -1,
      onclick: () => table.showMove(index),
    };
    const number = html("small", {}, index + 1);
    const gain = taken ? html("small", { class: "haul" }, `+${taken}`) : "";
    const label = review?.moves[index].label;
    const mark = label ? html("b", { class: label, "aria-label": labels[label] }, MARKS[label]) : "";
    return html("li", {}, html("button", attributes, number, token(seat), moveName(move), mark, gain));
  });
  // One column for each seat, if they fit.
  list.style.setProperty("--columns", view.names.length === 3 ? 3 : 2);
  list.dataset.empty = say("no-moves");
  list.replaceChildren(...items);
  const current = list.querySelector("[aria-current]");
  // `scrollIntoView` would also scroll the page, away from the board on a phone.
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  if (hadFocus) current?.focus({ preventScroll: true });
}
