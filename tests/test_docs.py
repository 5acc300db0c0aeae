"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from lrcore import figures

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
EXAMPLES = {page: re.findall(r"```python\n(.*?)```", text, re.S) for page, text in PAGES.items()}


@pytest.mark.parametrize("page", [p for p in PAGES if EXAMPLES[p]], ids=lambda page: page.name)
def test_examples_run_and_their_assertions_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in EXAMPLES[page]:
        exec(compile(example, page.name, "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for target, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[path], re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_lecture_plans_name_real_figures_and_presets():
    catalog = figures.catalog()
    rows = [line for line in PAGES[ROOT / "docs/teaching.md"].splitlines() if line.startswith("|")]
    demonstrations = re.findall(r"`(\w+)`([^`|\n]*)", "\n".join(rows))
    assert len(demonstrations) > 15
    for name, words in demonstrations:
        assert set(re.findall(r"\*\*(.+?)\*\*", words)) <= set(catalog[name]().presets), name
