"""What chapter 06 says about its code and figures."""

from pathlib import Path

import numpy as np
import pytest

from lrcore import Explorer, data, figures, practice, sigmoid, train_test_split
from lrcore.chapters.ch06_from_scratch.figures.iris import STOPS
from lrcore.chapters.ch06_from_scratch.practice import PROBLEMS
from lrcore.course.build import read_source
from lrcore.maths import add_intercept, optimum
from tests.chapters.quoting import check_numbers
from tests.figures.sweep import sweep

SOURCE = Path(__file__).parents[2] / "notebooks" / "source" / "06_from_scratch.md"
WORKED_EXAMPLE = [
    *(0.92972035, 0.98664939, 0.14852024, 0.17601199, 0.0369836, 0.0186637, 0.04936918),
    *(0.99669244, 0.97993941, 0.74524655, 0.04473194, 0.00339285, 0.26131273, 0.0369836),
    *(0.84192923, 0.79892262, 0.82890209, 0.32358166, 0.06535323, 0.20735334),
]


@pytest.fixture(scope="module")
def chapter():
    """The names that the chapter's own code defines."""
    names = {}
    for cell in read_source(SOURCE).cells:
        if cell.cell_type == "code" and not cell.source.startswith(("figures.", "practice.")):
            exec(cell.source, names)
    return names


def test_the_class_reproduces_the_worked_example_on_both_tables(chapter):
    assert chapter["model"].theta == pytest.approx([-0.69377193, 3.01796521, -5.04447145], abs=1e-8)
    assert chapter["model"].score(chapter["test"], chapter["y_test"]) == 1
    p = chapter["p"]
    assert p["uci"] == pytest.approx(WORKED_EXAMPLE, abs=1e-8)
    assert np.flatnonzero(np.abs(p["uci"] - p["corrected"]) > 1e-12).tolist() == [3]
    assert p["corrected"][3] == pytest.approx(0.01686, abs=5e-6)


def test_the_tables_share_their_training_set():
    corrected, uci = data.iris(), data.iris("uci")
    assert np.count_nonzero(corrected.X != uci.X) == 1
    assert (np.diff(corrected.y) >= 0).all()
    assert np.array_equal(*(train_test_split(t.X, t.y)[0] for t in (corrected, uci)))


def test_one_separable_setosa_is_still_wrong(chapter):
    train, y = chapter["train"], chapter["y_train"]
    wrong = chapter["model"].predict(train) != y
    assert (train[wrong].tolist(), y[wrong].tolist()) == ([[4.5, 2.3]], [0])
    assert ((add_intercept(train) @ optimum(train, y).theta >= 0) == y).all()


@pytest.mark.parametrize("table", ["corrected", "uci"])
def test_the_score_is_perfect_long_before_the_loss_stops_falling(chapter, table):
    figure = figures.iris_run()
    figure.preset("first perfect test")
    figure.set(table=table)
    stop, test = figure.state.stop, figure.state.test
    assert STOPS[stop] == pytest.approx(400, rel=0.05)
    assert test.accuracies[stop - 1] < 1 and (test.accuracies[stop:] == 1).all()
    assert (np.diff(test.losses[stop:]) < 0).all()

    theta = chapter["fit"](chapter["train"], chapter["y_train"], 0.01, STOPS[stop])
    assert np.abs(sigmoid(add_intercept(data.iris().X) @ theta) - 0.5).max() < 0.3
    assert f"‖w‖ = {np.linalg.norm(theta[1:]):.2f}" in figure.caption


def test_a_small_test_set_gives_a_noisy_score():
    figure = figures.lucky_split()
    assert len(figure.state.scores) == 1, "the other shuffles are still to come"
    figure.set(seed=99)
    split, scores = figure.state.split, figure.state.scores
    assert (len(split.y), scores[0], scores.max()) == (20, 0.85, 1)
    assert scores.min() < 0.75
    assert np.mean(np.abs(scores - 0.85) > 0.075) > 0.2
    spreads = []
    for _, ratio in figure.controls["test_ratio"].options:
        figure.set(test_ratio=ratio)
        spreads.append(figure.state.scores.std())
    assert spreads == sorted(spreads, reverse=True)


def test_one_nan_silently_spoils_the_open_class(chapter):
    model = chapter["Classifier"](n_iters=2).fit(chapter["spoilt"], chapter["birds"].y)
    assert np.isnan(model.theta).all()


def test_the_figure_built_in_the_open_survives_the_sweep(chapter):
    parts = ("controls", "compute", "setup", "draw", "describe")
    figure = Explorer(**{name: chapter[name] for name in parts})
    sweep(figure)
    figure.set(threshold=0.5)
    assert "gets 1 of 100" in figure.caption


def test_the_whole_model_may_be_built_another_way(chapter):
    class Wrapped(chapter["Classifier"]):
        def fit(self, features, y):
            self.centre, self.spread = features.mean(axis=0), features.std(axis=0)
            return super().fit((features - self.centre) / self.spread, y)

        def predict_proba(self, features):
            return list(super().predict_proba((features - self.centre) / self.spread))

        def predict(self, features):
            return [p >= 0.5 for p in self.predict_proba(features)]

        def score(self, features, y):
            return sum(self.predict(features) == y) / len(y)

    exercise = practice.exercise("whole-model")
    assert exercise.check(Wrapped).passed
    assert "raw features" in exercise.check(chapter["Classifier"]).message
    assert exercise.check(chapter["MyModel"]).status == "not attempted"
    assert practice.exercise("split").check(chapter["my_split"]).status == "not attempted"


def test_a_second_fit_must_start_from_zero():
    class Remembering:
        def __init__(self, eta, n_iters):
            self.eta, self.n_iters, self.theta = eta, n_iters, None

        def fit(self, features, y):
            self.m, self.s = features.mean(axis=0), features.std(axis=0)
            X = add_intercept((features - self.m) / self.s)
            if self.theta is None:
                self.theta = np.zeros(X.shape[1])
            for _ in range(self.n_iters):
                self.theta -= self.eta * X.T @ (sigmoid(X @ self.theta) - y) / len(y)
            return self

        def predict_proba(self, features):
            return sigmoid(add_intercept((features - self.m) / self.s) @ self.theta)

        def predict(self, features):
            return self.predict_proba(features) >= 0.5

        def score(self, features, y):
            return np.mean(self.predict(features) == y)

    assert practice.exercise("whole-model").check(Remembering).mistake == "old-theta"


def test_the_class_names_each_slip(chapter):
    fresh, model, test = chapter["Classifier"](), chapter["model"], chapter["test"]
    with pytest.raises(ValueError, match="one label for each row"):
        fresh.fit(test, chapter["y_train"])
    with pytest.raises(ValueError, match="fit first"):
        fresh.predict(test)
    with pytest.raises(ValueError, match="2 features"):
        model.score(test[:, :1], chapter["y_test"])
    assert [model.intercept_, *model.coef_] == model.theta.tolist()


def test_the_library_makes_the_same_split(chapter):
    ours = [chapter[name] for name in ("train", "test", "y_train", "y_test")]
    assert all(
        map(np.array_equal, ours, train_test_split(data.iris().X, data.iris().y), strict=True)
    )


def test_a_standardised_model_in_raw_units():
    birds = data.penguins("body_mass_g")
    m, s = birds.X.mean(), birds.X.std()
    b, w = optimum((birds.X - m) / s, birds.y).theta
    assert optimum(birds.X, birds.y).theta == pytest.approx([b - w * m / s, w / s])


def test_the_quoted_numbers():
    p, accuracy = PROBLEMS[0].answer
    first = round(STOPS[figures.iris_run().presets["first perfect test"]["progress"] - 1], -2)
    claims = [
        f"about step {first}",
        f"other {10_000 - first:,} steps",
        f"= {p:.2f}",
        f"2/4 = {accuracy:.2f}",
        f"got {0.9 * 20:.0f} birds right and B got {0.85 * 20:.0f}",
    ]
    check_numbers(6, claims, given=[1936, "0.90"])
