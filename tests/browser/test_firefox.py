"""A figure follows a drag in Firefox too, in JupyterLab and in the book."""

import pytest

from tests.browser import harness
from tests.browser.firefox import FIREFOX, firefox

pytestmark = pytest.mark.slow


@pytest.fixture
def page(tmp_path):
    harness.require(FIREFOX, "firefox-esr")
    with firefox(tmp_path / "profile") as launched:
        yield launched


def drag_to_the_right(page, track, canvas, caption):
    """Drag a slider, and return the caption that comes with a new picture."""
    track, canvas, caption = (f"document.querySelector({s!r})" for s in (track, canvas, caption))
    words = page.wait_for(f"{canvas}?.height && {caption}?.textContent")
    page.evaluate(f"{track}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
    picture = page.evaluate(f"{canvas}.toDataURL()")
    box = page.evaluate(f"{track}.getBoundingClientRect()")
    middle = box["y"] + box["height"] / 2
    page.drag((box["x"] + box["width"] / 2, middle), (box["right"] + 30, middle))
    page.wait_for(f"{canvas}.toDataURL() !== {picture!r}")
    return words, lambda expected: page.wait_for(f"{caption}.textContent.includes({expected!r})")


def test_in_jupyterlab(page, tmp_path):
    (tmp_path / "course").mkdir()
    harness.write_notebook(tmp_path / "course/a.ipynb", "import lrcore\nlrcore.figures.descent()")
    with harness.jupyterlab(tmp_path / "course", tmp_path / "home") as server:
        page.goto(server.url("lab/tree/a.ipynb"))
        page.wait_for(f"{harness.KERNEL}?.status === 'idle'")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => true)")
        opening, says = drag_to_the_right(
            page, ".noUi-target", ".lrcore-picture canvas", ".lrcore-picture p"
        )
        assert opening.startswith("η = 1,")
        assert says("η = 100,")
        seen, unseen = page.evaluate(harness.HEIGHTS_SEEN_AND_NEVER_SEEN)
        assert seen == unseen > 200


def test_in_the_book(page, one_chapter_book):
    page.goto(f"{one_chapter_book.base}01_sigmoid.html")
    page.evaluate("document.querySelector('.lrcore-figure').scrollIntoView()")
    page.wait_for("document.querySelector('.lrcore-figure canvas').hasAttribute('height')")
    opening, says = drag_to_the_right(
        page, ".lrcore-figure [type=range]", ".lrcore-figure canvas", ".lrcore-figure figcaption"
    )
    assert "A score of 2.00" in opening
    assert says("A score of 6.00")
