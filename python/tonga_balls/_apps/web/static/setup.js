// The dialog that sets up a new game.

import { byId, html } from "./dom.js";
import { PERSON } from "./link.js";
import { Picture } from "./picture.js";
import { ask, say } from "./words.js";

const FIRST_OPPONENT = "level@3";
const MAX_HEAD_START = 100;

export class Setup {
  #dialog = byId("setup");
  #form = this.#dialog.querySelector("form");
  #levels;

  /** `start` is called with the new game. */
  constructor({ games, bots }, start) {
    this.#levels = bots.filter(({ bot }) => bot.startsWith("level@"));
    for (const [name, offer] of Object.entries(games)) this.#fill(name, offer);
    const seats = Math.max(...[...this.#form.elements.players.options].map((o) => o.value));
    for (let seat = 0; seat < seats; seat++) {
      const points = html("input", { type: "number", min: 0, placeholder: 0 });
      byId("seating").append(this.#seatRow(seat));
      byId("head-starts").append(html("label", {}, html("span"), points));
    }
    this.#form.addEventListener("change", () => this.#refresh());
    this.#form.addEventListener("submit", async (event) => {
      event.preventDefault();
      try {
        const game = await this.chosenGame();
        this.#dialog.close();
        start(game);
      } catch (error) {
        this.#form.querySelector(".problem").textContent = error.message;
        this.#dialog.scrollTop = this.#dialog.scrollHeight;
      }
    });
    this.reword({ bots });
  }

  /** Write the labels, and keep what has been chosen. `bots` are in the player's language. */
  reword({ bots }) {
    [...byId("seating").children].forEach(({ children: [, select, name] }, seat) => {
      for (const option of select.options) {
        const [, level] = option.value.split("@");
        const { strength } = bots.find(({ bot }) => bot === option.value) ?? {};
        option.text = level ? say("level", { level, strength }) : say("person");
      }
      name.ariaLabel = say("name-of", { number: seat + 1 });
      name.placeholder = say("name");
    });
    for (const option of this.#form.querySelectorAll("[name=board] option")) {
      const { size, colors } = JSON.parse(option.value);
      option.text = colors ? say("board-with-colors", { size, colors }) : `${size} × ${size}`;
    }
    this.#refresh();
  }

  show() {
    this.#form.querySelector(".problem").textContent = "";
    this.#dialog.showModal();
    this.#form.querySelector("[name=game]:checked").focus();
  }

  async chosenGame() {
    const game = this.#form.elements.game.value;
    const rules = {};
    for (const input of this.#form.elements[game].elements) {
      if (input.name === "board") Object.assign(rules, JSON.parse(input.value));
      else if (input.type === "checkbox") rules[input.name] = input.checked;
      else rules[input.name] = Number(input.value) || input.value;
    }
    const rows = [...byId("seating").children].filter((row) => !row.hidden);
    const seats = rows.map((row) => row.querySelector("select").value);
    const names = seats.map((player, seat) => {
      if (player === PERSON) return rows[seat].querySelector("input").value.trim();
      const { name } = this.#levels.find(({ bot }) => bot === player);
      return seats.indexOf(player) === seats.lastIndexOf(player) ? name : `${name} ${seat + 1}`;
    });
    const points = byId("head-starts").querySelectorAll("input");
    rules.head_start = seats.map((_, seat) => Number(points[seat].value));
    if (rules.head_start.some((each) => each > MAX_HEAD_START)) {
      throw new Error(say("too-many-points", { most: MAX_HEAD_START }));
    }
    const { start } = await ask("new", { game, rules });
    return { start, moves: [], seats, names };
  }

  #fill(name, { rules, boards, picture }) {
    this.#form.querySelector(`[data-sample="${name}"]`).append(new Picture(picture).board);
    for (const input of this.#form.elements[name].elements) {
      if (input.name === "board") input.append(...boards.map((board) => boardOption(board, rules)));
      else input[input.type === "checkbox" ? "checked" : "value"] = rules[input.name];
    }
  }

  #seatRow(seat) {
    const players = [PERSON, ...this.#levels.map(({ bot }) => bot)];
    const select = html("select", { id: `seat-${seat}` }, ...players.map((who) => new Option("", who)));
    select.value = seat === 0 ? PERSON : FIRST_OPPONENT;
    const name = html("input", { maxlength: 40, autocomplete: "off" });
    return html("div", {}, html("label", { for: select.id }), select, name);
  }

  #refresh() {
    const { game, tonga, balls, players } = this.#form.elements;
    const isTonga = game.value === "tonga";
    tonga.hidden = !isTonga;
    balls.hidden = isTonga;
    const labels = isTonga
      ? [say("white"), say("black")]
      : Array.from({ length: players.value }, (_, seat) => say("player", { number: seat + 1 }));
    [...byId("seating").children].forEach((row, seat) => {
      const [label, select, name] = row.children;
      const headStart = byId("head-starts").children[seat];
      row.hidden = headStart.hidden = headStart.lastChild.disabled = seat >= labels.length;
      label.textContent = headStart.firstChild.textContent = labels[seat] ?? "";
      name.hidden = select.value !== PERSON;
    });
  }
}

function boardOption(board, defaults) {
  const isDefault = Object.keys(board).every((option) => board[option] === defaults[option]);
  return new Option("", JSON.stringify(board), isDefault, isDefault);
}
