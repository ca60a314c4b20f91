"""A chat bot that hosts any number of games of Balls: `python examples/chat_bot.py [PORT]`.

Talk to it with `nc 127.0.0.1 7777`. For Discord or Telegram, keep `Chat` and replace `serve`.
"""

import asyncio
import re
import sys
from collections.abc import Callable
from contextlib import suppress

import tonga_balls as tb

HELP = """Push a line so that balls of one colour touch, and take them. Three alike make a point.
Say a push such as '4 left' or 'dU', or: new, undo, hint, resign, review, save, level 1 to 10."""
YOU, NAMES = 0, ["Guest", "Bot"]


class Chat:
    """One person's game. Messages are answered at once, also while the bot thinks."""

    def __init__(self, say: Callable[[str], object]) -> None:
        self.say, self.bot = say, tb.bots.Level(4)
        self.task: asyncio.Task[None] | None = None
        say(HELP)
        self.hear("new")

    def hear(self, message: str) -> None:
        match message.lower().split():
            case ["help"] | []:
                self.say(HELP)
            case ["new"]:
                self.go_on(tb.Record(tb.Balls().start(), [], names=NAMES))
            case ["level", number] if re.fullmatch(r"10|[1-9](\.[0-9]{1,2})?", number):
                self.bot = tb.bots.Level(float(number))
                self.say(f"I play at level {number} now.")
            case ["level", *_]:
                self.say("Say a level from 1 to 10, such as 'level 3' or 'level 2.5'.")
            case ["save"]:
                self.say(self.record.to_text())
            case ["undo"] if self.view["undo"]:
                self.go_on(self.record.undo(self.view["undo"]))
            case ["undo" | "review"] if not self.record.moves:
                self.say("You have not moved yet.")
            case ["resign"] if not self.record.outcome:
                self.go_on(self.record.end("resignation", YOU))
            case _ if self.task and not self.task.done():
                self.say("One moment, I am thinking.")
            case ["review"]:
                self.task = asyncio.create_task(self.review())
            case _ if self.record.outcome:
                self.say("The game is over. Say 'new', 'undo' or 'review'.")
            case ["hint"]:
                self.task = asyncio.create_task(self.hint())
            case _:
                try:
                    self.go_on(self.record.play(message))
                except tb.ParseError:
                    self.say(f"I do not understand that.\n{HELP}")
                except tb.IllegalMoveError as error:
                    self.say(f"Sorry, {error}.")

    def go_on(self, record: tb.Record) -> None:
        """Every change of the game goes through here."""
        self.stop_thinking()
        self.record, self.view = record, tb.view(record, seats=["human", "level@4"])
        if not record.outcome and record.final.to_move != YOU:
            self.task = asyncio.create_task(self.reply())
            return
        lines = [str(record.final)]
        for name, score, tray in zip(NAMES, self.view["scores"], self.view["trays"], strict=True):
            lines.append(f"{name}: score {score}, with {tray or 'no balls'}")
        if outcome := self.view["outcome"]:
            lines += [f"{outcome['headline']}. {outcome['reason']}", "Say 'review' or 'new'."]
        else:
            moves = " ".join(map(str, record.final.legal_moves()))
            lines += [self.view["task"], f"Your move: {moves}"]
        self.say("\n".join(lines))

    def stop_thinking(self) -> None:
        """Cancelling the task ends the search that it awaits."""
        if self.task and self.task is not asyncio.current_task():
            self.task.cancel()
        self.task = None

    async def reply(self) -> None:
        move = await tb.think(self.bot, self.record.final)
        self.say(f"I play {move}.")
        self.go_on(self.record.play(move))

    async def hint(self) -> None:
        best, *_ = await tb.submit(tb.hint, self.record.final, simulations=5000)
        self.say(f"Try {best.move}. {best.reason}")

    async def review(self) -> None:
        review = await tb.submit(tb.review, self.record, simulations=5000)
        comments = [moment.comment for moment in review.key_moments(seat=YOU)]
        self.say("\n".join(["Your key moments:", *(comments or ["None. Well played!"])]))


async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    chat = Chat(lambda text: writer.write(f"{text}\n".encode()))
    with suppress(ConnectionError, ValueError):  # Disconnected, or the line is too long.
        async for line in reader:
            chat.hear(line.decode(errors="replace").strip())
            await writer.drain()
    chat.stop_thinking()
    writer.close()


async def main(port: int) -> None:
    async with await asyncio.start_server(serve, "127.0.0.1", port, backlog=1000) as server:
        print(f"Listening on port {server.sockets[0].getsockname()[1]}.", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 7777))
