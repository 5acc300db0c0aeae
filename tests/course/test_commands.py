import subprocess
import sys
from importlib.metadata import version

import nbformat
import pytest

from lrcore.course import chapters, cli
from lrcore.course.build import build


def test_start_copies_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    first, *rest = chapters.notebooks()
    (tmp_path / first.name).write_text("my work")
    for copied in (len(rest), 0):
        cli.main(["copy", str(tmp_path)])
        assert f": {copied} chapters copied" in capsys.readouterr().out
    assert len(chapters.notebooks(tmp_path)) == 1 + len(rest)
    assert (tmp_path / first.name).read_text() == "my work"


@pytest.mark.parametrize(
    ("words", "folder", "flags"),
    [
        ([], "my-course", []),
        (["--port", "9999"], "my-course", ["--port", "9999"]),
        (["week 1", "--no-browser", "--port=1"], "week 1", ["--no-browser", "--port=1"]),
    ],
)
def test_start_passes_flags_on_to_jupyter(monkeypatch, words, folder, flags):
    calls = []
    monkeypatch.setattr(cli, "start", lambda *arguments: calls.append(arguments))
    cli.main(["start", *words])
    assert [(str(path), passed) for path, passed in calls] == [(folder, flags)]


def test_mistakes_on_the_command_line_get_a_sentence(tmp_path):
    with pytest.raises(SystemExit, match="There is no chapter 99"):
        cli.main(["build", "99"])
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="lrcore start: .*file"):
        cli.main(["start", str(tmp_path / "file")])


def test_build_runs_a_source_and_guards_edits_to_the_notebook(tmp_path):
    source = tmp_path / "source" / "01_sum.md"
    source.parent.mkdir()
    source.write_text("# Sum\n\n```python\n1 + 1\n```\n")
    target = build(source)
    notebook = nbformat.read(target, 4)
    assert notebook.cells[2].outputs[0].data["text/plain"] == "2"

    source.write_text("# Sum\n\n```python\n1 / 0\n```\n")
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        build(source)
    assert nbformat.read(target, 4) == notebook

    notebook.cells[2].source = "my_answer = 42"
    nbformat.write(notebook, target)
    with pytest.raises(FileExistsError, match="was edited"):
        build(source)


def test_start_passes_on_a_flag_that_starts_no_server(tmp_path):
    command = [sys.executable, "-m", "lrcore", "start", str(tmp_path), "--version"]
    assert subprocess.check_output(command, text=True).split()[-1] == version("jupyterlab")
