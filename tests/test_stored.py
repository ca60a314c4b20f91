"""Stored data catches silent change. `scripts/store_expectations.py` writes it.

A seed's deal, and the meaning of a dump or a pickle, are promised for every release. The games
that `simulate` plays from a seed may change, but only with the version.
"""

import base64
import json
import pickle
from pathlib import Path

import pytest

import tonga_balls as tb
from comparison import compare_move, compare_states
from per_game import digest
from variants import model_of


def stored(name):
    lines = (Path(__file__).parent / "stored" / f"{name}.jsonl").read_text().splitlines()
    return pytest.mark.parametrize("entry", [json.loads(line) for line in lines])


def game_of(entry):
    return getattr(tb, entry["game"])(**entry["options"])


@stored("deals")
def test_a_seed_gives_the_same_deal_in_every_release(entry):
    assert game_of(entry).start(entry["seed"]).board == entry["board"]


@stored("dumps")
def test_dumps_keep_their_form_and_meaning(entry):
    state = tb.loads(entry["dump"])
    assert state.game == game_of(entry)
    fields = {name: getattr(state, name) for name in entry["state"]}
    assert json.loads(json.dumps(fields)) == entry["state"]
    assert tb.dumps(state) == entry["dump"]


@stored("pickles")
def test_old_pickles_load(entry):
    game, state, move = pickle.loads(base64.b64decode(entry["pickle"]))
    assert (game, state, str(move)) == (game_of(entry), tb.loads(entry["dump"]), entry["move"])


@stored("playthroughs")
def test_playthroughs_hold_for_the_package_and_the_model(entry):
    game = game_of(entry)
    state, model = game.position(entry["start"]), model_of(game).position(entry["start"])
    steps = zip(entry["moves"].split(), entry["actions"], entry["legal_counts"], strict=True)
    for move, action, legal_count in steps:
        assert (state.action(move), len(state.legal_moves())) == (action, legal_count)
        state, model = compare_move(state, model, action)
    compare_states(state, model)
    assert state.board == entry["final"]
    assert (list(state.scores), list(state.outcome.winners)) == (entry["scores"], entry["winners"])


@stored("simulations")
def test_a_seed_gives_the_same_games_on_every_platform(entry):
    results = tb.simulate(game_of(entry), entry["games"], seed=entry["seed"])
    assert (list(results.wins), digest(results)) == (entry["wins"], entry["digest"])
