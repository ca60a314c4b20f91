"""OpenSpiel's C++ Hex on 9x9, the nearest game that another Python library has."""

from typing import Any

import pyspiel

HEX = pyspiel.load_game("hex(board_size=9)")


def _search(rollouts: int, simulations: int) -> int:
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
    bot = pyspiel.MCTSBot(HEX, evaluator, 2.0, simulations, 1000, False, 1, False)
    return int(bot.mcts_search(HEX.new_initial_state()).explore_count)


def yardstick() -> int:
    """Plays random games, and returns how many."""
    return 100 * _search(100, 200)


def hex_mcts() -> int:
    """Searches with one playout a simulation, and returns how many simulations."""
    return _search(1, 20_000)


def pgx_hex(games: int) -> tuple[Any, Any]:
    """pgx's 11x11 Hex, and the first states of a batch."""
    # JAX sizes its thread pool by the cores that it may use when it starts.
    import jax
    import pgx

    env = pgx.make("hex")
    return env, jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(0), games))
