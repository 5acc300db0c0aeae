"""What chapter 11 says about scikit-learn, checked against the installed one."""

import ast
import itertools
import re
import warnings
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

import lrcore
from lrcore import data, figures, practice, sigmoid
from lrcore.chapters.ch11_scikit_learn.figures.parameters import SOLVERS
from lrcore.chapters.ch11_scikit_learn.figures.softmax import _borders
from lrcore.course.build import read_source
from lrcore.live.controls import positions
from lrcore.maths import add_intercept, optimum, standardise
from tests.chapters.quoting import check_numbers

SOURCE = Path(__file__).parents[2] / "notebooks" / "source" / "11_scikit_learn.md"
TEXT = SOURCE.read_text(encoding="utf-8")
BIRDS = data.penguins()
FEATURES, y = standardise(BIRDS.X), BIRDS.y


def theta(**settings):
    model = LogisticRegression(**{"max_iter": 5000} | settings).fit(FEATURES, y)
    return np.r_[model.intercept_, model.coef_[0]]


def accepted(**settings):
    try:
        theta(**settings)
    except ValueError:
        return False
    return True


def test_every_parameter_is_explained_with_its_default():
    rows = re.findall(r"^\| `(\w+)` \| `(.+?)` \| .{20,} \| \d+ \|$", TEXT, re.MULTILINE)
    explained = {name: ast.literal_eval(default) for name, default in rows}
    assert explained == LogisticRegression().get_params()


def test_every_solver_is_explained_and_offered():
    (options,) = LogisticRegression._parameter_constraints["solver"]
    table = TEXT.split("| Solver |")[1].split("\n\n")[0]
    assert set(re.findall(r"`([\w-]+)`", table)) | {"auto"} == set(SOLVERS)
    assert options.options == {*SOLVERS, "liblinear"}


def test_the_chapter_runs_with_warnings_as_errors(capsys):
    namespace = {}
    for cell in read_source(SOURCE).cells:
        if cell.cell_type == "code":
            exec(cell.source, namespace)
    assert "False" not in capsys.readouterr().out
    assert 0 < namespace["search"].best_index_ < len(namespace["grid"]["model__alpha"]) - 1


def test_which_solver_takes_which_penalty():
    def takers(**settings):
        return {solver for solver in SOLVERS if accepted(solver=solver, **settings)}

    assert takers(l1_ratio=0) == set(SOLVERS)
    assert takers(alpha=0) == set(SOLVERS)
    for l1_ratio in (0.5, 1):
        assert takers(l1_ratio=l1_ratio) == {"auto", "newton-cd", "newton-cd-gram", "saga"}


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_c_against_alpha(penalty):
    C = practice.exercise("c-from-alpha").answer(0.02, len(y), penalty)
    theirs = theta(alpha=1 / C, l1_ratio=int(penalty == "l1"), tol=1e-10)
    assert theirs == pytest.approx(optimum(FEATURES, y, 0.02, penalty).theta, abs=1e-5)


def test_the_elastic_net_formula_is_level_at_scikit_learns_answer():
    alpha, r = 10, 0.3
    best = theta(alpha=alpha, l1_ratio=r, tol=1e-10)
    slope = len(y) / alpha * lrcore.gradient(best, add_intercept(FEATURES), y)
    slope[1:] += r * np.sign(best[1:]) + (1 - r) * best[1:]
    assert slope == pytest.approx(0, abs=1e-5)


def test_the_translations_of_older_code():
    rows = re.findall(r"^\| `(C=.+?)` \| `(.+?)` \|$", TEXT, re.MULTILINE)
    assert len(rows) == 2
    for old, new in rows:
        with pytest.warns(FutureWarning, match="removed in 1.14"):
            before = theta(**eval(f"dict({old})"))
        assert before == pytest.approx(theta(**eval(f"dict({new})")))
    with pytest.raises(ValueError, match="not both"):
        theta(C=2, alpha=2)
    for setting in ({"solver": "liblinear"}, {"dual": False}, {"intercept_scaling": 1}):
        with pytest.warns(FutureWarning, match=r"removed in (version )?1.12"):
            theta(**setting)
    for gone in ("penalty", "multi_class", "n_jobs"):
        with pytest.raises(TypeError, match=gone):
            theta(**{gone: None})


def test_which_solver_auto_picks():
    def picked(features, l1_ratio):
        return LogisticRegression(l1_ratio=l1_ratio).fit(features, y).solver_

    wide = np.random.default_rng(0).normal(size=(len(y), len(y) + 1))
    assert picked(FEATURES, 0) == picked(wide, 0) == "lbfgs"
    assert picked(FEATURES, 0.5) == picked(FEATURES, 1) == "newton-cd-gram"
    assert picked(wide, 1) == "newton-cd"


@pytest.mark.parametrize("solver", SOLVERS)
def test_who_heeds_random_state_and_warm_start(solver):
    first, second = (theta(solver=solver, random_state=seed) for seed in (0, 1))
    assert np.array_equal(first, second) == (solver not in ("sag", "saga"))
    model = LogisticRegression(solver=solver, warm_start=True, max_iter=1, random_state=0)
    with pytest.warns(ConvergenceWarning):
        cold, warm = (model.fit(FEATURES, y).coef_.copy() for _ in range(2))
    assert not np.array_equal(cold, warm)


def test_class_weight_fit_intercept_and_a_tie():
    weighted = LogisticRegression().fit(FEATURES, y, sample_weight=1 + 4 * y)
    assert theta(class_weight={0: 1, 1: 5})[1:] == pytest.approx(weighted.coef_[0])
    through_origin = LogisticRegression(fit_intercept=False).fit(FEATURES, y)
    assert through_origin.predict_proba([[0, 0]])[0, 1] == 0.5
    assert through_origin.predict([[0, 0]]) == [0]


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("dual", [False, True])
@pytest.mark.parametrize("scaling", [0.1, 1, 3])
def test_the_figure_shows_what_liblinear_finds(scaling, dual):
    figure = figures.penalised_intercept()
    figure.set(scaling=scaling)
    settings = {"intercept_scaling": scaling, "dual": dual, "tol": 1e-9, "max_iter": 100_000}
    model = LogisticRegression(solver="liblinear", random_state=0, **settings)
    model.fit(figure.state.features, y)
    assert figure.state.theta == pytest.approx(np.r_[model.intercept_, model.coef_[0]], abs=1e-4)


def test_a_large_intercept_scaling_frees_the_intercept():
    figure, free = figures.penalised_intercept(), optimum(BIRDS.X / [1, 1000], y, 1 / 666).theta
    assert abs(figure.state.theta[0]) < abs(free[0]) / 5
    figure.set(scaling=100)
    assert figure.state.theta == pytest.approx(free, rel=0.01)


def test_in_metres_the_default_model_ignores_bill_depth_without_a_warning():
    figure = figures.changing_units()
    figure.preset("metres")
    assert abs(figure.state.theta[1]) < 0.001
    assert figure.state.score == LogisticRegression().fit(BIRDS.X / 1000, y).score(
        BIRDS.X / 1000, y
    )
    figure.preset("millimetres")
    assert figure.state.score > 0.88


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_printed_call_gives_what_the_explorer_shows(solver):
    figure = figures.parameter_explorer()
    figure.set(solver=solver)
    for alpha, l1_ratio, balanced, max_iter in itertools.product(
        (0.001, 0.123456, 1000), (0, 0.5, 1), (False, True), (2, 200)
    ):
        figure.set(alpha=alpha, l1_ratio=l1_ratio, balanced=balanced, max_iter=max_iter)
        state, (call, verdict) = figure.state, figure.caption.split("\n")
        model = clone(eval(call))
        if "refuses" in verdict:
            with pytest.raises(ValueError, match=re.escape(state.refusal)):
                model.fit(state.features, state.y)
            continue
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            model.fit(state.features, state.y)
        assert {w.category for w in caught} == ({ConvergenceWarning} if state.warned else set())
        assert np.r_[model.intercept_, model.coef_[0]] == pytest.approx(state.theirs)


def test_the_two_libraries_agree_at_every_alpha_and_part_in_two_ways():
    figure = figures.parameter_explorer()
    assert (len(figure.state.y), figure.state.y.sum()) == (100, 30)
    for alpha, balanced in itertools.product(
        positions(figure.controls["alpha"], 25), (False, True)
    ):
        figure.set(alpha=alpha, balanced=balanced)
        assert "agrees" in figure.caption
    figure.preset("L1 drops a weight")
    assert np.count_nonzero(figure.state.theirs[1:]) == 1 and "agrees" in figure.caption
    figure.set(solver="saga", alpha=100)
    assert not figure.state.theirs[1:].any() and "stopping rule" in figure.caption
    figure.preset("stopped early")
    assert "not converged" in figure.caption and "agrees" not in figure.caption


def test_softmax_is_the_sigmoid_for_two_classes_and_ignores_a_shift():
    softmax, z = practice.exercise("softmax").answer, np.array([0.3, 1.7])
    assert softmax(z)[1] == pytest.approx(sigmoid(z[1] - z[0]))
    assert softmax(z + 5) == pytest.approx(softmax(z))


def test_the_three_borders_are_ties_and_a_larger_alpha_is_less_sure():
    figure, sureness = figures.three_classes(), []
    for alpha in positions(figure.controls["alpha"], 5):
        figure.set(alpha=alpha)
        model = figure.state.model
        tips = _borders(model.intercept_, model.coef_)[1::3]
        lowest, second, highest = np.sort(model.decision_function(tips)).T
        assert second == pytest.approx(highest) and (lowest < second - 1).all()
        sureness.append(float(re.search(r"p = (\S+)", figure.caption)[1]))
    assert sureness == sorted(sureness, reverse=True) and sureness[-1] < 0.5 < sureness[0]


@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(alpha=1e-9),
        LogisticRegression(alpha=0, tol=1e-10),
        LogisticRegression(alpha=0, solver="newton-cholesky"),
        LogisticRegression(C=np.inf),  # an answer saved with an older chapter
    ],
)
def test_any_unpenalised_fit_mends_the_bug(model):
    exercise = practice.exercise("scikit-odds-ratios")
    assert exercise.check(lambda features, y: np.exp(model.fit(features, y).coef_[0])).passed


def test_scaling_the_class_weights_or_copying_the_rows_scales_alpha():
    exact = {"solver": "newton-cholesky", "tol": 1e-10}
    doubled = theta(class_weight={0: 2, 1: 10}, **exact)
    assert doubled == pytest.approx(theta(class_weight={0: 1, 1: 5}, alpha=0.5, **exact))
    weights = 2 + 8 * y
    assert doubled == pytest.approx(optimum(FEATURES, y, 0.5 / weights.sum(), "l2", weights).theta)
    twice = LogisticRegression(**exact).fit(np.tile(FEATURES, (2, 1)), np.tile(y, 2))
    assert twice.coef_[0] == pytest.approx(theta(alpha=0.5, **exact)[1:])


def test_the_numbers_in_the_text():
    birds = figures.parameter_explorer().state.y
    claims = [
        f"fits {len(birds)} penguins, {birds.sum()} of them male",
        f"2 \\times 200) = {practice.problem('alpha-from-c').problem.answer}",
    ]
    check_numbers(
        11, claims, given=["1.10 1.12 1.14", "0.5 0.0 0.0001 200 0.62 0.38 0.19 1,000 10000"]
    )
