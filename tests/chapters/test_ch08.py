"""What chapter 08 says about its formulas, figures and exercises."""

import numpy as np
import pytest

from lrcore import LogisticRegression, data, figures, metrics, practice, train_test_split
from lrcore.live import Pointer
from lrcore.live.controls import positions

BIRDS = data.penguins()
TRAIN, TEST, Y_TRAIN, Y = train_test_split(BIRDS.X, BIRDS.y, test_ratio=0.3, stratify=True)
p = LogisticRegression().fit(TRAIN, Y_TRAIN).predict_proba(TEST)[:, 1]


def at_every_threshold():
    figure = figures.one_threshold()
    for threshold in positions(figure.controls["threshold"], 101):
        figure.set(threshold=threshold)
        yield figure.state


def test_the_figure_judges_the_notebooks_model_on_held_out_birds():
    assert len(Y) == 99
    for state in at_every_threshold():
        assert state.matrix == metrics.confusion_matrix(Y, p >= state.threshold)
        assert state.wrong.sum() == state.matrix.fp + state.matrix.fn > 0


def test_f1_is_the_harmonic_mean():
    for state in at_every_threshold():
        if state.matrix.tp:
            assert 1 / state.f1 == pytest.approx((1 / state.precision + 1 / state.recall) / 2)


def test_recall_and_fpr_never_rise_but_precision_goes_both_ways():
    states = list(at_every_threshold())
    assert (np.diff([state.on_roc for state in states], axis=0) <= 0).all()
    changes = np.diff([state.precision for state in states[50:100]])
    assert changes[:6].min() < 0 < changes[:6].max()
    assert changes.sum() > 0.1
    assert {(6, 47), (6, 46)} <= {(s.matrix.fp, s.matrix.tp) for s in states[50:57]}


def test_the_presets_do_what_they_say():
    figure = figures.one_threshold()
    assert next(iter(figure.sliders)) == "threshold"
    figure.preset("miss no male")
    assert figure.state.recall == 1 > figure.state.false_positive_rate
    figure.preset("no false alarm")
    assert figure.state.precision == 1
    figure.preset("call none male")
    assert "precision undefined, recall 0.000" in figure.caption


def test_dragging_in_the_histograms_sets_the_threshold():
    figure = figures.one_threshold()
    figure.point(Pointer("scores", 0.234, 0))
    figure.point(Pointer("roc", 0.9, 0.9))
    assert figure.values == {"threshold": 0.23}


def test_the_twelve_birds_make_every_kind_of_step():
    figure = figures.roc_steps()
    captions = [figure.frame({"step": step}, ratio=1)[1] for step in range(1, 12)]
    moves = ("up by 1/7", "right by 1/5", "diagonally")
    assert [sum(move in caption for caption in captions) for move in moves] == [6, 4, 1]
    assert f"The area is {29.5 / 35:.3f}" in captions[-1]


def test_right_pairs_lie_under_the_curve_and_their_share_nears_the_area():
    figure = figures.auc_pairs()
    for _, model in figure.controls["model"].options:
        figure.set(model=model)
        _, pairs = figure.state
        across, up = pairs.squares.T
        under = up < np.interp(across, pairs.roc.fpr, pairs.roc.tpr)
        assert under[pairs.credit == 1].all() and not under[pairs.credit == 0].any()
        assert pairs.share[-1] == pytest.approx(pairs.auc, abs=0.02)


def test_auc_ignores_the_threshold_and_the_scale():
    figure = figures.what_auc_ignores()

    def measures(**values):
        figure.set(**figure.defaults | values)
        return [float(part.split()[-1].rstrip(".")) for part in figure.caption.split(", ")[-3:]]

    accuracy, log_loss, auc = measures()
    assert auc == round(metrics.roc_auc(Y, p), 3)
    strict, bold, timid = measures(threshold=0.95), measures(scale=3), measures(scale=0.1)
    assert strict[0] < accuracy - 0.05 and strict[1:] == [log_loss, auc]
    assert bold[::2] == timid[::2] == [accuracy, auc]
    assert bold[1] > log_loss + 0.05


def auc_by_loops(y, p):
    return np.mean([(a > b) + (a == b) / 2 for a in p[y == 1] for b in p[y == 0]])


def auc_by_area(y, p):
    fpr, tpr, _ = metrics.roc_curve(y, p)
    return np.trapezoid(tpr, fpr)


@pytest.mark.parametrize(
    ("name", "attempt"),
    [
        ("confusion-counts", metrics.confusion_matrix),
        ("confusion-counts", lambda y, predicted: np.bincount(2 * y + predicted, minlength=4)),
        ("recall", metrics.recall),
        ("recall", lambda y, predicted: predicted[y == 1].mean()),
        ("precision", metrics.precision),
        ("precision", lambda y, predicted: y[predicted == 1].mean() if any(predicted) else None),
        ("f1", metrics.f1),
        ("f1", lambda y, predicted: 2 * (y @ predicted) / (y.sum() + predicted.sum())),
        ("auc", auc_by_loops),
        ("auc", auc_by_area),
    ],
)
def test_other_right_answers_pass(name, attempt):
    assert practice.exercise(name).check(attempt).passed


@pytest.mark.parametrize(
    ("name", "attempt", "words"),
    [
        ("recall", lambda y, predicted: y[predicted == 1].mean(), "That is precision"),
        ("precision", lambda y, predicted: predicted[y == 1].mean(), "That is recall"),
        ("precision", lambda y, predicted: y[predicted == 1].mean(), "divide 0 by 0"),
        ("auc", lambda y, p: np.mean([a > b for a in p[y == 1] for b in p[y == 0]]), "Ties earn"),
    ],
)
def test_slips_written_another_way_are_named(name, attempt, words):
    assert words in practice.exercise(name).check(attempt).message
