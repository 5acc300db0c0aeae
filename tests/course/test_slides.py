"""Lecture files and chapters become the right slides, and the three lectures hold together."""

import re
import sys
from html import unescape

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from scipy.special import softmax

from lrcore import LogisticRegression, data, figures, gradient, practice, prepare, sigmoid
from lrcore.course import chapters, cli
from lrcore.course.lecture import LECTURES, markup, page
from lrcore.course.lecture.demonstration import Demonstration, evaluate, stills
from lrcore.course.lecture.from_chapter import read_chapter
from lrcore.course.lecture.from_file import read_lecture
from lrcore.maths import metrics
from lrcore.stored import MARK


@pytest.fixture
def written(tmp_path):
    def read(text):
        (tmp_path / "mine.md").write_text(text, encoding="utf-8")
        return read_lecture(tmp_path / "mine.md")

    return read


@pytest.fixture
def chapter(tmp_path):
    def read(*cells):
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        nbformat.write(new_notebook(cells=cells), tmp_path / "chapter.ipynb")
        return read_chapter(tmp_path / "chapter.ipynb")

    return read


def kinds(deck):
    return [[block.kind for block in slide.blocks] for slide in deck.slides]


def words(deck):
    html = " ".join(block.html for slide in deck.slides for block in slide.blocks)
    return unescape(re.sub(r"<[^>]+>", "", html))


def printing(source, text):
    return new_code_cell(source, outputs=[new_output("stream", text=text)])


def live(source, kind, name):
    output = new_output("display_data", {}, metadata={MARK: {"kind": kind, "name": name}})
    return new_code_cell(source, outputs=[output])


def demonstrations(deck):
    """Run the deck's figures as the kernel would."""
    names = {"_demonstrate": Demonstration, "_evaluate": evaluate}
    for slide in deck.slides:
        if slide.layout == "figure":
            yield eval(deck.code[slide.blocks[0].cell], names)


class TestLectureFiles:
    def test_headings_and_rules_begin_slides_and_notes_stay_off_them(self, written):
        deck = written(
            "# Title\n\n## One\n\nA\n\n. . .\n\nB\n\nNotes (2.5 min): Say *this*.\n\n"
            "- And this.\n\n---\n\nC\n\n## Two\n\n```figure descent\n```\n\nD"
        )
        assert [(slide.heading, slide.layout) for slide in deck.slides] == [
            ("Title", "title"),
            ("One", "text"),
            ("One", "text"),
            ("Two", "figure"),
            ("Two", "text"),
        ]
        assert kinds(deck)[1] == ["paragraph", "pause", "paragraph"]
        assert deck.slides[1].minutes == 2.5
        assert re.search("<em>this</em>.*<li>And this", deck.slides[1].notes, re.DOTALL)
        assert "this" not in words(deck)
        assert deck.addresses() == ["title", "one", "one-2", "descent", "two"]

    def test_markdown_is_parsed_whole(self, written):
        deck = written(
            "## A\n\n|w| is its size.\n\n- Run:\n\n  ```python\n  first\n\n  last\n  ```\n\n"
            "It costs $5 or $10.\n\nNow $a < b$.\n\nSo:\n$$\nx_1 * y_1 * z\n$$"
        )
        assert "|w| is its size." in words(deck)
        assert "first\n\nlast" in words(deck)
        assert r"It costs $5 or $10. Now \(a < b\)." in words(deck)
        assert "\\[\nx_1 * y_1 * z\n\\]" in words(deck)

    def test_formulas_and_cells_come_from_the_built_chapter(self, written):
        notebook = nbformat.read(chapters.numbered(chapters.notebooks(), 5), 4)
        (cell,) = (cell for cell in notebook.cells if cell.id == "small-steps-downhill")
        formula = re.search(r"\$\$(.*?)\$\$", cell.source, re.DOTALL)[1]
        alone = written('## A\n\n<maths from="5/small-steps-downhill" number="1"/>')
        assert words(alone) == rf"\[{formula}\]"
        whole = written('## A\n\n<cell from="5/small-steps-downhill"/>')
        assert {"paragraph", "formula"} <= set(kinds(whole)[0])

    def test_a_question_has_the_notebooks_letters_and_its_answer_comes_after_a_press(self, written):
        deck = written('## A\n\n<question name="large-learning-rate"/>')
        question = practice.question("large-learning-rate").question
        letter = "ABCDE"[question.choices.index(question.right)]
        assert kinds(deck) == [["prompt", "choices", "pause", "answer"]]
        assert f"{letter} {question.right.text}" in words(deck)
        assert f"{letter} is right. {question.right.why}".replace("`", "") in words(deck)

    def test_a_picture_beside_the_file_is_put_in_the_page(self, written, tmp_path):
        Image.new("1", (2, 2)).save(tmp_path / "my birds.png")
        (block,) = written("## A\n\n![Birds](<my birds.png>)").slides[0].blocks
        assert '<img src="data:image/png;base64,iVBOR' in block.html

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ('<question name="large-learning-rat"/>', "Did you mean 'large-learning-rate'"),
            ('<maths from="5/nowhere"/>', "no cell 'nowhere'. It has .*small-steps-downhill"),
            ('<maths from="99/x"/>', "no chapter 99"),
            ('<maths from="5/small-steps-downhill" number="9"/>', "finds nothing"),
            ("<question name=x>", "Cannot read"),
            ('So:\n<maths from="5/small-steps-downhill"/>', "between blank lines"),
            ("![](absent.png)", "absent.png"),
            ("![](mine.md)", "not a picture"),
            ("```figure\n```", "Name the figure"),
            ("```figure descent(\n```", "never closed"),
            ("```figure descent\nthen: play\n```", "Begin 'then: play' with"),
            ("```figure descent\nnext: eta=large\n```", "large is not a number"),
        ],
    )
    def test_a_mistake_is_named_with_its_line(self, written, text, message):
        with pytest.raises(ValueError, match=f"mine.md, line 3: .*{message}"):
            written(f"## A\n\n{text}")

    def test_an_error_in_setup_or_a_figure_shows_on_the_first_slide(self, written):
        deck = written("# A\n\n## B\n\n```python setup\n1 / 0\n```\n\n```figure typo\n```")
        planned = page.fill(new_notebook(), deck, False).metadata[MARK]["slides"]
        error = new_output("error", ename="Error", evalue="<b>", traceback=[])
        first, second = page.slides(planned, [[], [], [error], [error]])
        assert [block.html for block in first["blocks"]] == ["Error: &lt;b&gt;"] * 2
        assert [block.kind for block in second["blocks"]] == ["failed"]


class TestDemonstrations:
    def test_a_glide_passes_between_states_and_back_undoes_a_button(self):
        explorer = figures.descent()
        script = "start: eta=0.1\nnext: eta=10; 3 s\nnext: Pin this run\nnext: play"
        shown = Demonstration(explorer, script)
        opening = explorer.snapshot()
        assert shown.begin(1, forward=True) == 3
        shown.glide(1, 0.5)
        assert explorer.values["eta"] == pytest.approx(1)  # halfway, on a log scale
        shown.glide(2, 1)
        assert explorer.snapshot()["memory"] != opening["memory"]
        shown.begin(3, forward=True)
        assert explorer.values["step"] == 0
        shown.glide(3, 0.5)
        assert explorer.values["step"] == explorer.controls["step"].max // 2
        shown.begin(0, forward=False)
        shown.glide(0, 1)
        assert explorer.snapshot() == opening

    @pytest.mark.parametrize(
        ("script", "message"),
        [
            ("next: too fast", "too slow"),
            ("next: rate=1", "eta"),
            ("next: eta=1000", "eta runs from 0.01 to 100, not to 1000"),
            ("controls: rate", "eta"),
        ],
    )
    def test_a_wrong_name_or_value_lists_the_right_ones(self, script, message):
        with pytest.raises(ValueError, match=message):
            Demonstration(figures.descent(), script)

    def test_the_handout_has_a_picture_and_caption_of_each_state(self):
        html = stills(figures.descent(), "start: too slow\nnext: oscillates").data
        assert len(set(re.findall('src="(.*?)"', html))) == 2
        explorer = figures.descent()
        for preset in ("too slow", "oscillates"):
            explorer.preset(preset)
            assert explorer.caption in unescape(html)


class TestChapters:
    def test_a_slide_is_a_markdown_cell_with_its_code(self, chapter):
        deck = chapter(
            "# 5. Descent\n\n**Why?**",
            new_code_cell("import numpy as np"),
            "## Steps\n\nFirst.",
            "Second. [On](06_on.ipynb)",
            printing("print(run)", "<b>Run</b>\n"),
            live('practice.question("large-learning-rate")', "question", "large-learning-rate"),
            live("figures.descent()", "figure", "descent"),
        )
        assert [slide.heading for slide in deck.slides] == ["5. Descent", *["Steps"] * 4]
        assert [s.layout for s in deck.slides] == ["title", "text", "text", "question", "figure"]
        assert kinds(deck)[2] == ["paragraph", "code", "output"]
        assert "<b>Run</b>" in words(deck)
        assert "numpy" not in words(deck)
        assert "href" not in deck.slides[2].blocks[0].html
        assert deck.code == ["import numpy as np", "print(run)", "_demonstrate(figures.descent())"]

    def test_what_is_only_for_a_notebook_is_left_out_but_still_runs(self, chapter):
        deck = chapter(
            new_markdown_cell("Look. Press Shift+Enter.", metadata={MARK: {"elsewhere": "Look."}}),
            new_markdown_cell("Save.", metadata={"tags": ["notebook"]}),
            "## Exercises\n\nFill in each gap.",
            new_markdown_cell("Write it.", id="task-loop"),
            new_code_cell("def my_loop(): ...", id="exercise-loop"),
        )
        assert (words(deck), deck.code) == ("Look.", ["def my_loop(): ..."])

    @pytest.mark.parametrize("path", chapters.notebooks(), ids=lambda path: path.stem)
    def test_every_figure_and_question_has_a_slide(self, path):
        cells = nbformat.read(path, 4).cells
        shown = [cell for cell in cells if "notebook" not in cell.metadata.get("tags", [])]
        outputs = [output for cell in shown for output in cell.get("outputs", [])]
        marks = [output.metadata[MARK] for output in outputs if MARK in output.get("metadata", {})]
        expected = [mark["name"] for mark in marks if mark["kind"] in ("figure", "question")]
        deck = read_chapter(path)
        assert [slide.name for slide in deck.slides if slide.name] == expected != []
        assert not re.findall(r"Shift\+Enter|\b[Rr]un (?:the|this) cell", words(deck))


class TestTheThreeLectures:
    def test_there_are_three(self):
        assert set(LECTURES) == {"training", "judging", "further"}

    @pytest.mark.parametrize("name", LECTURES)
    def test_it_is_ninety_minutes_of_brief_slides_with_notes(self, name):
        slides = read_lecture(LECTURES[name]).slides
        assert len(slides) <= 45
        assert sum(slide.minutes for slide in slides) == 90
        for slide in slides:
            assert slide.minutes > 0, slide.heading
            assert slide.layout != "question" or "Misconception" in slide.notes, slide.heading
            prose = [b.html for b in slide.blocks if b.kind in ("paragraph", "text")]
            seen = re.sub(r"\\\(.*?\\\)|<[^>]+>", " ", " ".join(prose))
            assert len(re.findall(r"[A-Za-z’]+", seen)) <= 50, slide.heading

    @pytest.mark.parametrize("name", LECTURES)
    def test_no_displayed_formula_is_written_twice(self, name):
        nodes = markup.parse(LECTURES[name].read_text(encoding="utf-8"))
        assert "math_block" not in {node.type for node in nodes}

    @pytest.mark.parametrize("name", LECTURES)
    def test_each_press_changes_the_figure_and_its_caption_shows_what_the_script_says(self, name):
        faults = []
        for shown in demonstrations(read_lecture(LECTURES[name])):
            for cue, snapshot in shown.states[1:]:
                is_idle = shown.explorer.snapshot() == snapshot and "play" not in cue.moves
                shown.explorer.restore(snapshot)
                if is_idle or not cue.shows or cue.shows not in shown.explorer.caption:
                    faults.append((shown.explorer.name, cue.shows, shown.explorer.caption))
        assert faults == []

    def test_the_sums_that_the_room_does(self):
        slopes = gradient(np.zeros(2), np.array([[1.0, 2], [1, -1]]), np.array([1, 0]))
        assert f"({slopes[0]:g}, {slopes[1]:g})" in words(read_lecture(LECTURES["training"]))
        y, flagged = np.repeat([1, 1, 0, 0], [8, 2, 12, 78]), np.repeat([1, 0] * 2, [8, 2, 12, 78])
        judging = words(read_lecture(LECTURES["judging"])).lower()
        for measure in (metrics.accuracy, metrics.precision, metrics.recall):
            assert f"{measure.__name__} {measure(y, flagged):g}" in judging
        assert f"nobody has accuracy {metrics.accuracy(y, 0 * y):g}" in judging
        once, twice = sigmoid(np.log([3, 9]))
        assert f"is {once:g} and then {twice:g}" in words(read_lecture(LECTURES["training"]))
        further, p = words(read_lecture(LECTURES["further"])), softmax([0, 0, np.log(2)])
        for row in (p, p - [1, 0, 0]):
            assert "({:g}, {:g}, {:g})".format(*row) in further

    def test_the_weights_quoted_for_berkeley(self):
        further = words(read_lecture(LECTURES["further"])).replace("−", "-")
        for features in (["sex"], ["sex", "department"]):
            rows = prepare(data.admissions(), "admitted", features=features, counts="applicants")
            model = LogisticRegression().fit(rows.X, rows.y, sample_weight=rows.weights)
            assert f"{' and '.join(features)}\n{model.coef_.flat[0]:+.2f}" in further


def test_mistakes_in_the_command_get_a_sentence(monkeypatch):
    pytest.importorskip("voila")
    monkeypatch.setattr(sys, "path", sys.path[:])
    with pytest.raises(SystemExit, match="There is no chapter 99"):
        cli.main(["lecture", "99"])
    with pytest.raises(SystemExit, match="no lecture 'trainig'.*training"):
        cli.main(["lecture", "trainig"])
    monkeypatch.setitem(sys.modules, "voila", None)
    monkeypatch.delitem(sys.modules, "lrcore.course.lecture.serving", raising=False)
    with pytest.raises(SystemExit, match=r"needs voila.*\[lecture\]"):
        cli.main(["lecture", "5"])
