"""Work, save, stop the server, start again, and look: in JupyterLab as a student first has it."""

from urllib.request import urlopen

import nbformat
import pytest

from lrcore.course.copies import update
from lrcore.record import Record
from tests.browser import harness
from tests.course import released

FIFTH = "05_gradient_descent.ipynb"
SHOWN = """id => {
  const cell = jupyterapp.shell.currentWidget.content.widgets.find(c => c.model.id === id).node;
  const box = cell.getBoundingClientRect();
  return cell.isConnected && box.height > 0 && box.top < innerHeight - 40 && box.bottom > 100;
}"""


def arrive(browser, server):
    """Follow the address that `lrcore start` opens."""
    page = harness.new_page(browser, 1280, 800)
    page.goto(server.url(""))
    page.wait_for_function(f"{harness.KERNEL}?.status === 'idle'")
    return page


@pytest.mark.slow
def test_the_next_sitting_opens_at_the_figure_as_it_was_left(browser, tmp_path):
    folder = tmp_path / "course"
    with harness.jupyterlab(folder, tmp_path / "home", as_installed=True) as server:
        page = arrive(browser, server)
        assert page.title().startswith("00_start")
        harness.command(page, "docmanager:open", path=FIFTH)
        page.wait_for_function(
            f"document.title.startsWith('05') && {harness.KERNEL}?.status === 'idle'"
        )
        page.evaluate("jupyterapp.shell.currentWidget.setFragment('#cell-id=figure-descent')")
        page.wait_for_function(SHOWN, arg="figure-descent")
        harness.command(page, "notebook:run-all-above")
        harness.command(page, "notebook:run-cell")
        page.get_by_role("button", name="Pin this run").click()
        page.get_by_role("button", name="oscillates", exact=True).click()
        kept = Record(folder)
        harness.until(
            lambda: any("oscillates" in str(kept.latest("output", n)) for n in kept.names("output"))
        )
        harness.command(page, "docmanager:save")
        page.close()
        with urlopen(f"{server.base}/lrcore/resume/") as without_token:
            assert "/login" in without_token.url

    (cell,) = [c for c in nbformat.read(folder / FIFTH, 4).cells if c.id == "figure-descent"]
    (output,) = cell.outputs
    assert output.data.keys() == {"image/png", "text/plain"}
    assert "oscillates" in output.data["text/plain"] and "Pinned" in output.data["text/plain"]

    with harness.jupyterlab(folder, tmp_path / "home", as_installed=True) as server:
        page = arrive(browser, server)
        assert page.title().startswith("05_gradient")
        page.wait_for_function(SHOWN, arg="figure-descent")
        picture = page.locator(".jp-Cell.jp-mod-active img").get_attribute("src")
        assert picture.endswith(output.data["image/png"].strip())
        assert not page.locator(".jp-toast-message").count()
        page.close()


@pytest.mark.slow
def test_after_an_update_run_all_goes_on_past_the_students_failing_cells(browser, tmp_path):
    (folder := tmp_path / "course").mkdir()
    released.copy_to(folder)
    notebook = nbformat.read(folder / FIFTH, 4)
    for cell in notebook.cells:
        if cell.source.startswith("figures.descent") or "def my_descend" in cell.source:
            cell.source = f"gone\n{cell.source}"
    notebook.cells.insert(0, nbformat.v4.new_code_cell("gone"))
    nbformat.write(notebook, folder / FIFTH)
    update(folder)

    with harness.jupyterlab(folder, tmp_path / "home", as_installed=True) as server:
        page = harness.new_page(browser)
        harness.open_notebook(page, server, FIFTH)
        harness.command(page, "notebook:run-all-cells")
        page.evaluate(f"async () => {{ await {harness.KERNEL}.requestExecute({{code: ''}}).done }}")
        harness.command(page, "docmanager:save")
        page.close()
    code = [cell for cell in nbformat.read(folder / FIFTH, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    errors = [o.evalue for cell in code for o in cell.outputs if o.output_type == "error"]
    assert errors == ["name 'gone' is not defined"] * 3
