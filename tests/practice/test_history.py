"""What is remembered between sittings, and what is made of it."""

import json

import nbformat

from lrcore import practice, record
from lrcore.contents import CHAPTERS
from lrcore.practice import history
from lrcore.practice.discovery import declared_in
from lrcore.practice.review_view import due

GRADIENT = practice.exercise("gradient")
QUESTION = declared_in(CHAPTERS[4], "question")[0]


def answer_chapter(number, missing=()):
    questions = declared_in(CHAPTERS[number], "question")
    for index, question in enumerate(questions):
        view = practice.question(question)
        if index in missing:
            view.commit(question.wrong[0].id)
        view.commit(question.right.id)
    return questions


def test_the_first_and_the_last_answer_come_back(student):
    first, last = QUESTION.wrong[0], QUESTION.right
    view = practice.question(QUESTION.name)
    view.commit(first.id)
    view.commit(last.id)
    later = practice.question(QUESTION.name)
    _, picker, _, _, feedback = later.widget.children
    note = f"first answer was {QUESTION.labels[first.id][0]}"
    assert picker.value == last.id and "Right" in feedback.value and note in feedback.value
    assert (html := later.stored()["text/html"]).count(" open>") == 1 and note in html


def test_running_untouched_cells_records_nothing(student):
    for exercise in practice.all_exercises():
        exec(exercise.cell, {})
    for question in practice.all_questions()[:3]:
        practice.question(question)._repr_mimebundle_()
    for problem in practice.all_problems()[:3]:
        practice.problem(problem)._repr_mimebundle_()
    repr(practice.progress()), repr(practice.review())
    assert not list(student.iterdir())


def test_a_pass_is_not_buried_and_a_rerun_is_no_new_attempt(student):
    mistake = GRADIENT.mistakes[0]
    for function in [mistake.functions[0]] * 2 + [GRADIENT.answer] * 2 + [lambda *_: ...]:
        GRADIENT.check(function)
    kept = [(a.right, a.mistake) for a in history.attempts("exercise", "gradient")]
    assert kept == [(False, mistake.id), (True, "")]
    GRADIENT.check(mistake.functions[0])
    items = practice.progress().chapters[CHAPTERS[4]]
    assert [item.declared for item in items if item.done] == [GRADIENT]


def test_a_damaged_record_stops_nothing_and_is_kept(student):
    for data in ({}, {"right": True, "answers": [3], "mistake": "", "review": False}):
        record.here().add("question", QUESTION.name, data)
    history.add("question", QUESTION.name, True, ["a choice that has gone"])
    (student / CHAPTERS[4].notebook).write_text(json.dumps({"cells": [1]}))
    view = practice.question(QUESTION.name)
    assert view.widget.children[1].value is None and "chapter 4" in repr(practice.progress())
    view.commit(QUESTION.right.id)
    assert len(record.here().entries("question", QUESTION.name)) == 4


def test_the_next_thing_follows_the_notebook_and_skips_what_goes_deeper(student):
    deeper = declared_in(CHAPTERS[4], "question")[1]
    cells = [
        nbformat.v4.new_code_cell(GRADIENT.cell, id="first"),
        nbformat.v4.new_code_cell(f'practice.question("{deeper.name}")', id="optional"),
        nbformat.v4.new_code_cell(f'practice.question("{QUESTION.name}")', id="last"),
    ]
    cells[1].metadata["tags"] = ["deeper"]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), student / "04_gradient.ipynb")
    assert practice.progress().next.chapter.number <= 1
    GRADIENT.check(GRADIENT.mistakes[0].functions[0])
    assert practice.progress().next.link == "04_gradient.ipynb#cell-id=first"
    GRADIENT.check(GRADIENT.answer)
    assert practice.progress().next.link == "04_gradient.ipynb#cell-id=last"
    practice.question(QUESTION).commit(QUESTION.wrong[0].id)
    assert practice.progress().next.chapter.number == 5
    html = practice.progress()._repr_mimebundle_()[0]["text/html"]
    assert html.count("Finished") == 1 and all(c.notebook in html for c in CHAPTERS)


def test_a_review_mixes_finished_chapters_with_missed_questions_first(student):
    answer_chapter(1)
    missed = answer_chapter(2, missing=[1])[1]
    practice.question(QUESTION).commit(QUESTION.wrong[0].id)  # its chapter is not finished
    asked = due(record.here(), 3)
    assert asked[0].declared is missed and [item.chapter.number for item in asked] == [2, 1, 2]

    (_, view), *_ = practice.review().asked
    assert view.widget.children[1].value is None
    view.commit(missed.wrong[0].id)
    view.commit(missed.right.id)
    assert due(record.here(), 1)[0].declared is missed
    practice.review().asked[0][1].commit(missed.right.id)
    assert due(record.here(), 99)[-1].declared is missed
    assert practice.question(missed).committed == [missed.wrong[0].id, missed.right.id]


def test_outside_a_notebook_there_is_nothing_to_show():
    assert "JupyterLab" in repr(practice.progress()) and not practice.review().asked
