"""`lrcore lecture` in a real browser, with no network."""

import importlib.util
import json
import os
import re
import secrets
import urllib.error
import urllib.request

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from lrcore.course.lecture import LECTURES
from lrcore.live.painter import DPI
from lrcore.live.style import STYLE
from tests.browser import harness
from tests.browser.lecturing import READY, SETTLED, lecture, projected

LECTURE_TYPE = {"prose": 26, "formula": 25, "code": 22, "caption": 24, "control": 24, "tick": 18}
CHAPTER_TYPE = {"prose": 22, "formula": 19, "code": 16, "caption": 18, "control": 18, "tick": 13}
TICK = STYLE["xtick.labelsize"] * DPI / 72  # in the picture's own pixels

FAULTS = r"""async ([smallest, tick]) => {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const slide = Reveal.getCurrentSlide(), faults = new Set();
  const all = (selector) => [...slide.querySelectorAll(selector)].filter(part => part.offsetWidth);
  const box = (element) => element.getBoundingClientRect();
  const fault = (what, element) => faults.add(`${what}: ${element.textContent.slice(0, 60)}`);

  const room = box(slide.querySelector('.room'));
  for (const part of all('.content, mjx-math, table, pre, img, .live, canvas, button, label')) {
    if (part.matches('.figure-slide .content')) continue;
    const {left, right, top, bottom} = box(part);
    const beyond = [room.left - left, right - room.right, room.top - top, bottom - room.bottom];
    if (Math.max(...beyond) > 4) fault('overflows', part);
  }
  for (const part of all(':scope > h2, .lrcore-picture p, .widget-readout')) {
    const beyond = [part.scrollWidth - part.clientWidth, part.scrollHeight - part.clientHeight];
    if (Math.max(...beyond) > 4) fault('cut off', part);
  }
  for (const part of all('.failed, mjx-merror, mjx-mtext[style*=red]')) fault('failed', part);
  for (const part of all('.mathjax_process:not(:has(mjx-container))')) fault('not typeset', part);

  const kinds = {
    prose: '.block:not(.stand, .output) :is(p, li, td), .prompt', formula: '.formula',
    code: '.block pre', caption: '.lrcore-picture p', tick: '.live canvas',
    control: '.live :is(label, button, select, .widget-readout)',
  };
  for (const [kind, selector] of Object.entries(kinds)) {
    for (const part of all(selector)) {
      const own = kind === 'tick' ? tick : parseFloat(getComputedStyle(part).fontSize);
      const whole = part.closest('.live, .content');
      const size = own * box(whole).width / whole.offsetWidth * 1280 / innerWidth;
      if (size < smallest[kind]) fault(`${kind} at ${size.toFixed(1)} px`, part);
    }
  }
  for (const canvas of all('.live canvas')) {
    if (box(canvas).width < 0.9 * innerWidth) fault('narrow', slide.firstElementChild);
  }
  return [...faults];
}"""

# A glide is timed by this clock, so that the test need not sit through each.
HURRY = "() => { const now = Date.now; Date.now = () => 20 * now() }"

OWN_LECTURE = """
# My lecture

```python setup
import os
from lrcore import prepare, read_table
table = prepare(read_table("mine.csv"), "passed")
```

## Rows

$$
\\begin{aligned} a &= b && \\text{why} \\\\ &= c \\\\ &= d \\end{aligned}
$$

So it is $5 or $10.

Notes (2 min): Mind the **sign**.

## Mine

![A square](square.png)

```python run
print(len(table.y), "rows;", os.environ.get("JPY_SESSION_NAME"))
```

## Vote

<question name="large-learning-rate"/>

```figure descent
start: eta=0.02
next: eta=5 -> η = 5,
next: eta=25 -> η = 25,
next: play; 1000 s
```

## Own data

```figure descent(data=table)
```

## Long

""" + "".join(f"{number}. item\n" for number in range(1, 21))


@pytest.fixture(scope="module", autouse=True)
def needs_voila():
    if not importlib.util.find_spec("voila"):
        stop = pytest.fail if os.environ.get("LRCORE_REQUIRE_ALL") else pytest.skip
        stop("Voilà is missing: install the `lecture` extra.")


def place(page):
    return page.evaluate("Reveal.getCurrentSlide().id")


def go_to(page, address):
    page.evaluate(
        "id => Reveal.slide(Reveal.getIndices(document.getElementById(id)).h, 0, -1)", address
    )
    page.wait_for_function(SETTLED)


def wait_for_caption(page, words):
    caption = page.locator(".present .lrcore-picture p")
    expect(caption).to_contain_text(words, timeout=harness.PATIENCE_MS)


def give(page, smallest, shows=()):
    """Press Page Down to the end. Returns the count of presses, and each slide's faults.

    `shows` has the words that a caption should hold after each press of a figure.
    """
    presses, faults = 0, {}
    page.evaluate(HURRY)
    while True:
        page.wait_for_function(SETTLED)
        if shows and page.locator(".present .cue.visible").count():
            wait_for_caption(page, shows[page.locator(".cue.visible").count() - 1])
        if found := page.evaluate(FAULTS, [smallest, TICK]):
            faults[place(page)] = found
        if page.evaluate("Reveal.isLastSlide() && !Reveal.availableFragments().next"):
            return presses, faults
        page.keyboard.press("PageDown")
        presses += 1


@pytest.mark.slow
@pytest.mark.parametrize("name", LECTURES)
def test_a_lecture_can_be_given_with_page_down_alone(browser, tmp_path, name):
    shows = re.findall(r"^next:.*-> (.*)", LECTURES[name].read_text("utf-8"), re.MULTILINE)
    with lecture(name, tmp_path) as server, projected(browser, server) as page:
        presses, faults = give(page, LECTURE_TYPE, shows)
        assert faults == {}
        assert 80 <= presses <= 150
        assert page.locator("section[id*='--']").count() == 0  # none ran on to a second slide
        assert page.locator(".cue.visible").count() == len(shows)


@pytest.mark.slow
def test_a_chapter_is_divided_into_slides_that_fill_a_4_by_3_screen(browser, tmp_path):
    with lecture(8, tmp_path) as server, projected(browser, server, 1024, 768) as page:
        assert give(page, CHAPTER_TYPE)[1] == {}
        whole = {"x": 0, "y": 0, "width": 1024, "height": 768}
        assert page.locator("section.present").bounding_box() == pytest.approx(whole, abs=1)


class TestOwnLecture:
    @pytest.fixture(scope="class")
    @staticmethod
    def folder(tmp_path_factory):
        """A lecturer's folder and settings, with all that the server should ignore."""
        folder = tmp_path_factory.mktemp("lecture")
        (folder / "mine.md").write_text(OWN_LECTURE, encoding="utf-8")
        rows = [f"{n % 7},{n % 5},{int((n % 7 + n % 5 + n % 3) > 5)}\n" for n in range(60)]
        (folder / "mine.csv").write_text("hours,sleep,passed\n" + "".join(rows))
        Image.new("RGB", (100, 100)).save(folder / "square.png")
        (folder / "voila.py").write_text("open('voila-ran', 'w')")
        (folder / "config/labconfig").mkdir(parents=True)
        no_widgets = {"VoilaConfiguration": {"extension_denylist": ["anywidget"]}}
        for settings in (folder / "voila.json", folder / "config/voila.json"):
            settings.write_text(json.dumps(no_widgets))
        disabled = {"disabledExtensions": {"anywidget": True}}
        (folder / "config/labconfig/page_config.json").write_text(json.dumps(disabled))
        return folder

    @pytest.fixture(scope="class")
    @staticmethod
    def page(browser, folder):
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            patch.setenv("JPY_SESSION_NAME", str(folder / "notebook.ipynb"))
            with lecture("mine.md", folder) as server, projected(browser, server) as opened:
                yield opened

    def test_it_uses_the_lecturers_files_and_ignores_their_settings(self, page, folder):
        go_to(page, "mine")
        assert page.inner_text(".present .output").strip() == "60 rows; None"
        assert page.evaluate("document.querySelector('.present img').naturalWidth") == 100
        assert page.locator(".failed").count() == 0
        assert page.locator(".lrcore-picture").count() == 2
        assert not (folder / "voila-ran").exists()
        assert "token" not in page.url

    def test_a_derivation_appears_row_by_row_and_nothing_shifts(self, page):
        go_to(page, "rows")
        parts = page.locator(".present :is(mjx-itable > mjx-mtr, .paragraph)").all()
        places = [part.bounding_box() for part in parts]
        assert parts[-1].text_content() == "So it is $5 or $10."
        for count in range(1, 5):
            assert [part.is_visible() for part in parts] == [i < count for i in range(4)]
            assert [part.bounding_box() for part in parts] == places
            page.keyboard.press("ArrowRight")

    def test_what_is_longer_than_a_slide_goes_on_to_the_next(self, page):
        lists = page.locator("section[id^=long] ol").evaluate_all(
            "lists => lists.map(list => [list.start, list.children.length])"
        )
        assert len(lists) > 1
        assert [start + n for start, count in lists for n in range(count)] == list(range(1, 21))

    def test_the_answer_waits_for_a_press_or_a_click(self, page):
        go_to(page, "large-learning-rate")
        assert not page.is_visible(".present .answer")
        page.locator(".present li.wrong").first.click()
        assert re.match(r"[A-E] is wrong\.", page.inner_text(".present .answer"))
        page.keyboard.press("PageDown")
        assert re.match(r"[A-E] is right\.", page.inner_text(".present .answer"))

    def test_next_glides_back_undoes_and_the_mouse_can_take_over(self, page):
        go_to(page, "descent")
        for key, eta in [("PageDown", 5), ("PageDown", 25), ("PageUp", 5), ("PageUp", 0.02)]:
            page.keyboard.press(key)
            wait_for_caption(page, f"η = {eta},")
        for _ in range(3):
            page.keyboard.press("PageDown")
        wait_for_caption(page, "η = 25, step 0")  # a very slow Play has begun
        page.click(".present button:text('too slow')")
        wait_for_caption(page, "η = 0.02, step 100")
        assert page.get_attribute("section.present", "aria-busy") == "false"
        page.keyboard.press("PageUp")
        wait_for_caption(page, "η = 25, step 100")

    @pytest.mark.parametrize("control", [".noUi-handle", ".widget-button", ".widget-readout"])
    def test_a_clicked_control_does_not_take_the_clickers_keys(self, page, control):
        for key in ("ArrowRight", "ArrowDown", "PageDown", "Space"):
            go_to(page, "descent-2")
            page.locator(f".present {control}").first.click()
            page.locator(f".present {control}").first.focus()
            page.keyboard.press(key)
            assert place(page) == "long"

    def test_a_slider_reached_with_tab_keeps_its_arrow_keys(self, page):
        go_to(page, "descent-2")
        handle = page.locator(".present .noUi-handle").first
        page.keyboard.press("Tab")
        handle.focus()
        before = handle.bounding_box()
        for _ in range(5):
            page.keyboard.press("ArrowRight")
        assert (handle.bounding_box() != before, place(page)) == (True, "descent-2")
        page.keyboard.press("PageDown")
        assert place(page) == "long"

    def test_the_overview_shows_every_slide_and_j_and_g_jump(self, page):
        page.keyboard.press("o")
        for slide in page.locator(".slides > section").all():
            box = slide.bounding_box()
            assert 0 <= box["x"] <= 1280 - box["width"] and 0 <= box["y"] <= 720 - box["height"]
        page.click("#mine")
        assert place(page) == "mine"
        for typed, address in [("descent", "descent"), ("2", "rows"), ("item", "long")]:
            page.keyboard.press("j")
            page.keyboard.type(typed)
            page.keyboard.press("Enter")
            assert place(page) == address
            # reveal.js hides the box again 1 ms later, and would hide the next one with it.
            page.evaluate("new Promise(done => setTimeout(done, 1))")
        for address in ("descent-2", "long"):
            page.keyboard.press("g")
            assert place(page) == address

    def test_the_speakers_window_has_notes_a_clock_and_the_figure_but_no_kernel(self, page):
        go_to(page, "rows")
        with page.expect_popup() as opened:
            page.keyboard.press("s")
        speaker = opened.value
        speaker.wait_for_selector("text=Mind the sign")
        assert "Minutes 0 to 2" in speaker.inner_text(".speaker-controls-notes")
        speaker.wait_for_function("document.querySelector('.timer').innerText.match(/[1-9]/)")
        preview = speaker.frame_locator("#current-slide iframe")
        preview.locator(".ready #rows.present").wait_for()
        assert place(page) == "rows"
        go_to(page, "descent")
        preview.locator(".present p:has-text('η = 0.02,')").wait_for()
        speaker.keyboard.press("PageDown")
        wait_for_caption(page, "η = 5,")
        preview.locator(".present p:has-text('η = 5,')").wait_for()
        assert len(page.evaluate("fetch('/api/kernels').then(reply => reply.json())")) == 1
        speaker.close()

    def test_the_handout_shows_each_state_and_prints(self, page):
        page.context.add_init_script("print = () => (window.printing = true)")
        with page.expect_popup() as opened:
            page.keyboard.press("h")
        handout = opened.value
        handout.wait_for_function("window.printing", timeout=harness.PATIENCE_MS)
        captions = handout.locator("#descent figcaption").all_inner_texts()
        assert [re.search("η = (.*?),", text)[1] for text in captions] == ["0.02", "5", "25"]
        assert handout.is_visible(".answer .right")
        assert "Mind the" not in handout.inner_text("#deck")
        assert len(re.findall(rb"/Type /Page\b", handout.pdf(prefer_css_page_size=True))) > 1
        handout.close(run_before_unload=True)

    def test_a_reload_shows_an_edit_keeps_the_place_and_stops_the_old_kernel(self, page, folder):
        go_to(page, "descent")
        page.keyboard.press("PageDown")
        page.wait_for_function("location.hash === '#/descent/0'")
        (folder / "mine.md").write_text(OWN_LECTURE + '\n<question name="none"/>', "utf-8")
        page.reload()
        assert re.match(r"mine.md, line \d+: No question", page.inner_text("body"))
        (folder / "mine.md").write_text(
            OWN_LECTURE.replace("## Mine", "## New\n\nA\n\n## Mine"), "utf-8"
        )
        page.reload()
        page.wait_for_function(READY)
        assert (place(page), page.locator("#new").count()) == ("descent", 1)
        wait_for_caption(page, "η = 5,")
        assert len(page.evaluate("fetch('/api/kernels').then(reply => reply.json())")) == 1


def test_it_listens_on_loopback_behind_a_random_token_whatever_jupyter_is_set_to(
    tmp_path, monkeypatch
):
    (tmp_path / "config").mkdir()
    settings = {"ServerApp": {"ip": "localhost"}, "IdentityProvider": {"token": ""}}
    (tmp_path / "config/jupyter_server_config.json").write_text(json.dumps(settings))
    monkeypatch.delenv("JUPYTER_TOKEN", raising=False)
    launch = harness.subprocess.Popen
    monkeypatch.setattr(
        harness.subprocess,
        "Popen",
        lambda words, **options: launch([w for w in words if ".token=" not in w], **options),
    )
    with lecture(5, tmp_path) as server:
        (record,) = (tmp_path / "data/runtime").glob("jpserver-*.json")
        token = json.loads(record.read_text())["token"]
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        assert len(token) >= 32

        with urllib.request.urlopen(f"{server.base}/voila/render/lecture.ipynb") as page:
            assert page.url.startswith(f"{server.base}/login")
        for query in ("", f"?token={secrets.token_hex(24)}"):
            with pytest.raises(urllib.error.HTTPError, match="403") as refusal:
                urllib.request.urlopen(f"{server.base}/api/kernels{query}")
            refusal.value.close()
        with urllib.request.urlopen(f"{server.base}/api/kernels?token={token}") as kernels:
            assert json.load(kernels) == []
