import gc
import threading

import ipywidgets
import matplotlib.style
import numpy as np
import pytest
from matplotlib.lines import Line2D

from lrcore.live import Explorer, choice, drawable, int_slider, log_slider, slider
from lrcore.live.controls import positions, readout
from lrcore.record import Record
from lrcore.stored import WIDGET_VIEW, make_still


def wave(**changes):
    x = np.linspace(0, 6, 50)

    def setup(panels):
        for axes in panels.values():
            axes.set(xlim=(0, 6), ylim=(-2, 2), xlabel="cost $ per $", ylabel="密度")

    parts = {
        "controls": {"size": slider("size", 1, 0, 2, 0.01), "step": int_slider("step", 0, 0, 5)},
        "compute": lambda size, step: size * np.sin(x + step),
        "panels": ("left", "right"),
        "setup": setup,
        "draw": lambda panels, y: panels["left"].plot(x, y),
        "describe": lambda y: f"The peak is {y.max():.1f}.",
        "play": "step",
    }
    return Explorer(**parts | changes)


def looks(explorer, size):
    return explorer.frame({"size": size}, 600, 1), explorer.drawing({"size": size}, 600, 1)


def request(explorer, *wanted, pointers=(), width=600, ratio=1, view="v"):
    """What the browser gets back for a request."""
    sent = []
    explorer.picture.send = sent.append
    message = {"view": view, "number": 1, "size": [width, ratio, 2000], "pointers": pointers}
    explorer.picture._handle_custom_msg(message | {"wanted": wanted or [{}]}, [])
    return sent[-1]


def test_state_caption_and_picture_follow_the_controls():
    explorer = wave()
    before = explorer.png()
    explorer.controls["size"].value = 2
    assert explorer.state.max() == pytest.approx(2, abs=0.01)
    assert explorer.caption == "The peak is 2.0."
    assert explorer.png() != before
    explorer.reset()
    assert explorer.png() == before


def test_a_frame_is_what_a_fresh_figure_would_draw_even_when_limits_move():
    def draw(panels, y):
        panels["left"].set(ylim=(-2, y.max() + 1), title=f"{y.max():.1f}")
        panels["left"].bar(range(3), y[:3])

    used = wave(draw=draw)
    for size in np.linspace(0, 2, 12):
        looks(used, size)
    for size in (0.0, 2.0):
        assert looks(used, size) == looks(wave(draw=draw), size)


def test_reused_lines_carry_nothing_over_from_earlier_frames():
    def draw(panels, y):
        (line,) = panels["left"].plot(y, "o-")
        panels["right"].plot(np.column_stack([y, -y]))
        if y.max() > 1:
            line.set_color("red")

    used = wave(draw=draw)
    for size in (0.5, 2.0, 0.7, 0.2):
        assert looks(used, size) == looks(wave(draw=draw), size)


def test_no_plot_style_of_the_notebooks_changes_a_picture():
    def draw(panels, y):
        panels["left"].plot(y, "o--")
        panels["left"].scatter(range(50), -y, c=y)
        panels["right"].bar(range(3), y[:3], hatch="/", label="bars")
        panels["right"].legend()

    def picture():
        return wave(draw=draw, height=120).frame(width=540, ratio=1)

    plain = picture()
    for name, style in matplotlib.style.library.items():
        with matplotlib.rc_context(style):
            assert picture() == plain, name


def test_a_plot_on_another_thread_never_sees_the_courses_style():
    def draw(panels, y):
        seen.append(matplotlib.rcParams["lines.linewidth"])
        student = threading.Thread(target=lambda: seen.append(Line2D([], []).get_linewidth()))
        student.start()
        student.join()

    seen = []
    with matplotlib.rc_context({"lines.linewidth": 7}):
        wave(draw=draw).frame()
    assert seen == [2, 7]


def test_a_figure_leaves_the_notebooks_own_plot_style_alone():
    with matplotlib.rc_context({"font.size": 17}):
        before = dict(matplotlib.rcParams.copy())
        with pytest.raises(ZeroDivisionError):
            wave(draw=lambda panels, y: 1 / 0).png()
        assert dict(matplotlib.rcParams.copy()) == before


def test_an_unmoved_line_follows_its_limits_its_array_and_its_mask():
    def scene():
        heights = np.zeros(3)

        def draw(panels, y):
            heights[1] = y.max() > 1  # the same array each time, changed in place
            panels["left"].set_ylim(-2, 2 + y.max())
            panels["left"].plot(heights, "o-")
            panels["right"].plot(np.ma.masked_greater([0, 0.7, 1.7], y.max()), "o-")

        return wave(draw=draw)

    used = scene()
    for size in (0.5, 0.9, 2.0, 1.5, 0.2):
        assert looks(used, size) == looks(scene(), size)


def test_the_browser_gets_its_own_values_at_its_own_size():
    explorer = wave()
    frames = request(explorer, {"size": 2}, {"size": 0.5}, width=700, ratio=2)["frames"]
    assert [frame["caption"] for frame in frames] == ["The peak is 2.0.", "The peak is 0.5."]
    assert frames[0]["size"] == [1400, 600]
    assert explorer.controls["size"].value == 1


def test_each_view_is_sent_a_part_once():
    def draw(panels, y):
        panels["left"].plot(y)
        panels["right"].plot([1, 2], [0, 1], "o")

    explorer = wave(draw=draw)
    opening = request(explorer)["parts"]
    assert opening == explorer.drawing(width=600, ratio=1).parts
    moved = request(explorer, {"size": 2})
    assert list(moved["parts"]) == moved["frames"][0]["moving"][:1]
    assert request(explorer)["parts"] == {}
    assert request(explorer, view="another")["parts"] == opening


def test_panels_stack_in_a_narrow_window():
    assert wave().drawing(width=360, ratio=1).frame["size"] == [360, 600]


@pytest.mark.parametrize(("width", "room"), [(900, 280), (520, 480), (470, 440), (200, 500)])
def test_a_picture_fits_the_room_that_it_is_given(width, room):
    explorer = wave(panels=("left", "right", "third"))
    across, down = explorer.drawing(width=width, ratio=1, room=room).frame["size"]
    assert across == width and down <= room


@pytest.mark.parametrize(
    ("width", "room", "groups"),
    [
        (900, 400, ["abcde"]),
        (900, 220, ["abc", "de"]),
        (300, 425, ["ab", "cd", "e"]),
        (300, 50, list("abcde")),
    ],
)
def test_panels_that_cannot_fit_together_are_shared_among_pages(width, room, groups):
    given = []
    explorer = wave(panels=tuple("abcde"), setup=given.append, draw=lambda panels, _: None)
    for page, group in enumerate(groups):
        frame = explorer.drawing({}, width, 1, room, page).frame
        assert (frame.get("page", 0), frame.get("pages", 1)) == (page, len(groups))
        assert "".join(explorer.painter(width, 1, room, page).cells) == group
        assert frame["size"][1] <= max(room, 160)
    assert {"".join(panels) for panels in given} == {"abcde"}  # always all, and in order
    assert "".join(explorer.painter(width, 1, room, 9).cells) == groups[-1]


def test_a_panel_on_another_page_leaves_no_twin_behind():
    def second_page(setup):
        explorer = wave(setup=setup, draw=lambda panels, _: None)
        return explorer.painter(300, 1, 200, 1).paint(explorer.state).tobytes()

    assert second_page(lambda panels: panels["left"].twinx()) == second_page(lambda panels: None)


def test_a_slide_chooses_the_height_and_the_panels():
    explorer = wave(panels=("left", "right", "third"))
    explorer.arrange(height=250, panels=["right"])
    assert explorer.frame(width=800, ratio=1)[0].size == (800, 250)
    assert explorer.drawing(width=800, ratio=1).frame["moving"] == []
    with pytest.raises(ValueError, match="middle"):
        explorer.arrange(panels=["middle"])


def test_an_error_is_shown_beside_the_figure_with_its_line_and_then_goes_away():
    def compute(size, step):
        return np.ones(50) * (1 / size)

    explorer = wave(compute=compute, actions={"Go": {}.popitem})
    (frame,) = request(explorer, {"size": 0})["frames"]
    assert frame["failed"] and "ZeroDivisionError" in frame["caption"]
    assert frame["caption"].endswith(": return np.ones(50) * (1 / size)")
    explorer.widget.children[0].children[-1].children[0].click()
    assert "KeyError" in request(explorer)["frames"][0]["caption"]
    assert "failed" not in request(explorer)["frames"][0]


def test_a_drag_stays_in_the_panel_where_it_began():
    seen = []
    places = [("down", 0.25), ("move", 0.9), ("up", 0.9), ("down", 0.001)]
    events = [{"phase": phase, "across": across, "down": 0.5} for phase, across in places]
    request(wave(on_pointer=seen.append), pointers=events)
    assert [(p.panel, p.phase) for p in seen] == [("left", phase) for phase, _ in places[:3]]
    assert seen[0].x == pytest.approx(6 * (150 - 64) / (300 - 64 - 18))
    assert seen[1].x == pytest.approx(6)


def test_frames_from_two_threads_do_not_mix():
    explorer, drawn = wave(), {0.5: set(), 2.0: set()}

    def work(size):
        drawn[size].update(explorer.frame({"size": size}, 300, 1)[0].tobytes() for _ in range(15))

    threads = [threading.Thread(target=work, args=[size]) for size in drawn]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [len(pictures) for pictures in drawn.values()] == [1, 1]


def test_closing_frees_every_widget_and_frames_leave_nothing_behind():
    gc.collect()
    alive = set(ipywidgets.widgets.widget._instances)
    explorer = wave(presets={"big": {"size": 2}})
    axes = explorer.painter(300, 1).panels["left"]
    children = axes.get_children()
    explorer.frame(width=300, ratio=1)
    assert axes.get_children() == children
    explorer.close()
    assert set(ipywidgets.widgets.widget._instances) == alive


def test_saving_a_notebook_drops_our_widget_references_only():
    data, metadata = wave()._repr_mimebundle_()
    ours, theirs = {"data": data, "metadata": metadata}, {"data": {WIDGET_VIEW: {}}, "metadata": {}}
    make_still({"cells": [{"outputs": [ours, theirs, {"text": "hello"}]}, {}]}, Record(None))
    assert set(ours["data"]) == {"image/png", "text/plain"}
    assert WIDGET_VIEW in theirs["data"]


def test_wrong_names_are_caught_when_the_figure_is_made():
    with pytest.raises(ValueError, match="preset names"):
        wave(presets={"big": {"sise": 2}})
    with pytest.raises(ValueError, match="whole-number slider"):
        wave(play="size")


def test_positions_run_from_end_to_end():
    assert positions(log_slider("eta", 1, 0.01, 100), 5) == pytest.approx([0.01, 0.1, 1, 10, 100])
    assert positions(int_slider("degree", 1, 1, 3), 60) == [1, 2, 3]
    assert choice("penalty", {"L2": "l2", "L1": "l1"}).value == "l2"


@pytest.mark.parametrize(("low", "high"), [(0.01, 100), (1e-6, 1), (0.03, 2500)])
def test_a_log_slider_stops_at_round_numbers_that_its_readout_shows_exactly(low, high):
    control = log_slider("eta", 1, low, high)
    stops = positions(control, 10_000)
    assert stops == sorted(set(stops)) and (stops[0], stops[-1]) == (low, high)
    assert {0.03, 0.05, 0.2, 0.25, 0.7, 1} <= set(stops)
    assert all(float(readout(control, stop)) == stop for stop in stops)
    places = (np.log10(stops) - control.min) / control.step
    assert np.abs(places - np.arange(len(stops))).max() < 0.75


def test_only_characters_that_no_font_has_are_spelt_out():
    assert drawable("密度\tθ 한글 <b>") == "密度 θ 한글 <b>"
    assert drawable("ก") == "[U+0E01]"
