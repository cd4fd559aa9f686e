import random
import re
from pathlib import Path

import pytest

from pocket52 import native
from pocket52.cassino import search
from pocket52.native import expert
from pocket52.solitaire import tactics
from pocket52.tools.bench import solver as solver_bench
from pocket52.tools.common.errors import UserError
from pocket52.tools.compiler import llvm
from pocket52.tools.declarations.catalogue import beams
from pocket52.tools.generate.tuning import cassino, cassino_field, climb, drift, searches
from pocket52.tools.generate.tuning.__main__ import main

pytestmark = pytest.mark.skipif(not llvm.version(), reason="needs llvmlite")


def test_spoiled_numbers_get_better_on_deals_that_tuning_never_saw():
    subject = searches.best_first(["freecell"])
    spoiling = ["BLOCKER", "BREAK", "UNROOTED", "CRAMPED", "IN_CELL", "IN_COLUMN"]
    spoiled = subject.shipped | dict.fromkeys(spoiling, 5)
    tuned = climb.climb(subject, spoiled, 30, 8, random.Random(1))
    mean, error = climb.gain(subject, spoiled, tuned, range(900_000, 900_120))
    assert mean > 2 * error


def test_spoiled_margins_get_better_against_cassinos_field(monkeypatch):
    monkeypatch.setattr(cassino_field, "_WORLDS", 16)
    subject = cassino.subjects()["cassino-margins"]
    spoiled = subject.shipped | {"_UNREACHED": 100}
    tuned = climb.climb(subject, spoiled, 20, 10, random.Random(1))
    mean, error = climb.gain(subject, spoiled, tuned, range(900_000, 900_060))
    assert mean > 2 * error


def test_a_spoiled_beam_drifts_to_better_weights():
    subject = searches.beam(["calculation"])
    spoiled = subject.shipped | dict.fromkeys(["BLOCKER", "BLOCKER_GAP", "IN_COLUMN"], 0)
    tuned = drift.drift(subject.worth, spoiled, 300, random.Random(1))
    mean, error = climb.gain(subject, spoiled, tuned, range(900_000, 900_150))
    assert mean > 2 * error


def test_spoiled_dives_drift_to_better_weights():
    subject = searches.dives(["freecell"])
    spoiled = subject.shipped | {"BREAK": 20, "IN_CELL": 5, "SLACK": 200}
    tuned = drift.drift(subject.worth, spoiled, 200, random.Random(1))
    mean, error = climb.gain(subject, spoiled, tuned, range(900_000, 900_100))
    assert mean > 2 * error


def test_spoiled_hints_drift_to_better_weights():
    subject = searches.hinted(["napoleons-tomb"])
    spoiled = subject.shipped | {"BREAK": 2, "IN_CELL": 60}
    tuned = drift.drift(subject.worth, spoiled, 150, random.Random(1))
    mean, error = climb.gain(subject, spoiled, tuned, range(900_000, 900_100))
    assert mean > 2 * error


def test_spoiled_ratings_are_fitted_again():
    subject = cassino.subjects()["cassino-ratings"]
    spoiled = dict.fromkeys(subject.shipped, 10)
    fitted = subject.fit(spoiled, range(800_000, 800_020))
    mean, error = climb.gain(subject, spoiled, fitted, range(900_000, 900_010))
    assert mean > 2 * error


def test_the_table_of_ratings_is_as_the_tuner_prints_it_under_the_kernel_s_names():
    subject = cassino.subjects()["cassino-ratings"]
    text = Path(search.__file__).read_text("utf-8")
    assert subject.source(subject.shipped) in text
    headings = re.findall(r"^#     [| ]*([A-Z_]+)$", text, re.M)
    assert [getattr(expert, name) for name in headings] == list(range(expert.ROW))
    assert list(subject.shipped)[: expert.ROW] == [f"2 {name}" for name in headings]


def test_spoiled_chances_are_fitted_again():
    subject = cassino.subjects()["cassino-chances"]
    spoiled = {"_SPREAD": 10, "_LAST_HAND": 5}
    fitted = subject.fit(spoiled, range(800_000, 800_020))
    mean, error = climb.gain(subject, spoiled, fitted, range(900_000, 900_030))
    assert mean > 2 * error


def test_every_weight_is_tuned():
    places = vars(native.search) | vars(tactics)
    assert [places[name] for name in searches.NAMES] == list(range(tactics.PATIENCE + 1))
    assert len(beams.WEIGHTS) == tactics.BEAM_ADDS


def test_the_benchmarks_deals_are_never_tuned_on():
    assert max(*solver_bench.DEALS, *solver_bench.OTHER_DEALS) < climb.DEALS.start


@pytest.mark.parametrize(
    "method", ["--steps 3", "--drift 9", "--beam --drift 9", "--dives --drift 9"]
)
def test_a_seed_repeats_a_run(capsys, method):
    reports = []
    for _ in range(2):
        main(["klondike", *method.split(), "--deals", "4", "--seed", "7"])
        reports.append(capsys.readouterr().out)
    assert reports[0] == reports[1] and "On 20 fresh deals" in reports[0]


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["whist"],
        ["freecell", "spider"],
        ["spider", "--deals", "1"],
        ["spider", "--drift", "0"],
        ["cassino-ratings", "--beam"],
    ],
)
def test_bad_arguments_are_explained(arguments):
    with pytest.raises(UserError):
        main(arguments)
