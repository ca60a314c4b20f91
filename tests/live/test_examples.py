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

        turn = r"Your move: (\S+)|Game over"
        first = await ask("", turn)
        assert await ask("level 11\n", "Sorry, (a level)")
        await ask(f"{first}\n", turn)
        move = await ask("undo\n", turn)
        assert move == first
        while move:
            move = await ask(f"{move}\n", turn)
        if guests == 1:
            assert await ask("review\n", "(blunders)")
        writer.close()

    async def host():
        async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
            port = server.sockets[0].getsockname()[1]
            await asyncio.gather(*map(play, [port] * guests))

    asyncio.run(asyncio.wait_for(host(), PATIENCE))
