"""Read the whole book in Chromium, served from a subfolder as GitHub Pages would serve it."""

import base64
import io
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from urllib.parse import unquote, urldefrag

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright import sync_api

from lrcore import figures
from lrcore.course import chapters
from lrcore.course.book import book, recording
from tests.browser import harness

pytestmark = pytest.mark.skipif(
    not find_spec("myst_nb") and not os.environ.get("LRCORE_REQUIRE_ALL"),
    reason="The `book` extra is not installed.",
)

expect = sync_api.Expect()
expect.set_options(timeout=30_000)

STOPS = 2
DESKTOP, PHONE = 1280, 360
CHAPTERS = {path.stem: path for path in chapters.notebooks()}
DESCENT = "05_gradient_descent.html"

UNTYPESET = r"""() => {
  const prose = document.querySelector('article').cloneNode(true);
  const failed = [...prose.querySelectorAll('.math')].filter(
    formula => !formula.querySelector('mjx-math') || formula.querySelector('mjx-merror'));
  prose.querySelectorAll('.math, pre, code, style').forEach(part => part.remove());
  const stray = prose.textContent.match(/.{0,20}(\$|\\[a-zA-Z(\[]).{0,20}/g) ?? [];
  return [...failed.map(formula => formula.textContent), ...stray];
}"""
OVERFLOWING = """() => {
  const column = document.querySelector('article'), root = document.documentElement;
  const edges = column.closest('.content').getBoundingClientRect();
  const scrolls = part => part !== column && (
    getComputedStyle(part).overflowX === 'auto' || scrolls(part.parentElement));
  const parts = column.querySelectorAll(':not(mjx-container *, .headerlink)');
  const wide = [...parts].filter(part => {
    const box = part.getBoundingClientRect();
    return box.width && (box.right > edges.right + 1 || box.left < edges.left - 1)
      && !scrolls(part.parentElement);
  });
  return [...wide, ...(root.scrollWidth > root.clientWidth ? [root] : [])].map(
    part => part.outerHTML.slice(0, 120));
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served") / "book"
    book(folder, stops=STOPS)
    return folder


@pytest.fixture(scope="module")
def base(site):
    handler = partial(QuietHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture
def page(browser):
    """A page on which any error, or any request to another host, fails the test."""
    page = harness.new_page(browser, DESKTOP, reduced_motion="reduce")
    page.problems = problems = harness.block_outside_requests(page)
    page.on("console", lambda note: note.type == "error" and problems.append(note.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    yield page
    page.close()
    assert problems == []


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 800})


def reach(figure):
    figure.scroll_into_view_if_needed()
    expect(figure.locator("img")).not_to_have_js_property("naturalWidth", 0)


def move_to_an_end(figure):
    reach(figure)
    slider = figure.get_by_role("slider")
    before = slider.get_attribute("aria-valuetext")
    slider.press("Home" if slider.input_value() == slider.get_attribute("max") else "End")
    expect(slider).not_to_have_attribute("aria-valuetext", before)


def stored_figures(name):
    cells = nbformat.read(CHAPTERS[name], 4).cells if name in CHAPTERS else []
    outputs = [output.get("metadata", {}) for cell in cells for output in cell.get("outputs", [])]
    return sum("lrcore" in metadata and "image/png" in metadata for metadata in outputs)


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
@pytest.mark.parametrize("name", ["index", *CHAPTERS])
def test_every_page_is_typeset_fits_and_has_working_sliders(page, base, name, width):
    resize(page, width)
    page.goto(f"{base}{name}.html")
    page.evaluate("async () => { await window.MathJax?.startup.promise }")
    assert page.locator("details[open]").count() == 0
    page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    assert page.evaluate(UNTYPESET) == []
    assert page.locator(".lrcore-figure").count() == stored_figures(name)
    for figure in page.locator(".lrcore-figure:has(input)").all():
        height = figure.bounding_box()["height"]
        move_to_an_end(figure)
        assert figure.locator("img").get_attribute("alt") == figure.locator(".words").text_content()
        assert figure.bounding_box()["height"] == pytest.approx(height, abs=1)
    assert page.evaluate(OVERFLOWING) == []


def test_every_link_leads_somewhere(site):
    pages = {
        path.name: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for path in site.glob("*.html")
    }
    assert {f"{name}.html" for name in CHAPTERS} <= {a["href"] for a in pages["index.html"]("a")}
    for name, html in pages.items():
        for link in html.select("a[href]:not([href^='https://'])"):
            target, anchor = urldefrag(link["href"])
            assert (target or name) in pages, f"{name}: {link}"
            assert not anchor or pages[target or name].find(id=unquote(anchor)), f"{name}: {link}"


def test_the_slider_shows_what_python_draws_at_either_size(page, base):
    page.goto(base + DESCENT)
    figure, explorer = page.locator(".lrcore-figure").first, figures.descent()
    move_to_an_end(figure)
    highest = {"eta": recording.slider_stops(explorer, "eta", STOPS)[-1]}
    for width, size in [(DESKTOP, "wide"), (PHONE, "narrow")]:
        picture, caption = explorer.frame(highest, *recording.SIZES[size])
        resize(page, width)
        reach(figure)
        expect(figure.locator("canvas")).to_have_js_property("width", picture.width)
        address = figure.locator("canvas").evaluate("canvas => canvas.toDataURL()")
        with Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))) as shown:
            assert np.array_equal(shown.convert("RGB"), picture)
        assert figure.locator(".words").text_content() == caption
    assert "The notebook has this figure’s other controls" in figure.inner_text()


def test_on_a_phone_the_slider_stays_in_reach_beside_the_top_panel(page, base):
    resize(page, PHONE)
    page.goto(base + DESCENT)
    figure = page.locator(".lrcore-figure").first
    figure.evaluate("figure => figure.scrollIntoView({behavior: 'instant'})")
    assert figure.locator("img").bounding_box()["height"] > page.viewport_size["height"]
    expect(figure.get_by_role("slider")).to_be_in_viewport()


def test_frames_load_only_when_their_slider_is_wanted(page, base):
    asked = []
    page.on("request", lambda request: "/frames/" in request.url and asked.append(request.url))
    page.goto(base + DESCENT, wait_until="networkidle")
    assert all(url.endswith("/wide.webp") for url in asked)
    move_to_an_end(page.locator(".lrcore-figure").first)
    frames = [url for url in asked if not url.endswith("/wide.webp")]
    assert frames and all("/1/wide-" in url or url.endswith("/1/captions.js") for url in frames)


def test_a_frame_that_fails_to_load_is_reported_and_tried_again(page, base):
    page.goto(base + DESCENT)
    figure = page.locator(".lrcore-figure").first
    reach(figure)
    page.route("**/wide-0.webp", lambda route: route.fulfill(body="cut short"))
    figure.get_by_role("slider").press("Home")
    expect(figure).to_contain_text("did not load")
    page.unroute("**/wide-0.webp")
    move_to_an_end(figure)
    move_to_an_end(figure)
    assert figure.get_by_role("slider").input_value() == "0"
    expect(figure).not_to_contain_text("did not load")


def test_the_book_works_straight_from_disk(page, site):
    page.goto((site / DESCENT).as_uri())
    page.evaluate("async () => { await MathJax.startup.promise }")
    assert page.evaluate(UNTYPESET) == []
    move_to_an_end(page.locator(".lrcore-figure").first)


def test_an_answer_stays_folded_until_it_is_chosen(page, base):
    page.goto(base + DESCENT)
    choice = page.locator(".lrcore-question details").first
    expect(choice.get_by_text("Now try it.")).to_be_hidden()
    choice.locator("summary").click()
    expect(choice.get_by_text("Now try it.")).to_be_visible()


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_search_finds_a_chapter_and_leads_to_it(page, base, width):
    resize(page, width)
    page.goto(base)
    if width == PHONE:
        page.locator(".mobile-header .nav-overlay-icon").click()
    page.get_by_placeholder("Search").fill("Newton")
    page.keyboard.press("Enter")
    expect(page.locator(".search-summary")).to_contain_text("found")
    page.wait_for_load_state("networkidle")
    assert page.evaluate(UNTYPESET) == page.evaluate(OVERFLOWING) == []
    page.locator(f"ul.search a[href^='{DESCENT}']").first.click()
    expect(page.get_by_role("heading", name="Newton's method")).to_be_visible()
    page.evaluate("async () => { await MathJax.startup.promise }")
    assert page.evaluate(UNTYPESET) == []
