// The course of a game: who acts next, and which of its positions is shown.

import { Unavailable } from "./api.js";
import * as board from "./board.js";
import { byId } from "./dom.js";
import { storeLastGame } from "./last-game.js";
import { fragment, PERSON } from "./link.js";
import * as motion from "./motion.js";
import { dismiss, notify } from "./notice.js";
import { showPanel } from "./panel.js";
import { Picture } from "./picture.js";
import * as keyMoments from "./review.js";
import { ask } from "./words.js";

export class Table {
  /** All that a link holds, and a puzzle's answer. */
  game = null;
  /** The view of the position that is shown, which need not be the last. */
  view = null;
  picture = null;
  /** The view's history for the whole game. */
  history = [];
  hint = null;
  /** The verdict on each move of the game and its key moments, once they have been asked for. */
  review = null;
  /** The verdict on a mistake or a key moment, while the position before it is shown. */
  mistake = null;
  /** The last review, its game and its current move, for "Back to the review". */
  reviewed = null;
  /** The games before each undo, the latest last. */
  undone = [];
  thinking = false;
  /** Resolves once a person's last move has been shown, and is in `game` and in the address. */
  played = Promise.resolve();
  /** The step that is under way, or the last one. */
  #step = Promise.resolve();
  #moving = false;
  #work = new AbortController();

  get atEnd() {
    return this.view.history.length === this.game.moves.length;
  }

  get awaitsPerson() {
    return !this.view.outcome && this.playerOf(this.view.to_move) === PERSON;
  }

  /** How many moves remain after an undo: all before a person's last. -1 if there is none. */
  get undoPoint() {
    const { undo, history, ending } = this.view;
    return undo ? history.length + (ending ? 1 : 0) - undo : -1;
  }

  /** The game's puzzle, if its answer is known. */
  get puzzle() {
    return this.game.answer ? this.game.puzzle : null;
  }

  playerOf(seat) {
    return this.game.seats[seat] ?? PERSON;
  }

  /** With `remember`, the browser's Back button returns to the game that was here before. */
  open(game, { remember = true } = {}) {
    this.reviewed = null;
    return this.#act((signal) => this.#adopt(game, signal, { remember }));
  }

  /** Open a game that takes time to make, unless the player does something else first. */
  openWhenMade(make, news) {
    this.#act(async (signal) => {
      notify(news);
      await this.#adopt(await make(signal), signal, { remember: true });
      this.reviewed = null;
      dismiss();
    });
  }

  play(move) {
    if (!this.awaitsPerson || this.#moving) return false;
    return (this.played = this.#act((signal) => this.#advance(move, signal)));
  }

  resign() {
    if (!this.awaitsPerson || !this.atEnd || this.#moving) return;
    const game = { ...this.game, ending: { reason: "resignation" } };
    this.#act((signal) => this.#adopt(game, signal, { remember: false }));
  }

  undo() {
    if (this.undoPoint < 0) return;
    const game = { ...this.game, moves: this.game.moves.slice(0, this.undoPoint), ending: null };
    const undone = [...this.undone, this.game];
    this.#act((signal) => this.#adopt(game, signal, { remember: !this.atEnd, undone }));
  }

  redo() {
    if (!this.undone.length) return;
    const [game, undone] = [this.undone.at(-1), this.undone.slice(0, -1)];
    this.#act((signal) => this.#adopt(game, signal, { remember: false, undone }));
  }

  askForReview() {
    if (this.thinking || this.#moving) return;
    this.#act((signal) => this.#showReview(signal));
  }

  backToReview() {
    const { game, review, index } = this.reviewed;
    this.#act(async (signal) => {
      await this.#adopt(game, signal, { remember: false });
      await this.#showReview(signal, review, index);
    });
  }

  /** Show the same in the language that has just been chosen, once the player's last step is done. */
  async reword() {
    await this.#step;
    if (!this.view) return;
    const { game, review, view, hint, mistake } = this;
    const shown = view.history.length;
    if (this.reviewed) this.reviewed.review = undefined;
    this.#act(async (signal) => {
      this.history = (await this.#fetch(game, game.moves, signal)).history;
      this.review = this.mistake = null;
      const moves = review ? game.moves : game.moves.slice(0, shown);
      await this.#show(await this.#fetch(game, moves, signal), signal, false);
      if (review) await this.#showReview(signal, undefined, mistake ? shown : undefined);
      if (hint) await this.#fetchHint(signal);
    });
  }

  lookAt(count) {
    if (count < 0 || count > this.game.moves.length) return;
    this.#act((signal) => this.#showAfter(count, signal));
  }

  /** Show the position after a move. For a mistake it is the one before, with the better move. */
  showMove(index) {
    if (!this.review) return this.lookAt(index + 1);
    const { moves, key_moments } = this.review;
    const isMistake = key_moments.includes(index) || ["mistake", "blunder"].includes(moves[index].label);
    this.#act(async (signal) => {
      await (isMistake ? this.#showMistake(index, signal) : this.#showAfter(index + 1, signal));
      keyMoments.scrollIntoView();
    });
  }

  askForHint() {
    if (!this.awaitsPerson || this.thinking || this.#moving) return;
    this.#act((signal) => this.#fetchHint(signal));
  }

  refresh() {
    showPanel(this);
    if (!this.awaitsPerson || this.#moving) return;
    board.offer(this.view, {
      play: (move) => this.play(move),
      hinted: this.view.legal.find(({ move }) => move === this.hint?.move),
      showLegal: byId("show-legal").checked,
    });
  }

  /** Run a step in place of whatever was under way, then let the bots move. True if it worked. */
  async #act(step) {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    // An animation that is cut short would leave the balls out of place.
    if (this.#moving && this.view) this.#draw();
    this.thinking = this.#moving = false;
    dismiss();
    document.body.ariaBusy = "true";
    this.#step = this.#attempt(() => step(signal), signal, () => this.#act(step));
    const worked = await this.#step;
    if (!signal.aborted) this.#finish(signal);
    return worked;
  }

  async #finish(signal) {
    await this.#attempt(() => this.#runBots(signal), signal, () => this.#act(async () => {}));
    if (signal.aborted) return;
    this.thinking = this.#moving = false;
    if (this.view) this.refresh();
    document.body.ariaBusy = "false";
  }

  async #attempt(step, signal, retry) {
    try {
      await step();
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      notify(error.message, { problem: true, retry: error instanceof Unavailable && retry });
      return false;
    }
  }

  async #runBots(signal) {
    while (this.view && this.atEnd && !this.view.outcome && !this.awaitsPerson) {
      this.thinking = true;
      showPanel(this);
      // A weak level looks near the last move first, and a state's dump does not hold that.
      const { start, moves } = this.game;
      const request = { state: start, moves, bot: this.playerOf(this.view.to_move) };
      const [{ move }] = await Promise.all([ask("bot", request, signal), motion.pause()]);
      await this.#advance(move, signal);
    }
  }

  async #advance(move, signal) {
    this.#moving = true;
    const before = this.game.moves.slice(0, this.view.history.length);
    const view = await this.#fetch(this.game, [...before, move], signal);
    const { moves, ending } = this.game;
    const goesOn = ending && !view.ending && view.history.length === moves.length;
    const isRecorded = view.last.move === moves[before.length] && !goesOn;
    const remember = !this.atEnd;
    await this.#show(view, signal, true, () => isRecorded || this.#keep(this.game, view, remember));
  }

  async #fetchHint(signal) {
    this.thinking = true;
    this.refresh();
    [this.hint] = (await ask("hint", { state: this.view.state }, signal)).moves;
  }

  /** Show a review of the game at the move with this index, or at its first key moment. */
  async #showReview(signal, known, index) {
    this.thinking = true;
    this.refresh();
    const { start, moves, names } = this.game;
    const seats = names.map((_, seat) => this.playerOf(seat));
    this.review = known ?? (await ask("review", { start, moves, names, seats }, signal));
    this.reviewed = { game: this.game, review: this.review };
    this.thinking = false;
    const first = index ?? this.review.key_moments[0];
    if (first === undefined) this.refresh();
    else await this.#showMistake(first, signal);
    keyMoments.scrollIntoView();
    keyMoments.focus();
  }

  async #showAfter(count, signal) {
    const view = await this.#fetch(this.game, this.game.moves.slice(0, count), signal);
    await this.#show(view, signal, count === this.view.history.length + 1);
  }

  async #showMistake(index, signal) {
    this.view = await this.#fetch(this.game, this.game.moves.slice(0, index), signal);
    [this.hint, this.mistake] = [null, this.review.moves[index]];
    this.reviewed.index = index;
    this.#draw();
  }

  async #adopt(game, signal, { remember, undone }) {
    this.#moving = true;
    const view = await this.#fetch(game, game.moves, signal);
    await this.#show(view, signal, false, () => this.#keep(game, view, remember, undone));
  }

  #fetch(game, moves, signal) {
    const { start, seats, tags } = game;
    const names = game.names.length ? game.names : null;
    const ending = moves.join(" ") === game.moves.join(" ") ? game.ending : null;
    return ask("view", { start, moves, seats, names, tags, ending }, signal);
  }

  #keep(game, view, remember, undone = []) {
    const hadGame = this.game !== null;
    [this.history, this.undone, this.review] = [view.history, undone, null];
    const { record_names: names, tags, ending } = view;
    this.game = { ...game, names, tags, ending, moves: view.history.map(({ move }) => move) };
    const method = remember && hadGame ? "pushState" : "replaceState";
    window.history[method](null, "", fragment(this.game));
    storeLastGame(location.hash);
  }

  /** `commit` runs between the animation and the drawing, so a move cut short changes nothing. */
  async #show(view, signal, animate, commit = () => {}) {
    if (animate) {
      this.#moving = true;
      await board.slide(new Picture(view.picture), view.last);
      signal.throwIfAborted();
    }
    commit();
    this.view = view;
    this.hint = this.mistake = null;
    this.#draw();
    if (animate) motion.drop(this.picture, view.last);
  }

  #draw() {
    this.picture = new Picture(this.view.picture);
    board.show(this.picture, this.view, this.mistake);
    showPanel(this);
  }
}
