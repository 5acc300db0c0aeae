"""`lrcore lecture` in a real browser, with no network."""

import contextlib
import importlib.util
import json
import os
import secrets
import urllib.error
import urllib.request

import psutil
import pytest

from lrcore.course import chapters
from tests.browser import harness

SMALLEST_TYPE = {"prose": 23, "formula": 21, "code": 16, "figure": 11, "question": 20}  # pixels

READY = """() => document.querySelector('#typeset mjx-container')
  && document.fonts.status === 'loaded'
  && [...document.querySelectorAll('.live')].every(
       live => live.querySelector('.jupyter-widgets, .failed'))
  && [...document.querySelectorAll('.lrcore-explorer')].every(
       figure => figure.querySelector('.lrcore-picture p')?.textContent)"""

FAULTS = r"""async (smallest) => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const slide = document.querySelector('.slide.current'), faults = new Set();
  const all = (selector) => [...slide.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const fault = (what, element) => faults.add(`${what}: ${element.textContent.slice(0, 60)}`);

  const room = box(slide.querySelector('.room')), heading = slide.querySelector('h2');
  if (heading.scrollWidth > heading.clientWidth) fault('overflows', heading);
  for (const part of all('.block, mjx-math, table, pre, .live, canvas, button, label')) {
    if (!part.closest('.room') || !box(part).width) continue;
    const {left, right, top, bottom} = box(part);
    const beyond = [room.left - left, right - room.right, room.top - top, bottom - room.bottom];
    if (Math.max(...beyond) > 4) fault('overflows', part);
  }
  for (const caption of all('.lrcore-picture p')) {
    if (caption.scrollHeight > caption.clientHeight + 2) fault('cut off', caption);
  }
  for (const part of all('.failed, mjx-merror, mjx-mtext[style*=red]')) fault('failed', part);

  const words = slide.cloneNode(true);
  words.querySelectorAll('mjx-container, pre, code, .mathjax_ignore').forEach(e => e.remove());
  if (/\$|\\[a-zA-Z]/.test(words.textContent)) fault('not typeset', words);

  const kinds = {
    prose: ':not(.figure-slide) > .room .block :is(p, li)', formula: '.formula, .derivation',
    code: '.block pre', figure: '.lrcore-picture p', question: '.lrcore-question label:has(input)',
  };
  for (const [kind, selector] of Object.entries(kinds)) {
    for (const part of all(selector)) {
      const size = parseFloat(getComputedStyle(part).fontSize) * box(part).width / part.offsetWidth;
      if (size < smallest[kind]) fault(`${kind} at ${size.toFixed(1)} px`, part);
    }
  }
  return [...faults];
}"""


@pytest.fixture(scope="module", autouse=True)
def needs_voila():
    if not importlib.util.find_spec("voila"):
        stop = pytest.fail if os.environ.get("LRCORE_REQUIRE_ALL") else pytest.skip
        stop("Voilà is missing: install the `lecture` extra.")


@contextlib.contextmanager
def lecture(number, home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TMPDIR", str(home))  # the server is killed before it can tidy up
        with harness.serve(["lrcore", "lecture", str(number)], home) as server:
            yield server


@contextlib.contextmanager
def projected(browser, server):
    """The slides at 1280 × 720. Any error in the console, or outside request, is a failure."""
    with contextlib.closing(harness.new_page(browser, 1280, 720)) as page:
        outside, errors = harness.block_outside_requests(page), []
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", errors.append)
        page.goto(server.url(""))
        page.wait_for_function(READY)
        yield page
        assert (outside, errors) == ([], [])


def slide_number(page):
    return int(page.inner_text("#number").split("/")[0])


def go_to(page, selector):
    """Show the first slide that has this on it."""
    script = "(slides, selector) => slides.findIndex(slide => slide.querySelector(selector)) + 1"
    number = page.locator(".slide").evaluate_all(script, selector)
    page.evaluate(f"location.hash = '#{number}'")
    page.wait_for_selector(f".current {selector}")
    return number


def move_a_slider(page):
    """Click the main slider's track far from its handle, and wait for a new picture."""
    picture = "document.querySelector('.current canvas').toDataURL('image/jpeg', 0.1)"
    before = page.evaluate(picture)
    track = page.locator(".current .noUi-target").first
    box, handle = track.bounding_box(), track.locator(".noUi-handle").first.bounding_box()
    share = 0.2 if handle["x"] > box["x"] + box["width"] / 2 else 0.8
    page.mouse.click(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
    page.wait_for_function(f"before => {picture} !== before", arg=before, polling=100)


def answer(page):
    """Commit to the longest choice, and wait for the reason."""
    max(page.locator(".current label:has(input)").all(), key=lambda c: len(c.inner_text())).click()
    page.click(".current .lrcore-question button")
    page.wait_for_selector(".current >> text=Now try it")


@pytest.mark.parametrize("chapter", chapters.notebooks(), ids=lambda path: path.stem)
def test_every_slide_fits_is_typeset_and_is_live(browser, tmp_path, chapter):
    faults, sliders_moved = {}, 0
    with lecture(int(chapter.name[:2]), tmp_path) as server, projected(browser, server) as page:
        for number in range(1, page.locator(".slide").count() + 1):
            assert slide_number(page) == number
            for _ in range(page.locator(".current .unrevealed").count()):
                page.keyboard.press("PageDown")
            if page.locator(".current .lrcore-question").count():
                answer(page)
            if not sliders_moved and page.locator(".current .noUi-target").count():
                move_a_slider(page)
                sliders_moved += 1
            if found := page.evaluate(FAULTS, SMALLEST_TYPE):
                faults[number] = found
            page.keyboard.press("PageDown")
    assert faults == {}
    assert sliders_moved


class TestPresenting:
    @pytest.fixture(scope="class")
    @staticmethod
    def page(browser, tmp_path_factory):
        home = tmp_path_factory.mktemp("lecture")
        with lecture(5, home) as server, projected(browser, server) as opened:
            yield opened

    def test_the_first_click_fills_the_screen_and_f_leaves_it(self, page):
        page.mouse.click(640, 20)
        page.wait_for_function("document.fullscreenElement")
        page.keyboard.press("f")
        page.wait_for_function("!document.fullscreenElement")
        assert "token" not in page.url

    def test_a_derivation_appears_row_by_row_and_nothing_shifts(self, page):
        number = go_to(page, ".derivation")
        rows = page.locator(".current .derivation mjx-mtr").all()
        places = [row.bounding_box() for row in rows]
        assert len(rows) > 1
        for count in range(1, len(rows) + 1):
            assert [row.is_visible() for row in rows] == [i < count for i in range(len(rows))]
            assert [row.bounding_box() for row in rows] == places
            assert not page.locator(".current .block").last.is_visible()
            page.keyboard.press("ArrowRight")
        assert page.locator(".current .block").last.is_visible()
        assert slide_number(page) == number

    @pytest.mark.parametrize(
        "control", [".noUi-handle", "[type=radio]", ".widget-play button", ".widget-readout"]
    )
    def test_a_clicked_control_does_not_take_the_clickers_keys(self, page, control):
        state = """slide => [...slide.querySelectorAll('.noUi-handle, input')].slice(0, 1).map(
          e => e.ariaValueNow ?? e.checked)"""
        number = go_to(page, control)
        slide = page.locator(".slide").nth(number - 1)
        keys = {"ArrowRight": 1, "ArrowDown": 1, "PageDown": 1, "ArrowLeft": -1, "PageUp": -1}
        for key, move in (keys | {"Space": 1}).items():
            go_to(page, control)
            slide.locator(control).first.click()
            slide.locator(control).first.focus()
            before = slide.evaluate(state)
            page.keyboard.press(key)
            assert (slide_number(page), slide.evaluate(state)) == (number + move, before)

    def test_a_slider_reached_with_tab_keeps_its_arrow_keys(self, page):
        number = go_to(page, ".noUi-handle")
        handle = page.locator(".current .noUi-handle").first
        page.keyboard.press("Tab")
        handle.focus()
        before = handle.get_attribute("aria-valuetext"), handle.bounding_box()
        for _ in range(5):
            page.keyboard.press("ArrowRight")
        assert (handle.get_attribute("aria-valuetext"), handle.bounding_box()) != before
        assert slide_number(page) == number
        page.keyboard.press("PageDown")
        assert slide_number(page) == number + 1

    def test_g_visits_the_last_figure_and_returns(self, page):
        figure = go_to(page, "canvas")
        visited = []
        for key in ("PageDown", "PageDown", "g", "g"):
            page.keyboard.press(key)
            visited.append(slide_number(page) - figure)
        assert visited == [1, 2, 0, 2]

    def test_slides_and_figures_grow_with_the_screen(self, page):
        go_to(page, "canvas")
        page.evaluate("document.fullscreenElement && document.exitFullscreen()")
        page.set_viewport_size({"width": 1920, "height": 1200})
        page.wait_for_function(
            """() => { const canvas = document.querySelector('.current canvas');
              const {width} = canvas.getBoundingClientRect();
              return width > 1600 && Math.abs(canvas.width / width - 1) < 0.02 }"""
        )
        assert page.locator("#deck").bounding_box() == pytest.approx(
            {"x": 0, "y": 60, "width": 1920, "height": 1080}
        )

    def test_a_reload_keeps_the_place_and_stops_the_old_kernel(self, page):
        page.keyboard.press("End")
        page.keyboard.press("PageUp")
        number = slide_number(page)
        page.reload()
        page.wait_for_function(READY)
        assert slide_number(page) == number > 1
        assert len(page.evaluate("fetch('/api/kernels').then(reply => reply.json())")) == 1


def test_it_listens_on_loopback_behind_a_random_token_whatever_jupyter_is_set_to(
    tmp_path, monkeypatch
):
    (tmp_path / "config").mkdir()
    settings = {"ServerApp": {"ip": "localhost"}, "IdentityProvider": {"token": ""}}
    (tmp_path / "config/jupyter_server_config.json").write_text(json.dumps(settings))
    monkeypatch.delenv("JUPYTER_TOKEN", raising=False)
    launch = harness.subprocess.Popen
    monkeypatch.setattr(
        harness.subprocess,
        "Popen",
        lambda words, **options: launch([w for w in words if ".token=" not in w], **options),
    )
    with lecture(5, tmp_path) as server:
        (record,) = (tmp_path / "data/runtime").glob("jpserver-*.json")
        token = json.loads(record.read_text())["token"]
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        assert len(token) >= 32

        with urllib.request.urlopen(
            f"{server.base}/voila/render/05_gradient_descent.ipynb"
        ) as page:
            assert page.url.startswith(f"{server.base}/login")
        for query in ("", f"?token={secrets.token_hex(24)}"):
            with pytest.raises(urllib.error.HTTPError, match="403") as refusal:
                urllib.request.urlopen(f"{server.base}/api/kernels{query}")
            refusal.value.close()
        with urllib.request.urlopen(f"{server.base}/api/kernels?token={token}") as kernels:
            assert json.load(kernels) == []
