"""OpenSpiel's C++ Hex on 9x9, the nearest game that another Python library has."""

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
