"""Other programs' own formats: each is read by its library, or else named."""

import io
import re

import pandas as pd
lazy from scipy.io.arff import loadarff

_OTHERS = {
    "an SPSS file (pandas.read_spss reads them)": rb"\$FL[23]",
    "a Parquet file (pandas.read_parquet reads them)": rb"PAR1",
    "JSON, a web page or a PDF": rb"(\xef\xbb\xbf)?\s*(\{\s*\"|\[\s*[\[{]|<[?!]|<html|<table|%PDF)",
}


def read_by_library(raw: bytes) -> pd.DataFrame | None:
    """Stata and ARFF declare their columns' types, so nothing has to be worked out."""
    for name, signature in _OTHERS.items():
        if re.match(signature, raw[:1000]):
            raise ValueError(f"The file is not a plain table but {name}. Save it as CSV or xlsx.")
    stata = re.match(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00", raw)
    if not (stata or re.match(rb"(\s|%.*\n)*@relation", raw[:100_000], re.IGNORECASE)):
        return None
    try:
        return pd.read_stata(io.BytesIO(raw)).replace("", None) if stata else _arff(raw)
    except Exception as error:  # Each library has errors of its own for a damaged file.
        reader = "Stata, but pandas.read_stata" if stata else "ARFF, but scipy.io.arff.loadarff"
        raise ValueError(f"The file is {reader} fails on it ({error}). Save it as CSV.") from None


def _arff(raw: bytes) -> pd.DataFrame:
    rows, _ = loadarff(io.StringIO(raw.decode()))
    table = pd.DataFrame(rows)
    for name in table.select_dtypes(object):  # SciPy gives bytes, and b"?" for a gap.
        words = table[name].str.decode("utf-8")
        table[name] = words.where(words != "?").astype("category")
    return table
