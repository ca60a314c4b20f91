"""Stored data catches silent change. `scripts/store_expectations.py` writes it.

A seed's deal, and the meaning of a dump, a packed row, a pickle or a record, are promised for every
release. The games that `simulate` plays from a seed may change with the version, but not those of a
pickle.
"""

import base64
import io
import json
import pickle
import pickletools
from pathlib import Path

import numpy as np
import pytest

import tonga_balls as tb
from choices import choices
from comparison import compare_move, compare_states
from per_game import digest
from samples import (
    RELEASE_2_OBJECTS,
    SAMPLE_OBJECTS,
    contents,
    records_left_by_several,
    sample_records,
    whole_records,
)
from variants import model_of

STORED = Path(__file__).parent.parent / "stored"


def stored(name):
    lines = (STORED / f"{name}.jsonl").read_text().splitlines()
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


@stored("packed")
def test_packed_rows_keep_their_form_and_meaning(entry):
    rows = [list(bytes.fromhex(row)) for row in entry["rows"]]
    positions = game_of(entry).unpack(rows)
    assert list(map(tb.dumps, positions)) == entry["dumps"]
    assert positions.pack().tolist() == rows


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


@stored("choices")
def test_seeded_bots_choose_the_same_on_every_platform(entry):
    assert choices(game_of(entry)) == entry["digests"]


@pytest.mark.parametrize("form", ["txt", "jsonl"])
@pytest.mark.parametrize(
    ("version", "records"), [(1, sample_records), (2, whole_records), (3, records_left_by_several)]
)
def test_old_record_files_open_whole(version, records, form):
    assert list(tb.read_records(STORED / f"records-{version}.{form}")) == list(records())


@pytest.mark.parametrize(("form", "format"), [("txt", "text"), ("jsonl", "jsonl")])
def test_what_version_1_can_hold_is_still_written_as_it_was(form, format):
    tb.write_records(file := io.StringIO(), sample_records(), format=format)
    assert file.getvalue() == (STORED / f"records-1.{form}").read_text("utf-8")


def pickled(name):
    return base64.b64decode(json.loads((STORED / "objects.json").read_text())[name])


def old(name):
    return pickle.loads(pickled(name))


@pytest.mark.parametrize("name", RELEASE_2_OBJECTS)
def test_pickles_name_nothing_private(name):
    data = pickle.dumps(RELEASE_2_OBJECTS[name]())
    texts = [text for _, text, _ in pickletools.genops(data) if isinstance(text, str)]
    assert [text for text in texts if text.startswith("tonga_balls._")] == []


def without_gains(now, was):
    """`now` without the names that `was` lacks."""
    if isinstance(now, dict) and isinstance(was, str):
        return now["before"]  # A forfeited game has gained its ending.
    if isinstance(now, dict) and isinstance(was, dict):
        return {name: without_gains(now[name], was[name]) for name in now if name in was}
    if isinstance(now, list) and isinstance(was, list) and len(now) == len(was):
        return list(map(without_gains, now, was))
    return now


WITH_CONTENTS = {
    f"{name}, release {release}": entry
    for release in (2, 3, 4)
    for name, entry in json.loads((STORED / f"objects-{release}.json").read_text()).items()
}


@pytest.mark.parametrize("entry", WITH_CONTENTS.values(), ids=WITH_CONTENTS)
def test_a_releases_pickles_show_all_that_they_showed(entry):
    value, was = pickle.loads(base64.b64decode(entry["pickle"])), json.loads(entry["contents"])
    for opened in (value, pickle.loads(pickle.dumps(value))):
        assert without_gains(contents(opened), was) == was
        assert str(opened)


def test_old_solutions_and_labels_have_the_new_fields():
    entries = (WITH_CONTENTS[f"{name}, release 3"] for name in ("solution", "labels"))
    solution, labels = (pickle.loads(base64.b64decode(entry["pickle"])) for entry in entries)
    assert solution == tb.Solution(solution.value, solution.line, margin=None)
    assert labels.exact.tolist() == [False] * 3


VALUES = ["record", "outcome", "preview", "error", "bots", "totals"]


@pytest.mark.parametrize("name", [*VALUES, "legal moves", "other errors", "small values"])
def test_old_values_equal_new_ones(name):
    was, now = old(name), SAMPLE_OBJECTS[name]()
    assert (type(was), repr(was), str(was)) == (type(now), repr(now), str(now))


@pytest.mark.parametrize("name", ["random results", "bots' results"])
def test_old_results_replay_the_games_that_they_counted(name):
    results = old(name)
    records = [results.replay(index) for index in range(results.games)]
    assert [list(record.final.outcome.scores) for record in records] == results.scores.tolist()
    assert [len(record.moves) for record in records] == results.lengths.tolist()


def test_old_findings_open_whole():
    solution, analysis, tournament = map(old, ["solution", "analysis", "tournament"])
    assert tb.Record(tb.Tonga(3).start(), solution.line).final.outcome.returns[0] == solution.value
    assert {each.move for each in analysis.moves} == set(analysis.state.legal_moves())
    assert set(analysis.ownership) == set(tb.Tonga(3).cells)
    assert [standing.games for standing in tournament.standings.values()] == [4, 4]
    assert "4 games" in str(tournament)


def test_old_arrays_open_whole():
    step, samples = old("step"), old("samples")
    assert (step.observations == tb.Tonga(3).start().observation()).all()
    states = samples.records[0].states()[:-1]
    assert samples.observations.tolist() == [state.observation().tolist() for state in states]
    assert (np.sign(samples.margins) * samples.values[:, 0] >= 0).all()
    assert (samples.games.tolist(), samples.ownership) == ([0] * len(states), None)


def test_an_old_batch_goes_on_as_it_would_have():
    batches = old("batch"), SAMPLE_OBJECTS["batch"]()
    for _ in range(30):
        for batch in batches:
            batch.step(batch.random_actions())
        was, now = ([batch[index] for index in range(3)] for batch in batches)
        assert was == now
