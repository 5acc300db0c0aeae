"""Run All from a fresh kernel, and memory after long use."""

import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from lrcore.course import chapters
from tests.browser import harness

BASELINE = "import sklearn.linear_model\nfrom matplotlib import pyplot\npyplot.plot([0, 1]);"
CENSUS = """import gc, ipywidgets, psutil
gc.collect()
megabytes = psutil.Process().memory_info().rss / 1e6
print(f"{megabytes:.0f} MB, {len(ipywidgets.widgets.widget._instances)} widgets")"""


def seconds_to_run(notebook):
    """From the first cell's start to the last one's end: the quicker of two fresh kernels."""
    times = []
    for _ in range(2):
        client = NotebookClient(notebook, store_widget_state=False)
        with client.setup_kernel():
            began = time.perf_counter()
            for index, cell in enumerate(notebook.cells):
                client.execute_cell(cell, index)
            times.append(time.perf_counter() - began)
    return min(times)


def run_all_table():
    baseline = seconds_to_run(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BASELINE)]))
    lines = ["| Run All | Seconds | Times the baseline |", "|---|---|---|"]
    lines.append(f"| baseline: import pyplot and scikit-learn, draw a plot | {baseline:.1f} | 1 |")
    for path in chapters.notebooks():
        seconds = seconds_to_run(nbformat.read(path, 4))
        lines.append(f"| {path.stem} | {seconds:.1f} | {seconds / baseline:.1f} |")
    return lines


def run_cell(page, index):
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
    harness.command(page, "notebook:run-cell")


def census(page):
    run_cell(page, 1)
    return page.locator(".jp-OutputArea-output").last.inner_text().strip()


def move_slider(page, moves):
    """Press a key and wait for its caption, sweeping up and down over 160 values."""
    page.locator(".lrcore-explorer").evaluate(
        """async (figure, moves) => {
          const handle = figure.querySelector('.noUi-handle'), caption = figure.querySelector('p');
          for (let move = 0; move < moves; move++) {
            const before = caption.textContent, key = (move + 80) % 320 < 160 ? 'Right' : 'Left';
            handle.dispatchEvent(new KeyboardEvent('keydown', {key: `Arrow${key}`, bubbles: true}));
            dispatchEvent(new FocusEvent('focusout'));  // so that the kernel draws every frame
            while (caption.textContent === before) await new Promise(requestAnimationFrame);
          }
        }""",
        moves,
    )


def rerun(page, times):
    for _ in range(times):
        run_cell(page, 0)
        page.wait_for_function("document.querySelector('.lrcore-picture p')?.textContent")


def memory_table():
    lines = ["| The descent figure | After the first few | After the rest |", "|---|---|---|"]
    with tempfile.TemporaryDirectory() as scratch, harness.chromium() as browser:
        folder = Path(scratch, "course")
        folder.mkdir()
        cells = "from lrcore import figures\nfigures.descent()", CENSUS
        harness.write_notebook(folder / "memory.ipynb", *cells)
        with harness.jupyterlab(folder, Path(scratch)) as server:
            page = harness.new_page(browser)
            harness.open_notebook(page, server, "memory.ipynb")
            harness.run_all(page)
            for label, use, few, rest in [
                ("40 slider moves, then 1,000", move_slider, 40, 1000),
                ("5 re-runs of its cell, then 50", rerun, 5, 50),
            ]:
                use(page, few)
                early = census(page)
                page.get_by_role("button", name="Reset").click()
                page.wait_for_timeout(500)
                use(page, rest)
                lines.append(f"| {label} | {early} | {census(page)} |")
    return lines


def report():
    return "\n".join([*run_all_table(), "", *memory_table()])
