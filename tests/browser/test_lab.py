"""Use a figure as a student does: `lrcore start`, JupyterLab, Chromium."""

import re
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from lrcore.live.controls import log_slider, positions
from tests.browser import harness

CHAPTER = "05_gradient_descent.ipynb"
FIGURE = """
from lrcore.live import Explorer, choice, int_slider, log_slider

def compute(eta, step, shape):
    if eta == 0.01:
        raise ValueError("A long story. " * 40 + "The end.")
    return eta, step, shape

memory = {"pinned": None, "start": 0}
figure = Explorer(
    controls={
        "eta": log_slider("eta", 1, 0.01, 1000),
        "step": int_slider("step", 100, 0, 100),
        "shape": choice("shape", ["line", "dots"]),
    },
    compute=compute,
    panels=("left", "middle", "right"),
    draw=lambda panels, s: panels["left"].plot([0, s[1] / 100], [0, s[0] / 1000], "o-"),
    describe=lambda s: "eta {:g}, step {}, {}; pinned {}, start {}.".format(*s, *memory.values()),
    play="step",
    presets={"slow": {"eta": 0.02}, "between notches": {"eta": 0.37, "step": 50}},
    actions={"Pin": lambda: memory.update(pinned=figure.values["step"])},
    on_pointer=lambda pointer: memory.update(start=round(pointer.x, 1)),
    memory=memory,
)
figure"""
OPENING = "eta 1, step 100, line; pinned None, start 0."
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def server(browser, folder, tmp_path_factory):
    with harness.jupyterlab(folder, tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="module")
def page(browser, server, folder):
    harness.write_notebook(folder / "figure.ipynb", FIGURE)
    page = harness.new_page(browser, device_scale_factor=2, has_touch=True)
    harness.open_notebook(page, server, "figure.ipynb")
    harness.run_all(page)
    return page


@pytest.fixture
def figure(page):
    figure = page.locator(".lrcore-explorer")
    figure.evaluate("element => element.scrollIntoView({block: 'center'})")
    press(figure, "Reset")
    says(figure, OPENING)
    return figure


def caption(figure):
    return figure.locator(".lrcore-picture p")


def says(figure, words):
    expect(caption(figure)).to_contain_text(words)


def press(figure, name):
    figure.get_by_role("button", name=name).click()


def readouts(figure):
    return figure.locator(".widget-readout")


def stays(figure, eta, step):
    """The readouts and the caption agree on these values, and still do a moment later."""
    for _ in range(2):
        expect(readouts(figure)).to_have_text([eta, step])
        says(figure, f"eta {eta}, step {step},")
        figure.page.wait_for_timeout(250)


def place(element, across, down=0.5):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(figure, slider, across):
    """Take a handle to a place along its track, and keep hold of it."""
    handle, mouse = figure.page.get_by_role("slider", name=slider), figure.page.mouse
    mouse.move(*place(caption(figure), 0.99))
    mouse.down()
    handle.evaluate(  # in one go, as Play may be moving it
        """handle => {
          const {x, y, width} = handle.getBoundingClientRect();
          const where = {clientX: x + width / 2, clientY: y, buttons: 1, bubbles: true};
          handle.dispatchEvent(new MouseEvent('mousedown', where));
        }"""
    )
    mouse.move(*place(figure.locator(".noUi-target", has=handle), across), steps=15)


def start_playing(figure):
    press(figure, "Play or pause")
    says(figure, re.compile(r"step ([3-9]|[1-4]\d),"))


@contextmanager
def signals(page, name, describe):
    """Yields a function that gives a description of each of the kernel's signals so far."""
    page.evaluate(
        f"""() => {{
          window.heard = [];
          window.listener = (_, signal) => heard.push({describe});
          {harness.KERNEL}.{name}.connect(listener);
        }}"""
    )
    yield lambda: page.evaluate("heard")
    page.evaluate(f"{harness.KERNEL}.{name}.disconnect(listener)")


def test_start_opens_the_first_chapter_behind_a_token(server):
    with urllib.request.urlopen(server.url("")) as response:
        assert "00_start_here.ipynb" in response.url
    with pytest.raises(urllib.error.HTTPError, match="403") as refusal:
        urllib.request.urlopen(f"{server.base}/api/contents")
    refusal.value.close()


def test_the_picture_follows_a_drag_without_moving_the_page(page, figure):
    canvas, height = figure.locator("canvas"), figure.bounding_box()["height"]
    before = canvas.screenshot()
    drag(figure, "eta", 1.1)
    stays(figure, "1000", "100")  # before the button is released
    page.mouse.up()
    assert "eta 1000" in canvas.get_attribute("aria-label")
    assert canvas.screenshot() != before
    assert figure.bounding_box()["height"] == height
    assert canvas.evaluate("c => c.width / c.offsetWidth") == 2


def test_a_picture_has_its_height_before_it_comes_into_sight(page, figure):
    seen, unseen = page.evaluate(harness.HEIGHTS_SEEN_AND_NEVER_SEEN)
    assert seen == unseen > 200


def test_a_log_slider_stops_at_round_numbers_but_holds_any_preset(page, figure):
    stops = [f"{stop:g}" for stop in positions(log_slider("eta", 1, 0.01, 1000), 1000)]
    drag(figure, "eta", 0.545)
    shown = readouts(figure).first.inner_text()
    stays(figure, shown, "100")
    page.mouse.up()
    stays(figure, shown, "100")
    figure.get_by_role("slider", name="eta").press("ArrowRight")
    stays(figure, stops[stops.index(shown) + 1], "100")
    press(figure, "between notches")
    stays(figure, "0.37", "50")


def test_quick_keys_and_kept_frames_end_on_the_final_value(page, figure):
    figure.get_by_role("slider", name="step").focus()
    for key in ["ArrowLeft"] * 12 + ["ArrowRight"] * 5:
        page.keyboard.press(key)
    stays(figure, "1", "93")
    figure.get_by_role("button", name="Pin").press("Space")
    figure.get_by_role("slider", name="step").press("ArrowRight")
    says(figure, "step 94, line; pinned 93")


def test_play_pause_and_step(page, figure):
    start_playing(figure)
    press(figure, "Play or pause")
    step = int(readouts(figure).last.inner_text())
    stays(figure, "1", str(step))
    press(figure, "One step forward")
    stays(figure, "1", str(step + 1))
    drag(figure, "step", 0.9)
    page.mouse.up()
    press(figure, "Play or pause")
    stays(figure, "1", "100")
    expect(figure.locator(".fa-play")).to_be_visible()


@pytest.mark.parametrize(("button", "eta"), [("Reset", "1"), ("slow", "0.02")])
def test_reset_or_a_preset_ends_play(figure, button, eta):
    start_playing(figure)
    press(figure, button)
    stays(figure, eta, "100")


def test_the_step_can_be_dragged_or_pinned_during_play(page, figure):
    start_playing(figure)
    drag(figure, "step", 0.8)
    page.mouse.up()
    stays(figure, "1", "80")
    press(figure, "Back to the start")
    start_playing(figure)
    press(figure, "Pin")
    says(figure, re.compile(r"step (\d+), line; pinned \1,"))


def test_python_ends_play(page, figure):
    start_playing(figure)
    page.evaluate(f"{harness.KERNEL}.requestExecute({{code: 'figure.reset()'}}).done")
    stays(figure, "1", "100")


def test_mouse_and_touch_reach_the_picture(page, figure):
    page.mouse.click(*place(figure.locator("canvas"), 0.31))
    says(figure, "start 1.0.")
    page.touchscreen.tap(*place(figure.locator("canvas"), 0.19))
    says(figure, "start 0.5.")


def test_a_finger_catches_a_handle_from_beside_it(page, figure):
    x, y = place(figure.get_by_role("slider", name="eta"), 0.5)
    script = "([x, y]) => Boolean(document.elementFromPoint(x, y).closest('.noUi-handle'))"
    assert all(page.evaluate(script, [x + dx, y + dy]) for dx in (-20, 20) for dy in (-16, 16))


def test_an_error_is_shown_whole_with_its_line(page, figure):
    drag(figure, "eta", -0.1)
    page.mouse.up()
    says(figure, re.compile(r"The end.\sIn compute, line \d: raise ValueError"))
    assert caption(figure).evaluate("p => p.scrollHeight <= p.clientHeight")


def test_a_choice_is_drawn_once_and_then_nothing_is_sent(page, figure):
    page.wait_for_timeout(500)
    with signals(page, "anyMessage", "signal.msg.content.data?.content?.frames?.length") as counts:
        press(figure, "dots")
        says(figure, "dots")
        page.wait_for_timeout(1000)
        heard = counts()
        assert sum(filter(None, heard)) == 1
        page.wait_for_timeout(1000)
        assert counts() == heard


def test_the_page_says_busy_for_a_cell_but_not_for_a_frame(page, figure):
    with signals(page, "statusChanged", "signal") as statuses:
        figure.get_by_role("slider", name="step").press("ArrowLeft")
        says(figure, "step 99,")
        assert statuses() == []
        page.evaluate(f"async () => {{ await {harness.KERNEL}.requestExecute({{code: ''}}).done }}")
        assert statuses() == ["busy", "idle"]


@pytest.mark.parametrize(("width", "height"), [(960, 940), (640, 940), (640, 720), (1280, 620)])
def test_controls_picture_and_caption_share_a_small_window(page, figure, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function(
        """figure => {
          const canvas = figure.querySelector('canvas');
          return Math.abs(canvas.width - 2 * canvas.offsetWidth) < 3
            && figure.offsetHeight <= figure.closest('.jp-WindowedPanel-outer').clientHeight;
        }""",
        arg=figure.element_handle(),
        timeout=30_000,
    )
    tracks = [track.bounding_box()["width"] for track in figure.locator(".noUi-target").all()]
    sideways = figure.evaluate("f => f.parentElement.scrollWidth - f.parentElement.clientWidth")
    page.set_viewport_size({"width": 1400, "height": 900})
    assert min(tracks) >= 100 and sideways <= 1


def test_panels_that_do_not_fit_are_a_press_away_and_take_clicks(page, figure):
    page.set_viewport_size({"width": 640, "height": 720})
    try:
        for shown in (1, 2, 3):
            press(figure, f"More panels: {shown} of 3")
        expect(figure.get_by_text("More panels: 1 of 3")).to_be_visible()
        figure.locator("canvas").scroll_into_view_if_needed()
        page.mouse.click(*place(figure.locator("canvas"), 0.58, 0.4))
        says(figure, "start 0.5.")
    finally:
        page.set_viewport_size({"width": 1400, "height": 900})
    expect(figure.get_by_text("More panels")).to_have_count(0)


def test_a_figure_says_when_its_kernel_has_gone(page, figure):
    page.evaluate(f"{harness.KERNEL}.restart()")
    figure.get_by_role("slider", name="eta").press("End")
    expect(figure.get_by_role("alert")).to_contain_text("run this cell again")


@pytest.mark.slow
def test_a_saved_chapter_reopens_with_its_pictures(browser, server, folder):
    page = harness.new_page(browser)
    harness.open_notebook(page, server, CHAPTER)
    harness.run_all(page)
    count = page.locator(".lrcore-explorer").count()
    original = (folder / CHAPTER).read_bytes()
    harness.command(page, "docmanager:save")
    assert (folder / CHAPTER).read_bytes() != original
    (folder / "next day.ipynb").write_bytes((folder / CHAPTER).read_bytes())
    harness.open_notebook(page, server, "next day.ipynb")
    expect(page.locator(".jp-RenderedImage img")).to_have_count(count)
    assert "model not found" not in page.content()
    harness.shut_down(page)


def test_rerunning_a_cell_frees_its_figure(browser, server, folder):
    harness.write_notebook(
        folder / "again.ipynb",
        "import ipywidgets\nfrom lrcore import figures, practice",
        "display(figures.descent(), practice.question('raw-features'))",
        "print(len(ipywidgets.widgets.widget._instances))",
    )
    page = harness.new_page(browser)
    harness.open_notebook(page, server, "again.ipynb")
    counts = set()
    for _ in range(3):
        harness.run_all(page)
        counts.add(int(page.locator(".jp-OutputArea-output").last.inner_text()))
    assert len(counts) == 1
    harness.shut_down(page)
