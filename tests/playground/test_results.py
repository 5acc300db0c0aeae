"""The numbers and the picture are true, and no work is repeated."""

from dataclasses import replace

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as live_widgets
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lrcore import figures
from lrcore.playground import training
from tests.figures.sweep import look
from tests.playground.reader import csv, place, pupils, upload


@pytest.mark.parametrize("balanced", [False, True])
def test_a_converged_run_agrees_with_scikit_learn(board, balanced):
    board.menus["data"].value = "Rare class"
    board.set(degree=2, alpha=0.03, steps=1000, threshold=0.3, balanced=balanced)
    model, train, held = board.state.model, board.state.samples.train, board.state.samples.held
    weights = "balanced" if balanced else None
    peer = make_pipeline(
        StandardScaler(),
        PolynomialFeatures(2, include_bias=False),
        StandardScaler(),
        LogisticRegression(alpha=2 * len(train.y) * 0.03, class_weight=weights, tol=1e-10),
    ).fit(train.features, train.y)
    p = peer.predict_proba(held.features)[:, 1]
    np.testing.assert_allclose(model.p, p, atol=1e-4)
    assert list(board.state.confusion) == list(metrics.confusion_matrix(held.y, p >= 0.3).flat)
    for rows, losses in ((train, model.fit.train_losses), (held, model.fit.held_losses)):
        shares = 1 / np.bincount(train.y)[rows.y] if balanced else None
        expected = metrics.log_loss(rows.y, peer.predict_proba(rows.features), sample_weight=shares)
        assert losses[-1] == pytest.approx(expected, abs=1e-4)
    assert "always guessing “class 0” gets 90.0%" in board.caption


def test_held_out_rows_have_no_say_in_training(board):
    samples = board.state.samples
    moved = replace(samples, held=replace(samples.held, features=samples.held.features * 9 + 5))
    assert np.array_equal(training.Design(moved, 3).train, board.state.model.design.train)


def test_the_straight_boundary_is_drawn_in_the_features_own_units(board):
    board.menus["data"].value = "Penguins"
    board.set(degree=1)
    model = board.state.model
    b, *w = model.design.in_own_units(model.theta)
    np.testing.assert_allclose(b + board.state.samples.held.features @ w, model.scores)


def test_each_setting_is_trained_once(board, monkeypatch):
    runs, descend = [], training.gradient_descent
    monkeypatch.setattr(
        training, "gradient_descent", lambda *a, **k: runs.append(a) or descend(*a, **k)
    )
    for values in ({"eta": 3}, {"step": 3}, {"threshold": 0.2}, {"eta": 2}, {"eta": 3, "step": 9}):
        board.set(**values)
        assert board.caption
    assert len(runs) == 2


def test_a_frame_owes_nothing_to_earlier_frames(opened):
    fresh, used = opened(), opened()
    for values in ({"degree": 1}, {"eta": 100}, {"steps": 1000}, {"penalty": "l1", "alpha": 0.1}):
        used.frame(values, ratio=1)
    for board in (fresh, used):
        board.set(degree=2, eta=0.1)
    assert look(used) == look(fresh)


@pytest.mark.parametrize("kind", ["svg", "pdf"])
def test_the_picture_can_be_saved(board, tmp_path, kind):
    board.save(tmp_path / f"board.{kind}")
    assert (tmp_path / f"board.{kind}").stat().st_size > 10_000


def test_closing_frees_every_widget():
    before = set(live_widgets)
    board = figures.playground()
    place(board, 0, (1, 1))
    upload(board, "pupils.csv", csv(pupils()))
    board.close()
    assert set(live_widgets) <= before


@pytest.mark.parametrize("width", [900, 620])  # in the second, some keys need another row
def test_other_data_leaves_no_trace_of_the_last_in_the_picture(board, width):
    board.frame(width=width, ratio=1)
    for name in board.menus["data"].options[1:]:
        board.menus["data"].value = name
        switched = board.frame(width=width, ratio=1)
        board.refresh(setup=True)
        assert switched == board.frame(width=width, ratio=1), name


@pytest.mark.parametrize(
    ("hours", "shown"),
    [
        ([0.5, 1.234, 1.234, 3], "1.234"),
        (["0.2%", "0.5%", "0.5%", "3%"], "0.5"),
        (["$0.2", "$0.5", "$0.5", "$3"], "0.5"),
    ],
)
def test_the_example_row_is_never_ambiguous(opened, hours, shown):
    board = opened(pupils().assign(hours=hours * 20), "passed", features=["hours"])
    board.folds["Predict"].value = True
    assert f"<td>{shown}</td>" in board.results.predictions.value


def test_one_feature_with_a_space_in_its_name_can_be_predicted_from(opened):
    table = pupils().assign(**{"home town": ["New York", "San Jose", "San Jose", "New York"] * 20})
    board = opened(table, "passed", features=["home town"])
    board.folds["Predict"].value = True
    assert "<td>New York</td>" in board.results.predictions.value
