"""Real measurements, each with its credit."""

import csv
from importlib.resources import files
from typing import Literal

import numpy as np
lazy from sklearn.datasets import load_breast_cancer, load_digits, load_iris

from lrcore.data.dataset import Dataset

PENGUIN_COLUMNS = {
    "bill_length_mm": "bill length (mm)",
    "bill_depth_mm": "bill depth (mm)",
    "flipper_length_mm": "flipper length (mm)",
    "body_mass_g": "body mass (g)",
}


def penguins(*columns: str, species: str | None = None) -> Dataset:
    """Is this penguin male? 333 birds, by bill depth and body mass unless columns are named.

    `species` keeps only the birds of one: "Adelie", "Chinstrap" or "Gentoo".
    """
    columns = columns or ("bill_depth_mm", "body_mass_g")
    for column in columns:
        if not isinstance(column, str) or column not in PENGUIN_COLUMNS:
            known = ", ".join(map(repr, PENGUIN_COLUMNS))
            raise ValueError(f"No penguin measurement is called {column!r}. Choose from {known}.")
    lines = files("lrcore.data").joinpath("penguins.csv").read_text(encoding="utf-8").splitlines()
    seen = [bird for bird in csv.DictReader(lines) if species in (None, bird["species"])]
    if not seen:
        raise ValueError(f'species must be "Adelie", "Chinstrap" or "Gentoo", not {species!r}.')
    birds = [bird for bird in seen if bird["sex"] != "NA"]
    return Dataset(
        X=np.array([[float(bird[column]) for column in columns] for bird in birds]),
        y=np.array([bird["sex"] == "male" for bird in birds], dtype=np.int64),
        feature_names=tuple(PENGUIN_COLUMNS[column] for column in columns),
        class_names=("female", "male"),
        notes=(
            "Palmer penguins (CC0): collected by Kristen Gorman and the Palmer Station Long Term "
            "Ecological Research programme; published by Allison Horst, Alison Hill and "
            "Kristen Gorman.",
            f"The {len(seen) - len(birds)} birds whose sex was not recorded are left out.",
        ),
    )


def iris(table: Literal["corrected", "uci"] = "corrected") -> Dataset:
    """Setosa or versicolor, from the sepals? The older "uci" table has two miscopied rows."""
    if table not in ("corrected", "uci"):
        raise ValueError(f'table must be "corrected" or "uci", not {table!r}.')

    X, y = load_iris(return_X_y=True)
    X, y = X[y < 2, :2], y[y < 2]
    notes = ["Iris: measured by Edgar Anderson and published by R. A. Fisher (1936)."]
    if table == "uci":
        X[[34, 37]] = 4.9, 3.1
        notes.append("In this older UCI table, rows 35 and 38 both read 4.9, 3.1.")
    return Dataset(
        X=X,
        y=y.astype(np.int64),
        feature_names=("sepal length (cm)", "sepal width (cm)"),
        class_names=("setosa", "versicolor"),
        notes=tuple(notes),
    )


def breast_cancer() -> Dataset:
    """Is this tumour malignant? 569 biopsies, 30 measurements of their cell nuclei."""
    source = load_breast_cancer()
    return Dataset(
        X=source.data,
        y=(source.target == 0).astype(np.int64),
        feature_names=tuple(map(str, source.feature_names)),
        class_names=("benign", "malignant"),
        notes=(
            "Breast Cancer Wisconsin (Diagnostic): William Wolberg, Nick Street and "
            "Olvi Mangasarian (1995), UCI Machine Learning Repository.",
            "Here 1 means malignant. In scikit-learn's copy it is 0 that means malignant.",
        ),
    )


def digits() -> Dataset:
    """Is this handwritten digit an 8? 1,797 pictures of 8 × 8 pixels, row by row."""
    X, digit = load_digits(return_X_y=True)
    return Dataset(
        X=X,
        y=(digit == 8).astype(np.int64),
        feature_names=tuple(f"pixel {row},{column}" for row, column in np.ndindex(8, 8)),
        class_names=("not 8", "8"),
        notes=(
            "Optical Recognition of Handwritten Digits: E. Alpaydin and C. Kaynak (1998), "
            "UCI Machine Learning Repository.",
        ),
    )
