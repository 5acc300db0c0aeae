"""The playground in JupyterLab on a laptop's screen, worked as a reader would work it."""

import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

from lrcore import record
from lrcore.playground.upload import MAX_UPLOAD_BYTES
from tests.browser import harness
from tests.playground.reader import yearly

AWKWARD = ("cost $ per $", "<img src=x>", "密度")
PATIENT = {"timeout": harness.PATIENCE_MS}


def table(rows, names=AWKWARD[:2]):
    x = np.random.default_rng(0).normal(size=(rows, 2))
    lines = [f"{a:.3f},{b:.3f},{'$yes$' if a + b > 0.5 else '<b>no'}" for a, b in x]
    return "\n".join([",".join([*names, AWKWARD[2]]), *lines]).encode()


class Board:
    def __init__(self, page):
        self.page, self.root = page, page.locator(".lrcore-playground")
        self.caption = self.root.locator(".lrcore-picture p")
        self.problem = self.root.locator(".lrcore-problem")
        self.code = self.root.locator("pre")

    def press(self, label):
        self.root.get_by_role("button", name=label, exact=True).click()

    def menu(self, label):
        return self.root.locator(".widget-dropdown", has_text=re.compile(f"^{label}")).locator(
            "select"
        )

    def upload(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.press("Upload a table")
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})

    def drag(self, start, end=None):
        """From one pixel of the picture to another; a click if there is no other."""
        canvas = self.root.locator("canvas")
        canvas.hover(position={"x": start[0], "y": start[1]})
        self.page.mouse.down()
        if end:
            box = canvas.bounding_box()
            self.page.mouse.move(box["x"] + end[0], box["y"] + end[1], steps=5)
        self.page.mouse.up()

    def says(self, words):
        expect(self.caption).to_contain_text(words, **PATIENT)

    def height(self):
        """From the first control to the foot of the caption."""
        caption = self.caption.bounding_box()
        return caption["y"] + caption["height"] - self.root.bounding_box()["y"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def page(browser, folder, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    harness.write_notebook(folder / "play.ipynb", "import lrcore\nlrcore.figures.playground()")
    with harness.jupyterlab(folder, home) as server:
        page = harness.new_page(browser, 1366, 768)
        harness.open_notebook(page, server, "play.ipynb")
        yield page
        harness.shut_down(page)


@pytest.fixture
def board(page, folder):
    shutil.rmtree(folder / record.FOLDER, ignore_errors=True)
    harness.command(page, "notebook:clear-all-cell-outputs")
    harness.run_all(page)
    board = Board(page)
    board.says("On 50 held-back rows")
    return board


def test_a_table_is_uploaded_with_its_names_as_they_are_and_all_of_it_fits(board):
    assert board.root.bounding_box()["width"] <= 1000
    assert board.height() <= 600
    board.upload("mine.csv", table(80))
    board.says("On 20 held-back rows")
    board.says("“<b>no”")
    expect(board.root.locator(".lrcore-doubts")).to_contain_text("“密度”, is a guess")
    assert board.height() <= 620
    expect(board.root.locator("ul")).to_contain_text("In “密度”, the positive class (y = 1) is")
    board.menu("positive").select_option(label="$yes$")
    board.press("Features")
    options = board.root.locator(".widget-select-multiple").first.locator("option")
    expect(options).to_have_text(list(AWKWARD[:2]))
    options.first.click()
    board.press("Show the code")
    expect(board.code).to_contain_text("positive='$yes$', features=['cost $ per $']", **PATIENT)
    board.says("on “cost $ per $”")
    assert board.root.locator("img, b, mjx-container").count() == 0


def test_points_are_placed_dragged_removed_and_brought_back(board):
    board.menu("data").select_option(label="Blank page")
    board.says("There are no points yet")
    board.drag((150, 250))
    board.says("No training point is “class 1”")
    board.press("adds ▲")
    board.drag((300, 100))
    board.says("No metrics yet")
    board.press("Show the code")
    expect(board.code).to_contain_text("y_train = np.array([0, 1])", **PATIENT)
    before = board.code.inner_text()

    board.drag((300, 100), (200, 60))
    expect(board.code).not_to_have_text(before, **PATIENT)
    expect(board.code).to_contain_text("y_train = np.array([0, 1])")
    board.press("removes")
    board.drag((200, 60))
    board.says("No training point is “class 1”")
    board.press("Undo")
    board.says("No metrics yet")
    board.press("Undo")
    expect(board.code).to_have_text(before, **PATIENT)

    board.press("Type a point")
    board.root.get_by_label("across").fill("1.25")
    for key in ("Tab", "2", "Tab", "Enter"):
        board.page.keyboard.press(key)
    expect(board.code).to_contain_text("[1.25, 2.0]", **PATIENT)


@pytest.mark.slow
def test_a_file_past_the_limit_is_refused_and_one_at_the_limit_arrives(board):
    board.upload("huge.csv", bytes(2 * MAX_UPLOAD_BYTES))
    expect(board.problem).to_contain_text("figures.playground('huge.csv')", **PATIENT)
    board.upload("empty.csv", b"")
    expect(board.problem).to_contain_text("The file is empty", **PATIENT)
    board.says("On 50 held-back rows")

    rows = table(200_000, ("a" * 20, "b" * 20)).replace(b",", b"0" * 14 + b",")
    board.upload("full.csv", rows.ljust(MAX_UPLOAD_BYTES, b"\n"))
    expect(board.root.locator("progress")).to_be_visible(**PATIENT)
    board.says("On 50,000 held-back rows")
    expect(board.problem).to_be_hidden()

    # With so many rows, eta waits for the release, while the threshold still follows the hand.
    def hold(name):
        board.root.get_by_role("slider", name=name).hover()
        board.page.mouse.down()
        box = board.root.get_by_role("slider", name=name).bounding_box()
        board.page.mouse.move(box["x"] - 25, box["y"], steps=4)

    before = board.caption.inner_text()
    hold("threshold")
    expect(board.caption).not_to_have_text(before, **PATIENT)
    board.page.mouse.up()
    losses = re.search(r"Log loss.*held back", before)[0]
    hold("eta")
    board.page.wait_for_timeout(2000)
    assert losses in board.caption.inner_text()
    assert board.root.locator("progress").count() == 0
    board.page.mouse.up()
    expect(board.caption).not_to_contain_text(losses, **PATIENT)


def test_a_longer_run_stretches_the_step_slider_and_plays(board):
    board.menu("run of").select_option(label="1,000")
    board.says("at step 1,000")
    board.press("Back to the start")
    board.says("at step 0:")
    board.press("Play or pause")
    board.says("at step 1,000")
    board.menu("run of").select_option(label="100")
    board.says("at step 100:")


@pytest.mark.slow
def test_points_an_upload_and_its_menus_outlast_the_server(browser, tmp_path_factory):
    folder, home = tmp_path_factory.mktemp("course"), tmp_path_factory.mktemp("home")
    harness.write_notebook(folder / "play.ipynb", "import lrcore\nlrcore.figures.playground()")

    def sitting(server):
        page = harness.new_page(browser)
        harness.open_notebook(page, server, "play.ipynb")
        harness.run_all(page)
        return Board(page)

    with harness.jupyterlab(folder, home) as server:
        board = sitting(server)
        board.menu("data").select_option(label="Blank page")
        board.says("There are no points yet")
        board.drag((150, 250))
        board.says("No training point is “class 1”")
        board.upload("years.xlsx", yearly())
        board.menu("answer").select_option(label="2024")
        board.says("On 20 held-back rows")
        board.menu("label").select_option(label="school")
        board.says("always guessing “not West”")
        left = board.caption.inner_text()
        harness.command(board.page, "docmanager:save")
        board.page.close()

    with harness.jupyterlab(folder, home) as server:
        board = sitting(server)
        expect(board.caption).to_have_text(left, **PATIENT)
        board.menu("data").select_option(label="Blank page")
        board.says("No training point is “class 1”")
        board.page.reload()
        board.page.wait_for_function(f"{harness.KERNEL}?.status === 'idle'")
        harness.run_all(board.page)
        board.says("No training point is “class 1”")
        board.page.close()


@pytest.mark.parametrize(("width", "paged"), [(960, False), (640, True)])
def test_controls_picture_and_caption_share_a_narrow_window(board, width, paged):
    board.page.set_viewport_size({"width": width, "height": 950})
    try:
        board.page.wait_for_function(
            """() => {
              const box = name => document.querySelector(name).getBoundingClientRect();
              const [all, caption] = [box('.lrcore-playground'), box('.lrcore-picture p')];
              const room = box('.jp-WindowedPanel-outer').height;
              return all.width < 600 && caption.bottom - all.top <= room;
            }""",
            timeout=30_000,
        )
        expect(board.page.get_by_text("More panels")).to_have_count(int(paged))
    finally:
        board.page.set_viewport_size({"width": 1366, "height": 768})
