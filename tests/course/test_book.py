import json
import os
from importlib.util import find_spec
from pathlib import Path

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from lrcore import figures, practice
from lrcore.course import book as book_package
from lrcore.course import cli
from lrcore.course.book import book, publishing, recording
from lrcore.live import Explorer, int_slider, log_slider, slider, switch

needs_the_extra = pytest.mark.skipif(
    not find_spec("myst_nb") and not os.environ.get("LRCORE_REQUIRE_ALL"),
    reason="The `book` extra is not installed.",
)

OWN_FIGURE = """
from lrcore import practice
from lrcore.live import Explorer, int_slider
open("litter.txt", "w").close()
display(Explorer(
    controls={"k": int_slider("k", 1, 0, 2)},
    compute=lambda k: k,
    draw=lambda panels, k: panels["main"].axhline(k / 3),
    describe=lambda k: f"Level {k}.",
))
"""


def level(describe=str, presets=None, **controls):
    return Explorer(
        controls=controls,
        compute=lambda **values: float(next(iter(values.values()))),
        draw=lambda panels, height: panels["main"].axhline(height),
        describe=describe,
        presets=presets,
    )


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    return {p.relative_to(folder): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


def chapter(path, text, *code):
    cells = [*map(new_markdown_cell, text.split("\n\n\n")), *map(new_code_cell, code)]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(new_notebook(cells=cells, metadata=metadata), path)
    return path


def captions_in(folder):
    return json.loads((folder / "captions.js").read_text().partition("=")[2].rstrip(";"))


@pytest.fixture
def earlier(tmp_path):
    """A folder with a published book in it."""
    site = write_files(tmp_path / "first", {"index.html": "old", "frames/gone.webp": "old"})
    publishing.publish(site, tmp_path / "book")
    return tmp_path / "book"


def test_a_frame_over_the_opening_picture_is_exactly_the_live_figure(tmp_path):
    explorer = figures.descent()
    recording.record(explorer, tmp_path, "figure", 2)
    folder, stops = tmp_path / "figure", recording.slider_stops(explorer, "eta", 2)
    assert explorer.values == explorer.defaults
    assert len(captions_in(folder)) == len(stops)
    for size, (width, ratio) in recording.SIZES.items():
        picture, caption = explorer.frame({"eta": stops[-1]}, width, ratio)
        with (
            Image.open(folder / f"{size}.webp") as opening,
            Image.open(folder / f"{size}-{len(stops) - 1}.webp") as changes,
        ):
            played = Image.alpha_composite(opening.convert("RGBA"), changes.convert("RGBA"))
            assert not np.array_equal(opening, picture)
        assert np.array_equal(played.convert("RGB"), picture)
        assert captions_in(folder)[-1]["caption"] == caption


def test_the_stops_take_in_the_opening_value_and_the_presets_once_each():
    explorer = level(
        presets={"a": {"v": 0.3}, "b": {"v": 0.1 + 0.4}}, v=slider("v", 0.7, 0, 1, 0.1)
    )
    assert recording.slider_stops(explorer, "v", 3) == [0, 0.3, 0.5, 0.7, 1]
    assert recording.slider_stops(level(k=int_slider("k", 1, 0, 2)), "k", 41) == [0, 1, 2]


def test_readouts_are_plain_numbers(tmp_path):
    recording.record(level(v=log_slider("v", 1, 0.001, 1000)), tmp_path, "figure", 3)
    assert [stop["value"] for stop in captions_in(tmp_path / "figure")] == ["0.001", "1", "1000"]


def test_captions_and_labels_stay_text(tmp_path):
    words = '<b>p < 1</b> & "more"'
    explorer = level(lambda _: words, k=int_slider("<i>k</i>", 0, 0, 1))
    html = BeautifulSoup(recording.record(explorer, tmp_path, "figure", 2), "html.parser")
    assert html.img["alt"] == html.select_one(".words").text == words
    assert html.label.span.text == "<i>k</i>"
    assert "notebook" not in html.text  # there are no other controls to speak of


def test_a_figure_with_no_slider_is_a_still_that_points_to_the_notebook(tmp_path):
    html = recording.record(level(on=switch("on")), tmp_path, "figure", 5)
    assert "<input" not in html and "The notebook" in html
    assert {path.name for path in (tmp_path / "figure").iterdir()} == {"wide.webp", "narrow.webp"}


def test_a_new_book_replaces_the_whole_of_an_earlier_one(earlier, tmp_path):
    (earlier / ".DS_Store").touch()
    site = write_files(tmp_path / "second", {"index.html": "new", "frames/new.webp": "new"})
    publishing.publish(site, earlier)
    assert contents(earlier) == contents(site)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("notes.txt", "not part of"),
        ("frames/mine.png", "not part of"),
        (".git/HEAD", "not part of"),
        ("index.html", "was edited"),
        (publishing.MANIFEST, "not part of"),
    ],
)
def test_someones_file_in_a_book_stops_the_rebuild(earlier, tmp_path, name, reason):
    before = contents(write_files(earlier, {name: "mine"}))
    with pytest.raises(FileExistsError, match=f"{name}, which .*{reason}"):
        publishing.publish(write_files(tmp_path / "second", {"index.html": "new"}), earlier)
    assert contents(earlier) == before


@pytest.mark.parametrize("failing", range(5))
def test_a_failure_while_swapping_puts_the_earlier_book_back(
    earlier, tmp_path, monkeypatch, failing
):
    before, rename, calls = contents(earlier), Path.rename, iter(range(100))

    def unreliable(path, target):
        if next(calls) == failing:
            raise PermissionError("in use")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", unreliable)
    with pytest.raises(PermissionError):
        publishing.publish(write_files(tmp_path / "second", {"index.html": "new"}), earlier)
    assert contents(earlier) == before


@needs_the_extra
def test_the_command_refuses_other_folders_and_files(tmp_path):
    write_files(tmp_path, {"thesis.tex": "mine"})
    with pytest.raises(SystemExit, match="holds thesis.tex.*Nothing was changed"):
        cli.main(["book", str(tmp_path)])
    with pytest.raises(SystemExit, match="thesis.tex is a file"):
        cli.main(["book", str(tmp_path / "thesis.tex")])
    assert contents(tmp_path) == {Path("thesis.tex"): b"mine"}


def test_the_command_names_the_extra_when_it_is_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(book_package, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match=r"needs sphinx.*\[book\]"):
        cli.main(["book", str(tmp_path)])


@needs_the_extra
def test_a_chapter_gets_its_own_figures_and_folded_help(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "# One\n\nHi.\n\n\n## Riddles\n\n\n### Answers\n\nYes.\n\n\nNo.\n\n\n## Figure"
    exercise = 'practice.exercise("standardise").check(lambda features: None)'
    book(Path("my book"), [chapter(tmp_path / "01_one.ipynb", text, OWN_FIGURE, exercise)])
    assert {path.name for path in tmp_path.iterdir()} == {"my book", "01_one.ipynb"}
    page = BeautifulSoup(Path("my book/01_one.html").read_text(encoding="utf-8"), "html.parser")
    stops = captions_in(Path("my book", page.figure["data-frames"]))
    assert [stop["caption"] for stop in stops] == ["Level 0.", "Level 1.", "Level 2."]
    assert page.figure.input["value"] == "1"
    answers, *hints, solution = page.select("details.lrcore-help:not([open])")
    assert answers.text.split() == ["Answers", "Yes.", "No."]
    assert len(hints) == len(practice.exercise("standardise").hints)
    assert solution.pre.text.strip() == practice.exercise("standardise").solution().strip()
    assert "record_figures" not in page.text and "Not attempted" not in page.text


@needs_the_extra
@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("# One", "1 / 0", "(?s)01_one.ipynb failed.*ZeroDivisionError"),
        ("# One\n\n[Next](02_gone.ipynb)", "1", "not found: '02_gone.ipynb'"),
    ],
)
def test_a_failed_build_says_why_and_keeps_the_earlier_book(earlier, tmp_path, text, code, message):
    before = contents(earlier)
    with pytest.raises(ValueError, match=message):
        book(earlier, [chapter(tmp_path / "01_one.ipynb", text, code)])
    assert contents(earlier) == before
