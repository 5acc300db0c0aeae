"""Work, save, stop the server, start again, and look."""

import nbformat
import pytest
from playwright.sync_api import expect

from lrcore import practice, record
from lrcore.contents import CHAPTERS
from lrcore.practice import history
from lrcore.practice.discovery import declared_in
from tests.browser import harness

CHAPTER = CHAPTERS[4]
QUESTION, GRADIENT = declared_in(CHAPTER, "question")[0], practice.exercise("gradient")
OWN_PROBLEM = """practice.Problem(
    name="odds", prompt="p is 0.2.", asks=("the odds", "the log-odds"), answer=(0.25, -1.386),
    slips=[practice.Slip((4, None), "Upside down.")])"""
CELLS = [
    "from lrcore import practice",
    f'practice.question("{QUESTION.name}")',
    OWN_PROBLEM,
    GRADIENT.cell.replace("...", "return X.T @ (1 / (1 + np.exp(-X @ theta)) - y) / len(y)"),
    *["# filler\n" * 40] * 2,
    practice.exercise("sigmoid-slope").cell,
]
PATIENT = {"timeout": harness.PATIENCE_MS}


def saved(page, path):
    harness.command(page, "docmanager:save")
    return path.read_text(encoding="utf-8")


@pytest.mark.slow
def test_answers_outlive_the_server(browser, tmp_path):
    folder, home = tmp_path / "course", tmp_path / "home"
    folder.mkdir()
    notebook = folder / CHAPTER.notebook
    harness.write_notebook(notebook, *CELLS)
    harness.write_notebook(
        folder / "look.ipynb", CELLS[0], "practice.progress()", "practice.review()"
    )
    page = harness.new_page(browser)
    question, problem = page.locator(".lrcore-question"), page.locator(".lrcore-problem")
    radios, boxes = question.locator("input"), problem.locator("input")
    first, last = QUESTION.choices[1], QUESTION.choices[-1]

    with harness.jupyterlab(folder, home) as server:
        harness.open_notebook(page, server, CHAPTER.notebook)
        harness.run_all(page)
        radios.first.click()
        expect(question.locator("button")).to_be_enabled(**PATIENT)
        page.keyboard.press("ArrowDown")
        expect(radios.nth(1)).to_be_checked()
        expect(radios.nth(1)).to_be_focused()
        page.keyboard.press("Enter")
        expect(question).to_contain_text(first.why[:20], **PATIENT)
        for _ in range(2):
            page.keyboard.press("ArrowUp")
        expect(question).not_to_contain_text(first.why[:20], **PATIENT)
        page.keyboard.press("Enter")
        expect(question).to_contain_text("Your first answer was B", **PATIENT)
        boxes.first.click()
        for key in ["4", "Tab", *"1.39", "Enter"]:
            page.keyboard.press(key)
        expect(problem).to_contain_text("Upside down.", **PATIENT)
        for _ in range(300):  # each output is kept for saving a moment after it changes
            if all(words in saved(page, notebook) for words in ("first answer", "odds = 4")):
                break
            page.wait_for_timeout(200)

    with harness.jupyterlab(folder, home) as server:
        harness.open_notebook(page, server, CHAPTER.notebook)
        expect(question.locator("details[open]")).to_contain_text(last.why[:20], **PATIENT)
        expect(problem).to_contain_text("the odds = 4, the log-odds = 1.39")

        page.locator(".jp-Cell .cm-content").nth(3).click()
        harness.command(page, "notebook:run-cell")
        expect(page.locator(".jp-Cell").nth(3)).to_contain_text("Right.", **PATIENT)

        harness.run_all(page)
        expect(radios.last).to_be_checked(**PATIENT)
        expect(question).to_contain_text("Your first answer was B")
        expect(boxes.last).to_have_value("1.39")
        expect(problem).to_contain_text("Upside down.")
        saved(page, notebook)

        harness.open_notebook(page, server, "look.ipynb")
        harness.run_all(page)
        expect(question).to_contain_text(QUESTION.prompt[:20], **PATIENT)
        radios.first.click()
        question.locator("button").click()
        expect(question).to_contain_text(QUESTION.choices[0].why[:20], **PATIENT)
        page.get_by_text("Next: ").click()
        expect(page.get_by_text('"sigmoid-slope"')).to_be_in_viewport(**PATIENT)

    kept = record.Record(folder)
    assert [a.answers for a in history.attempts("question", QUESTION.name, kept)] == [
        (first.id,),
        (last.id,),
        (QUESTION.choices[0].id,),
    ]
    assert kept.names("exercise") == ["gradient"] and len(kept.entries("exercise", "gradient")) == 1
    assert "widget-view" not in nbformat.writes(nbformat.read(notebook, 4))
