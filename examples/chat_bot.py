"""A chat bot that hosts any number of games of Balls: `python examples/chat_bot.py [PORT]`.

Talk to it with `nc 127.0.0.1 7777`. For Discord or Telegram, keep `Chat` and replace `serve`.
"""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress

import tonga_balls as tb

HELP = "Say a push such as '4 left', or: new, undo, hint, review, save, level 1 to level 10."
YOU = 0


class Chat:
    """One person's game. Messages are answered at once, also while the bot thinks."""

    def __init__(self, say: Callable[[str], object]) -> None:
        self.say, self.bot = say, tb.bots.Level(4)
        self.task: asyncio.Task[None] | None = None
        self.go_on(tb.Record(tb.Balls().start(), []))

    def hear(self, message: str) -> None:
        state = self.record.final
        try:
            match message.lower().split():
                case ["new"]:
                    self.go_on(tb.Record(state.game.start(), []))
                case ["undo"]:
                    self.go_on(self.before_your_last_move())
                case ["level", number]:
                    self.bot = tb.bots.Level(int(number))
                    self.say(f"I play at level {self.bot.n} now.")
                case ["save"]:
                    self.say(self.record.to_text())
                case ["help"] | []:
                    self.say(HELP)
                case _ if self.task and not self.task.done():
                    self.say("One moment, I am thinking.")
                case ["hint"] if not state.is_over:
                    self.task = asyncio.create_task(self.hint())
                case ["review"]:
                    self.task = asyncio.create_task(self.review())
                case _:
                    self.go_on(self.record.play(message))
        except ValueError as error:
            self.say(f"Sorry, {error}.")

    def before_your_last_move(self) -> tb.Record:
        record = self.record.undo()
        while record.final.to_move != YOU:
            record = record.undo()
        return record

    def go_on(self, record: tb.Record) -> None:
        self.close()
        self.record = record
        self.task = asyncio.create_task(self.reply())

    def close(self) -> None:
        """Cancelling the task ends the search that it awaits."""
        if self.task:
            self.task.cancel()

    async def reply(self) -> None:
        # A double push is two moves by one seat.
        while not (state := self.record.final).is_over and state.to_move != YOU:
            move = await tb.think(self.bot, state)
            self.record = self.record.play(move)
            self.say(f"I play {move}.")
        if state.outcome:
            result = {1.0: "you win", 0.0: "a draw", -1.0: "I win"}[state.outcome.returns[YOU]]
            self.say(f"{state}\nGame over: {result}. Say 'review' or 'new'.")
        else:
            self.say(f"{state}\nYour move: {' '.join(map(str, state.legal_moves()))}")

    async def hint(self) -> None:
        self.say(f"Try {await tb.think(tb.bots.Level(9), self.record.final)}.")

    async def review(self) -> None:
        self.say(f"{await asyncio.to_thread(tb.review, self.record, simulations=5000)}")


async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    chat = Chat(lambda text: writer.write(f"{text}\n".encode()))
    chat.say(HELP)
    with suppress(ConnectionError, ValueError):  # The line is lost, or a message is endless.
        async for line in reader:
            chat.hear(line.decode(errors="replace").strip())
            await writer.drain()
    chat.close()
    writer.close()


async def main(port: int) -> None:
    async with await asyncio.start_server(serve, "127.0.0.1", port, backlog=1000) as server:
        print(f"Listening on port {server.sockets[0].getsockname()[1]}.", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 7777))
