"""What chapter 16 says about its project, and that its checks accept honest work."""

import hashlib

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression as Theirs
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lrcore import LogisticRegression, data, figures, metrics, practice, read_table
from lrcore.chapters.ch16_project import practice as worked
from lrcore.course import chapters
from lrcore.course.source import read_source
from lrcore.maths import k_folds
from lrcore.practice.source import definition
from tests.chapters.quoting import check_numbers

CELLS = read_source(chapters.numbered(chapters.sources(), 16)).cells
UCI_CODES = {
    "sex": {"female": 0, "male": 1},
    "chest_pain": {"typical angina": 1, "atypical angina": 2, "non-anginal": 3, "asymptomatic": 4},
    "high_blood_sugar": {"no": 0, "yes": 1},
    "resting_ecg": {"normal": 0, "ST-T abnormal": 1, "hypertrophy": 2},
    "exercise_angina": {"no": 0, "yes": 1},
    "st_slope": {"up": 1, "flat": 2, "down": 3},
    "thallium": {"normal": 3, "fixed defect": 6, "reversible defect": 7},
}
UCI_DIGEST = "a74b7efa387bc9d108d7d0115d831fe9b414b29ae7124f331b622b4efa0427c8"


def run(prefixes, **names):
    for cell in CELLS:
        if cell.cell_type == "code" and cell.id.startswith(prefixes):
            exec(cell.source, names)
    return names


@pytest.fixture(scope="module")
def project():
    """The notebook's variables, with no exercise's cell run."""
    return run(("imports", "code-"))


def theirs(X, y, alpha):
    model = Theirs(alpha=2 * len(y) * alpha, solver="newton-cholesky", tol=1e-10)
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), model).fit(X, y)


def test_the_table_turns_back_into_ucis_file_byte_for_byte():
    table = data.heart_disease()
    assert (table.pop("disease") == "yes").equals(table["severity"] > 0)
    coded = table.assign(**{name: table[name].map(codes) for name, codes in UCI_CODES.items()})
    coded = coded.astype(float).astype({"severity": int})
    text = coded.to_csv(header=False, index=False, na_rep="?", lineterminator="\n")
    assert hashlib.sha256(text.encode()).hexdigest() == UCI_DIGEST


def test_the_final_model_agrees_with_scikit_learn(project):
    X, y, train, test = (project[name] for name in ("X", "y", "train", "test"))
    p = theirs(X[train], y[train], project["alpha"]).predict_proba(X[test])[:, 1]
    assert project["loss"] == pytest.approx(metrics.log_loss(y[test], p))
    assert project["found"] == metrics.confusion_matrix(y[test], p >= 0.2)


def test_the_model_is_calibrated_and_the_split_is_typical(project):
    p, y, costs, found = (project[name] for name in ("p", "y_train", "costs", "found"))
    for group in np.array_split(np.argsort(p), 5):
        error = np.sqrt(np.sum(p[group] * (1 - p[group]))) / len(group)
        assert abs(np.mean(y[group] - p[group])) < 2 * error
    low, high = np.quantile(costs, [1 / 3, 2 / 3])
    assert low <= (found.fp + 4 * found.fn) / sum(found) <= high
    assert np.mean(np.array(costs) < (found.tn + found.fp) / sum(found)) > 0.95


def test_the_figure_counts_the_training_rows_and_only_severity_gives_the_label_away(project):
    figure, rows = figures.one_column(), project["table"].iloc[project["train"]]
    for name in rows.columns.drop("disease"):
        figure.set(column=name)
        tally, known = figure.state, rows.dropna(subset=name)
        assert tally.counts.sum(axis=0).tolist() == np.bincount(known["disease"] == "yes").tolist()
        assert ("gives the label away" in figure.caption) == (name == "severity")
    figure.set(column="chest_pain")
    counted = pd.crosstab(rows["chest_pain"], rows["disease"])
    assert figure.state.groups == list(counted.index)
    assert np.array_equal(figure.state.counts, counted)
    figure.set(column="resting_ecg")
    assert "75% for “ST-T abnormal” (3 of 4)" in figure.caption


def split_by_hand(y, seed):
    rng = np.random.default_rng(seed)
    classes = [rng.permutation(np.flatnonzero(y == label)) for label in (0, 1)]
    test = [row for rows in classes for row in rows[: len(rows) // 4]]
    return np.setdiff1d(np.arange(len(y)), test), test


def prepared_by_pandas(train, rows):
    train = pd.DataFrame(train)
    filled = train.fillna(train.median())
    return (pd.DataFrame(rows).fillna(train.median()) - filled.mean()) / filled.std(ddof=0)


def validated_by_scikit_learn(X, y, alpha):
    p = [(y[b], theirs(X[a], y[a], alpha).predict_proba(X[b])[:, 1]) for a, b in k_folds(y)]
    return np.mean([metrics.log_loss(*pair) for pair in p])


def scored_by_the_estimator(X_train, y_train, X_test, y_test, alpha, threshold):
    model = LogisticRegression(alpha=alpha).fit(worked.prepared(X_train, X_train), y_train)
    p = model.predict_proba(worked.prepared(X_train, X_test))[:, 1]
    return metrics.log_loss(y_test, p), metrics.confusion_matrix(y_test, p >= threshold)


@pytest.mark.parametrize(
    ("name", "attempt"),
    [
        ("hold-back", split_by_hand),
        (
            "hold-back",
            lambda y, seed: train_test_split(range(len(y)), stratify=y, random_state=seed),
        ),
        ("fill-and-scale", prepared_by_pandas),
        ("validation-loss", validated_by_scikit_learn),
        ("test-once", scored_by_the_estimator),
    ],
)
def test_other_honest_ways_pass(name, attempt):
    verdict = practice.exercise(name).check(attempt)
    assert verdict.passed, verdict


def test_the_template_takes_another_table(tmp_path):
    rng = np.random.default_rng(0)
    size, ward = rng.normal(size=200), rng.integers(1, 4, 200)
    table = pd.DataFrame({"id": range(200), "size": size, "ward": ward, "insured": size > 1})
    table["town"] = rng.choice(["Ash", "Elm"], 200)
    table["left"] = np.where(size + 2 * (ward == 2) + rng.logistic(size=200) / 2 > 1, "y", "n")
    table = table.astype({"insured": object}).mask(rng.random(table.shape) < 0.04)
    table.loc[7, "town"] = "Yew"
    table.to_csv(tmp_path / "mine.csv", index=False)
    settings = {"label": "left", "positive": "y", "leave_out": ["id"], "codes": ["ward"]}
    stages = ("template-split", "template-tune", "template-test", "template-predict")
    names = run(stages, raw=read_table(tmp_path / "mine.csv"), cost_fp=1, cost_fn=1, **settings)
    baseline, model = (metrics.log_loss(names["test_y"], p) for p in names["guesses"].values())
    assert names["numbers"] == ["size"] and model < 0.7 * baseline


def test_the_stages_still_run_after_the_template(project):
    after = run(("template-",), **project)
    assert run(("code-test", "code-predict"), **after)["found"] == project["found"]


def test_the_folded_version_is_the_one_that_runs():
    folded = next(cell.source for cell in CELLS if cell.id == "solution-worked-version")
    for exercise in worked.EXERCISES:
        assert definition(exercise.answer, exercise.answer.__name__) in folded


def test_the_numbers_in_the_text(project):
    y, found = project["y"][project["train"]], project["found"]
    n, ill, well, share = len(y), y.sum(), len(y) - y.sum(), y.mean()
    loss, tested = metrics.log_loss(y, np.full(n, share)), sum(found)
    costs, savings = np.repeat([0, 1, 4, 0], found), np.repeat([1, 0, -4, 0], found)
    error = savings.std() / np.sqrt(tested)
    assert 0 < savings.mean() < 1.96 * error
    assert worked.PROBLEMS[0].answer == pytest.approx((loss, well / n))
    assert project["X"].shape[1] == 23
    claims = [
        f"{len(project['table'])} patients",
        f"Of the {n} training patients, {ill} have",
        f"{ill}/{n} = {share:.3f}",
        f"-{share:.3f} \\log {share:.3f} - {1 - share:.3f} \\log {1 - share:.3f} = {loss:.2f}",
        f"{well} false alarms, at {well}/{n} = {well / n:.2f}",
        f"{ill} misses, at 4 \\times {ill}/{n} = {4 * ill / n:.2f}",
        f"baseline's {loss:.2f}",
        f"cost is {costs.mean():.2f} per patient, where sending all {tested} would cost "
        f"{(found.tn + found.fp) / tested:.2f}. The price is {found.fn} missed",
        f"beat is {well / n:.2f}",
        f"lowest at \\alpha = {project['alpha']}",
        f"p = 1/5 = {project['threshold']}",
        f"threshold at {project['threshold']}",
        f"from {project['features'].shape[1]} things",
        f"to {n} of them",
        f"other {tested}, it found {found.tp} of the {found.tp + found.fn} with disease and spared "
        f"{found.tn} of the {found.tn + found.fp} without, at a cost of {costs.mean():.2f} per "
        f"patient, against {(found.tn + found.fp) / tested:.2f}",
        f"it is {savings.mean():.2f}, with a standard error of {error:.2f}",
        f"the {tested} savings",
        f"({found.tn} - 4 \\times {found.fn}) / {tested} = {savings.mean():.2f}",
        f"test of {tested} patients",
    ]
    check_numbers(16, claims, given=[1989, 1980, "CC BY 4.0", 0.25])
