"""What chapter 00 says about its figure and the course."""

import re

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from lrcore import data, figures, maths
from lrcore.contents import CHAPTERS
from lrcore.course.chapters import numbered, sources
from lrcore.course.source import read_source
from lrcore.live import Pointer
from lrcore.maths import metrics
from tests.chapters.quoting import check_numbers, prose

CELLS = {cell.id: cell.source for cell in read_source(numbered(sources(), 0)).cells}


def test_the_line_starts_like_a_coin_and_learns():
    figure = figures.teaser()
    assert "of the 333 birds right (50%)" in figure.caption
    figure.preset("trained")
    assert "(89%)" in figure.caption


def test_a_click_places_the_new_bird():
    figure = figures.teaser()
    figure.preset("a close call")
    assert figure.state.p == pytest.approx(0.5, abs=0.05)
    figure.point(Pointer("data", 21, 6000))
    assert "21.0 mm bill and a mass of 6,000 g" in figure.caption
    assert "over 99%" in figure.caption
    figure.point(Pointer("data", 14, 3000))
    assert "under 1%" in figure.caption


def test_the_map_links_every_chapter():
    assert re.findall(r"\]\((\w+)\.ipynb\)", CELLS["course"]) == [c.stem for c in CHAPTERS]


def test_the_quoted_numbers():
    figure = figures.teaser()
    figure.preset("trained")
    right, n = map(int, re.search(r"(\d+) of the (\d+)", figure.caption).groups())
    wrong = n - right
    claims = [f"{right} of our {n}", f"{n} - {right} = {wrong}", f"{wrong} / {n} = {wrong / n:.2f}"]
    claims.append(f"from 0 to {n - 1}")
    check_numbers(0, claims, given=[45, 95, 100, 1936, 1975, 1989, 4.0, 1995, 1998])


def test_each_line_of_the_formula_sheet_agrees_with_a_library():
    birds = data.penguins()
    features, y = maths.standardise(birds.X), birds.y
    X, n, best = maths.add_intercept(features), len(y), maths.optimum(features, y)
    theta, eta, alpha, k = best.theta / 2, 0.3, 0.05, 4
    z, w, J = X @ theta, theta[1:], maths.loss(theta, X, y)
    p, g, H = maths.sigmoid(z), maths.gradient(theta, X, y), maths.hessian(theta, X)
    calls = (p >= 0.5).astype(int)
    tp, fp, fn = calls @ y, calls @ (1 - y), (1 - calls) @ y
    names = dict(locals(), np=np)
    rows = re.findall(r"^\| (.+?) \| \$.+\$ \| `(.+)` \|", CELLS["formula-sheet"], re.MULTILINE)
    code = {what.split(",")[0]: line for what, line in rows}

    def sheet(what, **changes):
        return eval(code.pop(what), names | changes)

    def odds(row):
        return 1 / maths.sigmoid(-theta @ row) - 1

    right = {
        "scores": theta[0] + features @ w,
        "probabilities": p,
        "log-odds": z,
        "odds ratios": [odds([1, *unit]) / odds([1, 0, 0]) for unit in np.eye(2)],
        "costs": maths.sample_cost(z, y),
        "loss": J,
        "gradient": g,
        "Hessian": H,
        "descent step": maths.gradient_descent(X, y, eta, 1, start=theta).theta,
        "Newton step": maths.newton(X, y, n_iters=1, start=theta).theta,
        "L2 penalty": maths.loss(theta, X, y, alpha, "l2") - J,
        "L1 penalty": maths.loss(theta, X, y, alpha, "l1") - J,
        "precision": metrics.precision(y, calls),
        "recall": metrics.recall(y, calls),
        "F1": metrics.f1(y, calls),
        "softmax of one sample's scores": softmax(z),
        "deviance": -2 * np.log(np.where(y, p, 1 - p)).sum(),
    }
    for what, value in right.items():
        assert sheet(what) == pytest.approx(value), what
    t = sheet("cheapest threshold")
    assert k * t == pytest.approx(1 - t)  # silence and an alarm cost the same there
    errors = sheet("standard errors", H=maths.hessian(best.theta, X))
    assert errors == pytest.approx(best.standard_errors, rel=1e-4)
    model = LogisticRegression(alpha=sheet("scikit-learn's `alpha`"), tol=1e-8)
    theirs = model.fit(features, y).coef_[0]
    assert theirs == pytest.approx(maths.optimum(features, y, alpha).theta[1:], rel=1e-4)
    assert len(rows) == CELLS["formula-sheet"].count("\n|") - 2 and not code


@pytest.mark.parametrize("load", [data.penguins, data.iris, data.breast_cancer, data.digits])
def test_each_real_data_set_keeps_its_credit(load):
    names_and_years = re.findall(r"[A-Z][a-z]+|\d{4}", load().notes[0])
    assert [word for word in names_and_years if word not in prose(0)] == []
