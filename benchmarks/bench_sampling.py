"""Drawing actions from logits: a learner's loop against pgx's, and a `Policy` against release 3.

The targets are for AVX2, so that is the kernel wherever the processor has it.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

import tonga_balls as tb
from bench_chosen import games_of, prepared
from harness import Figure, Work, best_rates, in_new_process, numbers_from, one_core, speed_up
from opponents import under_release_3
from peers import pgx_hex

GAMES = 1024


def _logits(actions: int) -> np.ndarray:
    return np.random.default_rng(0).standard_normal((GAMES, actions), np.float32)


def _our_loop(game: tb.Game, steps: int = 400) -> Work:
    """Many whole games, with their scoring and their resets."""
    batch, logits = tb.Batch(game, GAMES, seed=1, threads=1), _logits(game.num_actions)

    def work() -> int:
        step = batch.reset(seed=1)
        for _ in range(steps):
            actions, _log_probabilities = batch.sample(logits)
            step = batch.step(actions)
        return steps * len(step.done)

    return work


def _pgx_loop(steps: int = 60) -> Work:
    """The whole loop is jitted, which is quicker than jitting each step. It resets no game."""
    import jax
    import jax.numpy as jnp

    env, first = pgx_hex(GAMES)
    logits = jnp.asarray(_logits(env.num_actions))

    @jax.jit
    def loop(state: Any, key: Any, logits: Any) -> Any:
        def advance(state: Any, key: Any) -> tuple[Any, Any]:
            masked = jnp.where(state.legal_action_mask, logits, -jnp.inf)
            actions = jax.random.categorical(key, masked)
            log_probabilities = jax.nn.log_softmax(masked)[jnp.arange(GAMES), actions]
            return jax.vmap(env.step)(state, actions), log_probabilities

        return jax.lax.scan(advance, state, jax.random.split(key, steps))

    def work() -> int:
        jax.block_until_ready(loop(first, jax.random.key(1), logits))
        return steps * GAMES

    work()
    return work


def loop_rates() -> list[float]:
    return best_rates(_our_loop(tb.Tonga()), _our_loop(tb.Balls()), _pgx_loop(), rounds=7)


def policy_rates() -> list[float]:
    games = (tb.Tonga(), tb.Balls())
    return best_rates(*(games_of(game, prepared(game, 1), 10_240) for game in games), rounds=3)


def figures() -> Iterator[Figure]:
    kernel = {"TONGA_BALLS_KERNEL": tb.kernel().replace("avx512", "avx2")}
    loop, policy = (
        f"import bench_sampling; print(*bench_sampling.{name}_rates())"
        for name in ("loop", "policy")
    )
    with one_core():
        tonga, balls, peer = numbers_from(in_new_process(loop, **kernel))
        sides = in_new_process, under_release_3
        ours, theirs = np.max(
            [[numbers_from(side(policy, **kernel)) for side in sides] for _ in range(3)], axis=0
        )
    yield speed_up("sample and step, Tonga, 1,024 games", "steps", tonga, peer, 8)
    yield speed_up("sample and step, Balls, 1,024 games", "steps", balls, peer)
    yield speed_up("Policy with a temperature, Tonga", "games", ours[0], theirs[0], 1.5)
    yield speed_up("Policy with a temperature, Balls", "games", ours[1], theirs[1])
