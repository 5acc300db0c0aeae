"""Real tables as they come, for chapters that do their own preparing. Each has its credit."""

from importlib.resources import files

lazy import pandas as pd


def admissions() -> pd.DataFrame:
    """Who was admitted to Berkeley's six largest graduate departments in 1973? As counts.

    From P. J. Bickel, E. A. Hammel and J. W. O'Connell (1975), "Sex bias in graduate admissions:
    data from Berkeley", Science 187, 398-404.
    """
    return _read("admissions.csv")


def heart_disease() -> pd.DataFrame:
    """Does this patient have heart disease? 303 patients of the Cleveland Clinic, with gaps.

    From Andras Janosi, William Steinbrunn, Matthias Pfisterer and Robert Detrano (1989), "Heart
    Disease", UCI Machine Learning Repository, under CC BY 4.0. Columns and codes are put in words.
    """
    return _read("heart_disease.csv")


def _read(name: str) -> pd.DataFrame:
    with files("lrcore.data").joinpath(name).open(encoding="utf-8") as file:
        return pd.read_csv(file)
