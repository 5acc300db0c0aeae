// Joins a figure's controls to its canvas. Every line and every caption is made in Python.

const REST_MS = 25; // after this long at rest, fetch the frames that an arrow key would ask for
const FAR_MS = 40; // on a link longer than this, fetch more of them, and at once
const AROUND_FIGURE = 130; // of the window's height, for the application's own bars
const CAPTION_MARGINS = 8;
const NO_ANSWER = "Waiting for Python, so the picture may not match the controls. " +
  "If the kernel was restarted or the server stopped, run this cell again.";

async function render({ model, el, host, signal }) {
  el.classList.add("lrcore-picture");
  el.style.setProperty("--extra-lines", model.get("extra_lines"));
  const [turner, canvas, caption, warning] = ["button", "canvas", "p", "div"].map((tag) => el.appendChild(document.createElement(tag)));
  const root = () => el.closest(".lrcore-explorer") ?? el;
  const replay = new Replay(canvas), words = caption.appendChild(new Text());
  canvas.setAttribute("role", "img");
  canvas.height = 0;
  warning.setAttribute("role", "alert");
  turner.className = "jupyter-button";

  const sliders = {};
  const values = () => Object.fromEntries(Object.entries(sliders).map(([name, { value }]) => [name, value]));
  const at = (name, notch) => ({ ...values(), [name]: sliders[name].valueAt(notch) });
  let keyed, rest; // the name of the slider that the arrow keys are moving
  let page = 0; // of panels, when they cannot all fit in the window

  const frames = new Frames(model, {
    values,
    forget: () => replay.forget(),
    learn: (parts) => replay.learn(parts),
    warn: (silent) => silent === Boolean(warning.textContent) || (warning.textContent = silent ? NO_ANSWER : ""),
    show(frame) {
      if (!frame.failed) replay.show(frame), offerNextPage(frame);
      if (!words.data) setTimeout(measure); // by now the controls have found their rows
      words.data = canvas.ariaLabel = frame.caption;
      caption.classList.toggle("failed", Boolean(frame.failed));
      caption.classList.toggle("long", isLong(frame.caption, model.get("extra_lines")));
      fetchForKeys();
    },
  });
  const redraw = () => (frames.forget(), frames.ask());
  const { frame: poster, parts } = model.get("poster");
  if (poster) replay.learn(parts), replay.show(poster);

  function offerNextPage({ page: shown, pages }) {
    const offer = pages ? `More panels: ${shown + 1} of ${pages} ›` : "";
    if (offer === turner.textContent) return;
    turner.textContent = offer;
    turner.onclick = () => ((page = (shown + 1) % pages), measure());
  }

  function fetchForKeys() {
    clearTimeout(rest);
    if (!keyed) return;
    const far = frames.roundTrip > FAR_MS, { notch, last } = sliders[keyed];
    const near = (far ? [1, -1, 2, -2, 3, -3, 4, -4] : [1, -1]).map((step) => notch + step);
    const coming = near.filter((n) => n >= 0 && n <= last).map((n) => at(keyed, n));
    rest = setTimeout(() => frames.fetchAhead(coming), far ? 0 : REST_MS);
  }

  let player;
  for (const [name, reference] of Object.entries(model.get("sliders"))) {
    const slider = new Slider(await host.getModel(reference), reference, model.get("notches")[name]);
    sliders[name] = slider;
    if (name === model.get("play")) player = new Player(slider, frames, root, (notch) => at(name, notch));
    slider.model.on("change:value", () => {
      if (player?.slider === slider) player.stop({ stay: false });
      if (!frames.pointing) frames.ask();
    });
    slider.watch(signal, {
      touched(keys) {
        if (player?.slider === slider) player.stop();
        keyed = keys ? name : null;
      },
      reached() {
        keyed = name;
        fetchForKeys();
      },
      slid(notch) {
        if (keyed || model.get("on_release").includes(name)) return;
        slider.held = notch;
        frames.ask();
      },
    });
  }
  for (const reference of model.get("others")) {
    const control = await host.getModel(reference);
    control.on("change:value change:index", () => setTimeout(redraw)); // after its own message
  }
  model.on("change:revision", () => frames.ask());
  model.on("msg:custom", ({ pause }) => pause && player?.stop({ stay: false }));
  if (model.get("pointable")) watchPointer(canvas, frames);

  addEventListener("click", (event) => {
    const button = event.target.closest?.(":is(.lrcore-player, .lrcore-buttons) > button");
    if (!button || !root().contains(button)) return;
    keyed = null;
    if (button.matches(".lrcore-player > *")) {
      event.stopPropagation(); // Python has nothing to do
      player.press([...button.parentElement.children].indexOf(button));
    } else {
      player?.stop();
      setTimeout(redraw); // after its own message; with no kernel, this is what goes unanswered
    }
  }, { capture: true, signal });

  function measure() {
    const width = canvas.offsetWidth;
    if (!width) return;
    const zoom = canvas.getBoundingClientRect().width / width; // slides are scaled to the screen
    const above = (el.getBoundingClientRect().y - root().getBoundingClientRect().y) / zoom;
    const below = parseFloat(getComputedStyle(caption).minHeight) + CAPTION_MARGINS;
    const room = 10 * Math.floor(((innerHeight - AROUND_FIGURE) / zoom - above - below) / 10);
    const size = [width, Math.round(devicePixelRatio * zoom * 100) / 100, room, page];
    if (String(size) === String(frames.size)) return;
    frames.size = size;
    nameControls(root());
    redraw();
  }
  let width;
  const resizing = new ResizeObserver(() => width !== (width = el.offsetWidth) && measure());
  resizing.observe(el);
  addEventListener("resize", measure, { signal });
  addEventListener("focusout", () => frames.forget(), { signal }); // the reader may run other code
  signal.addEventListener("abort", () => (resizing.disconnect(), frames.close(), player?.stop()));
}

// Longer than the room that is kept for a caption, as a student's error may be.
const isLong = (caption, extraLines) => caption.length > 240 + 120 * extraLines || caption.split("\n").length > 1 + extraLines;

function watchPointer(canvas, frames) {
  function point(phase, event) {
    if (!event.isPrimary || (phase !== "down" && !frames.pointing)) return;
    const box = canvas.getBoundingClientRect();
    frames.point({ phase, across: (event.clientX - box.x) / box.width, down: (event.clientY - box.y) / box.height });
  }
  canvas.classList.add("pointable");
  canvas.onpointerdown = (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    point("down", event);
  };
  canvas.onpointermove = (event) => point("move", event);
  canvas.onpointerup = canvas.onpointercancel = (event) => point("up", event);
}

// Stock slider handles, and buttons that show only an icon, have no name for screen readers.
function nameControls(root) {
  for (const handle of root.querySelectorAll(".noUi-handle")) {
    handle.ariaLabel = handle.closest(".widget-slider").querySelector("label").textContent;
  }
  for (const button of root.querySelectorAll(".lrcore-player > button")) button.ariaLabel = button.title;
}

export default { render };
