"""Every control of every figure, in its own chapter in JupyterLab, beside the three peers."""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks import peers
from lrcore.course import chapters
from tests.browser import harness

HERE = Path(__file__).parent
ENOUGH_POSITIONS = 90  # with fewer, a drag runs out of values before it runs out of frames
DATA_MENU = ".lrcore-playground .widget-dropdown:has(> label:text-is('data'))"
# The playground's choice of tool draws nothing.
CHOICES = (
    ":is(.widget-toggle-buttons, .widget-dropdown, .widget-checkbox)"
    f":not({DATA_MENU}, :has(> label:text-is('a click')))"
)


def cells_with_sliders(browser, server, notebook, pixel_ratio):
    page = harness.new_page(browser, device_scale_factor=pixel_ratio)
    page.add_init_script(path=HERE / "stopwatch.js")
    harness.open_notebook(page, server, notebook)
    harness.run_all(page)
    page.wait_for_selector(".noUi-target")
    page.wait_for_timeout(3000)
    for cell in page.locator(".jp-Cell:has(.noUi-target)").all():
        cell.evaluate("cell => cell.scrollIntoView({block: 'end'})")
        page.wait_for_timeout(400)
        yield cell
    harness.shut_down(page)


def each(cell, selector, method):
    script = f"element => stopwatch.{method}(element.closest('.jp-Cell'), element)"
    return [found.evaluate(script) for found in cell.locator(f"{selector}:visible").all()]


def drag_in_picture(cell):
    """The rate of a drag, on whichever side of the picture is slower."""
    rates, mouse = [], cell.page.mouse
    for canvas in cell.locator("canvas.pointable").all():
        box = canvas.bounding_box()
        for across in (0.2, 0.8):
            place = [box["x"] + across * box["width"], box["y"] + 0.35 * box["height"]]
            mouse.move(*place)
            mouse.down()
            script = "(c, [x, y]) => stopwatch.drag(c.closest('.jp-Cell'), c, x, y)"
            rates.append(canvas.evaluate(script, place))
            mouse.up()
    return [min(rates)] if rates else []


def figure_row(cell, chapter, best_ms, best_fps):
    named = re.search(r"figures\.(\w+)\((\w*)", cell.locator(".cm-content").inner_text())
    name = f"`{named[1]}`{' (given arguments)' * bool(named[2])}" if named else "the reader's own"
    sliders = each(cell, ".noUi-target", "slider")
    slowest = max(slider["ms"] for slider in sliders)
    drags = [
        f"{s['name']} {s['fps']:.0f} ({s['fps'] / best_fps:.1f}×)"
        for s in sliders
        if s["positions"] >= ENOUGH_POSITIONS
    ]
    others = [f"Play {fps:.0f}/s" for fps in each(cell, ".widget-play button:first-child", "play")]
    if waits := each(cell, CHOICES, "choice"):
        others.append(f"choice {max(waits):.0f} ms")
    others += [f"other data {ms:.0f} ms" for ms in each(cell, DATA_MENU, "choice")]
    others += [f"pointer {fps:.0f}/s" for fps in drag_in_picture(cell)]
    afresh = max(slider["afresh"] for slider in sliders)
    keys = f"{slowest:.0f} | {afresh:.0f} ({best_ms / afresh:.1f}×)"
    columns = [keys, ", ".join(drags), ", ".join(others)]
    return f"| {chapter} {name} | {' | '.join(columns)} |"


def tables(numbers, pixel_ratio=1):
    lines = ["| Peer | Key to picture, ms | Frames a second |", "|---|---|---|"]
    with tempfile.TemporaryDirectory() as scratch, harness.chromium() as browser:
        folder = Path(scratch, "course")
        folder.mkdir()
        shutil.copy(peers.__file__, folder)
        with harness.jupyterlab(folder, Path(scratch)) as server:
            timings = []
            for peer in peers.NAMES:
                harness.write_notebook(folder / f"{peer}.ipynb", f"import peers; peers.{peer}()")
                for cell in cells_with_sliders(browser, server, f"{peer}.ipynb", pixel_ratio):
                    timings += each(cell, ".noUi-target", "slider")
                lines.append(f"| {peer} | {timings[-1]['ms']:.0f} | {timings[-1]['fps']:.1f} |")
            best = min(t["ms"] for t in timings), max(t["fps"] for t in timings)
            lines += [
                "",
                "| Figure | Key, ms | Key with nothing fetched ahead, ms "
                "| Frames a second, by slider | Other controls |",
                "|---|---|---|---|---|",
            ]
            for number in numbers:
                name = chapters.numbered(chapters.notebooks(), number).name
                for cell in cells_with_sliders(browser, server, name, pixel_ratio):
                    lines.append(figure_row(cell, name[:2], *best))
                    print(lines[-1], file=sys.stderr)
    return "\n".join(lines)


def report():
    dense = "The same on a screen with two pixels to the CSS pixel, for two chapters:"
    return "\n\n".join([tables(range(13)), dense, tables([5, 12], pixel_ratio=2)])


if __name__ == "__main__":
    print(tables([int(word) for word in sys.argv[1:]] or range(13)))
