"""What chapter 00 says about its figure and the course."""

import re

import pytest

from lrcore import data, figures
from lrcore.course.chapters import numbered, sources
from lrcore.live import Pointer

TEXT = numbered(sources(), 0).read_text(encoding="utf-8")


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
    linked = set(re.findall(r"\]\((\w+)\.ipynb\)", TEXT))
    assert sorted(int(name[:2]) for name in linked) == list(range(13))
    assert {source.stem for source in sources()} <= linked


@pytest.mark.parametrize("load", [data.penguins, data.iris, data.breast_cancer, data.digits])
def test_each_real_data_set_keeps_its_credit(load):
    names_and_years = re.findall(r"[A-Z][a-z]+|\d{4}", load().notes[0])
    assert [word for word in names_and_years if word not in TEXT] == []
