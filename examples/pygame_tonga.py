"""Tonga against a bot, in pygame: `python examples/pygame_tonga.py [LEVEL]`.

It needs `pip install pygame-ce`. You score the white islands. Click a cell for the white stone,
then a neighbour for the black one. The game is saved as you play, and goes on the next time.
"""

import io
import sys
from pathlib import Path
from typing import Any

import pygame

import tonga_balls as tb

SAVE = Path("pygame-tonga.txt")
KEYS = "U undo    H hint    Space move now    + - level    N new game"
YOU, BAR, STONE = 0, 64, 17


class Table:
    def __init__(self, level: float) -> None:
        self.bot = tb.bots.Level(level)
        self.search: tb.Search[tb.TongaMove] | None = None
        new = tb.Record(tb.Tonga(7).start(), [])
        self.show(tb.Record.from_text(SAVE.read_text("utf-8")) if SAVE.exists() else new)
        self.layout = tb.render.layout(self.record.start.game)

    def show(self, record: tb.Record[Any, Any]) -> None:
        """Every change of the game goes through here."""
        if self.search:
            self.search.cancel()
        self.record, self.view = record, tb.view(record, seats=["human", "level@3"])
        self.white: str | None = None
        self.hint: tb.TongaMove | None = None
        is_bots_turn = record.final.to_move != YOU and not record.outcome
        self.search = tb.think(self.bot, record.final) if is_bots_turn else None
        self.picture = pygame.image.load(io.BytesIO(tb.render.png(record, scale=1)))
        tb.write_records(SAVE, [record])

    def update(self) -> None:
        """Once a frame. It never waits."""
        if self.search and self.search.done():
            move, self.search = self.search.result(), None
            if self.record.final.to_move == YOU:
                self.hint = move
            else:
                self.show(self.record.play(move))

    def choices(self) -> set[str]:
        """The cells that can be clicked now."""
        legal = self.view["legal"] if self.view["to_move"] == YOU else []
        pairs = [each["move"].split(",") for each in legal]
        if self.white is None:
            return {white for white, _ in pairs}
        return {black for white, black in pairs if white == self.white}

    def click(self, cell: str | None) -> None:
        if cell is None or cell not in self.choices():
            self.white = None
        elif self.white is None:
            self.white = cell
        else:
            self.show(self.record.play(tb.TongaMove(self.white, cell)))

    def press(self, key: str) -> None:
        if key == "u":
            self.show(self.record.undo(self.view["undo"]))
        elif key == "n":
            self.show(tb.Record(self.record.start, []))
        elif key == "h" and not self.search and not self.record.outcome:
            self.search = tb.think(tb.bots.Expert(seconds=1), self.record.final)
        elif key == " " and self.search:
            self.search.stop()
        elif key in ("+", "=", "-"):
            self.bot = tb.bots.Level(min(max(self.bot.n + (-1 if key == "-" else 1), 1), 10))

    def status(self) -> str:
        if outcome := self.record.outcome:
            return {1.0: "You win!", 0.0: "A draw.", -1.0: "The bot wins."}[outcome.returns[YOU]]
        if self.search:
            return "Thinking..."
        return "Now the black stone, next to it." if self.white else "Place the white stone."

    def draw(self, screen: pygame.Surface, fonts: list[pygame.font.Font]) -> None:
        screen.fill("#f7f3ea")
        screen.blit(self.picture, (0, 0))
        center, choices = self.layout.center, self.choices()
        for cell in choices if self.white else ():
            pygame.draw.circle(screen, "#1d232b", center(cell), 6)
        if self.white:
            pygame.draw.circle(screen, "#fffdf7", center(self.white), STONE)
        if (pointed := self.layout.cell_at(*pygame.mouse.get_pos())) and pointed in choices:
            pygame.draw.circle(screen, "#ffb020", center(pointed), STONE + 2, 3)
        if self.hint:
            pygame.draw.circle(screen, "#fffdf7", center(self.hint.white), STONE, 5)
            pygame.draw.circle(screen, "#1d232b", center(self.hint.black), STONE, 5)
        lines = [f"Level {self.bot.n:g}.  {self.status()}", KEYS]
        for row, (line, font) in enumerate(zip(lines, fonts, strict=True)):
            screen.blit(font.render(line, True, "#22303a"), (18, self.layout.size[1] + 30 * row))


def main() -> None:
    pygame.init()
    pygame.display.set_caption("Tonga")
    table, clock = Table(float(sys.argv[1]) if sys.argv[1:] else 3), pygame.time.Clock()
    width, height = table.layout.size
    screen = pygame.display.set_mode((width, height + BAR))
    fonts = [pygame.font.Font(None, size) for size in (28, 19)]
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                table.click(table.layout.cell_at(*event.pos))
            if event.type == pygame.KEYDOWN:
                table.press(event.unicode.lower())
        table.update()
        table.draw(screen, fonts)
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
