"""The pygame example and the chat bot."""

import asyncio
import re
import runpy
import time
from pathlib import Path

import pytest

import tonga_balls as tb
from processes import PATIENCE

EXAMPLES = Path(__file__).parent.parent.parent / "examples"


def test_the_pygame_example_plays_a_whole_game_by_mouse(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("sys.argv", ["pygame_tonga.py", "2"])
    monkeypatch.chdir(tmp_path)
    import pygame

    def saved():
        return tb.Record.from_text(Path("pygame-tonga.txt").read_text("utf-8"))

    def clicks(move):
        points = map(tb.render.layout(saved().start.game).center, (move.white, move.black))
        return [pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=at) for at in points]

    def frames():
        deadline = time.monotonic() + PATIENCE
        yield clicks(tb.TongaMove("d4", "d5"))
        assert str(saved().moves[0]) == "d4,d5"
        yield [pygame.event.Event(pygame.KEYDOWN, unicode=key) for key in "uh "]
        assert saved().moves == ()
        while not (state := saved().final).is_over:
            assert time.monotonic() < deadline
            yield clicks(state.legal_moves()[0]) if state.to_move == 0 else []
        yield [pygame.event.Event(pygame.QUIT)]

    monkeypatch.setattr(pygame.event, "get", frames().__next__)
    runpy.run_path(str(EXAMPLES / "pygame_tonga.py"), run_name="__main__")
    pygame.quit()
    assert saved().final.is_over


def test_the_pygame_example_goes_on_with_the_saved_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record = tb.Record(tb.Tonga(7).start(), ["d4,d5", "c3,c4"], names=["Ana", "Bot"])
    tb.write_records("pygame-tonga.txt", [record])
    table = runpy.run_path(str(EXAMPLES / "pygame_tonga.py"))["Table"](2.5)
    assert table.record == record
    table.press("-")
    assert table.bot == tb.bots.Level(1.5)
    table.click("d4")
    assert table.white is None
    for _ in range(2):
        table.press("u")
        assert table.record == record.undo(2)


@pytest.mark.parametrize("guests", [1, 20])
def test_the_chat_bot_hosts_games(guests):
    serve = runpy.run_path(str(EXAMPLES / "chat_bot.py"))["serve"]

    async def play(port):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)

        async def ask(message, answer):
            writer.write(message.encode())
            while not (found := re.search(answer, line := (await reader.readline()).decode())):
                assert line
            return found[1]

        turn = r"Your move: (\S+)|Say 'review' or 'new'"
        first = await ask("", turn)
        assert await ask("level 11\n", "Say (a level) from 1 to 10")
        await ask(f"{first}\n", turn)
        move = await ask("undo\n", turn)
        assert move == first
        while move:
            move = await ask(f"{move}\n", turn)
        if guests == 1:
            assert await ask("review\n", "(key moments)")
        writer.close()

    async def host():
        async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
            port = server.sockets[0].getsockname()[1]
            await asyncio.gather(*map(play, [port] * guests))

    asyncio.run(asyncio.wait_for(host(), PATIENCE))


def chat_answers(*messages):
    """What the bot says to each message, once it has thought. `None` is the first legal push."""

    async def talk():
        said, answers = [], []
        chat = runpy.run_path(str(EXAMPLES / "chat_bot.py"))["Chat"](said.append)
        for message in messages:
            said.clear()
            chat.hear(message or str(chat.record.final.legal_moves()[0]))
            while chat.task and not chat.task.done():
                await chat.task
            answers.append("\n".join(said))
        return chat, answers

    return asyncio.run(asyncio.wait_for(talk(), PATIENCE))


def test_the_chat_bot_shows_scores_and_trays():
    chat, answers = chat_answers(*[None] * 4)
    view = tb.view(chat.record)
    assert any(view["trays"])
    for name, score, tray in zip(view["names"], view["scores"], view["trays"], strict=True):
        assert f"{name}: score {score}, with {tray}" in answers[-1]


@pytest.mark.parametrize(
    ("messages", "answer"),
    [
        (["level 2.5"], "I play at level 2.5 now"),
        *[([f"level {bad}"], "Say a level from") for bad in ("", "0", "10.5", "nan", "two", "2 3")],
        (["undo"], "You have not moved yet"),
        (["review"], "You have not moved yet"),
        (["good morning"], "I do not understand"),
        (["9 left"], "Sorry, .* off the 7x7 board"),
        (["hint"], r"Try \w\w\. \w"),
        (["resign"], "Bot wins. Guest resigned."),
        *[(["resign", late], "The game is over") for late in ("hint", "resign", "4L")],
        (["resign", "review"], "You have not moved yet"),
        (["resign", "undo"], "Your move"),
        (["resign", "new"], "Your move"),
        ([None, "resign", "review"], "Your key moments"),
        ([None, "save"], "Names: Guest, Bot"),
    ],
)
def test_the_chat_bot_answers_every_message_in_its_own_words(messages, answer):
    assert re.search(answer, chat_answers(*messages)[1][-1])
