// Moves pixels and events only: every frame and caption is made in Python. Follows frames.js.

async function render({ model, el, host, signal }) {
  el.classList.add("lrcore-picture");
  el.style.setProperty("--extra-lines", model.get("extra_lines"));
  const canvas = el.appendChild(document.createElement("canvas"));
  const show = screen(canvas, el.appendChild(document.createElement("p")));
  if (model.get("poster").byteLength) show({ bytes: model.get("poster"), caption: "" });

  const sliders = {}, held = {}; // `held` has the value under the hand, until it lets go
  const read = () => Object.fromEntries(Object.entries(sliders).map(([n, s]) => [n, held[n] ?? s.get("value")]));
  const frames = new Frames(model, read, show);
  const redraw = () => (frames.forget(), frames.ask());

  for (const [name, reference] of Object.entries(model.get("sliders"))) {
    sliders[name] = await host.getModel(reference);
    sliders[name].on("change:value", () => frames.dragging || frames.ask());
    watchHandle(reference, signal, {
      keyed(yes) {
        frames.moving = yes ? name : null;
      },
      reached() {
        frames.moving = name;
        redraw(); // the reply names the frames that an arrow key would ask for
      },
      slid(place) {
        if (model.get("on_release").includes(name)) return;
        const base = sliders[name].get("base");
        held[name] = base ? base ** place : place;
        frames.ask();
      },
      released: () => delete held[name],
    });
  }
  for (const reference of model.get("others")) {
    const control = await host.getModel(reference);
    control.on("change:value change:index", () => setTimeout(redraw)); // after its own message
  }
  model.on("change:revision", () => frames.ask());
  if (model.get("pointable")) watchPointer(canvas, frames);

  function measure() {
    const width = canvas.offsetWidth;
    if (!width) return;
    const zoom = canvas.getBoundingClientRect().width / width; // slides are scaled to the screen
    const ratio = Math.round(devicePixelRatio * zoom * 100) / 100;
    if (frames.size?.width === width && frames.size?.ratio === ratio) return;
    frames.size = { width, ratio };
    nameControls(el.closest(".lrcore-explorer"));
    redraw();
  }
  const resizing = new ResizeObserver(measure);
  resizing.observe(el);
  addEventListener("resize", measure, { signal });
  addEventListener("focusout", () => frames.forget(), { signal }); // the reader may run other code
  signal.addEventListener("abort", () => resizing.disconnect());
}

// Returns a function that shows a frame. Pictures decode side by side, and appear in order.
function screen(canvas, caption) {
  const context = canvas.getContext("2d", { alpha: false });
  const words = caption.appendChild(new Text());
  canvas.setAttribute("role", "img");
  canvas.height = 0;
  let queue = Promise.resolve();
  return (frame) => {
    const decoded = frame.decoded ?? decode(frame);
    delete frame.decoded;
    queue = queue.then(async () => {
      const bitmap = await decoded;
      words.data = frame.caption;
      caption.classList.toggle("failed", !bitmap);
      if (!bitmap) return;
      if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
      if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
      context.drawImage(bitmap, 0, 0);
      bitmap.close();
      canvas.setAttribute("aria-label", frame.caption);
    });
  };
}

// A slider that reported every move itself would double the kernel's messages, and JupyterLab
// repaints its status for each. So it reports on release, and we read the handle until then.
function watchHandle(reference, signal, { keyed, reached, slid, released }) {
  const selector = `.lrcore-${reference.split(":")[1]}`;
  const ours = (event) => event.composedPath()[0].closest?.(selector);
  function grab(event) {
    const handle = ours(event)?.querySelector(".noUi-target")?.noUiSlider;
    if (!handle) return;
    keyed(false);
    handle.off(".lrcore");
    handle.on("slide.lrcore", ([place]) => slid(place));
    handle.on("set.lrcore end.lrcore", released);
  }
  addEventListener("mousedown", grab, { capture: true, signal });
  addEventListener("touchstart", grab, { capture: true, passive: true, signal });
  addEventListener("focusin", (event) => ours(event)?.querySelector(":focus-visible") && reached(), { signal });
  addEventListener("keydown", (event) => ours(event) && keyed(true), { capture: true, signal });
}

function watchPointer(canvas, frames) {
  function point(phase, event) {
    if (!event.isPrimary || (phase !== "down" && !frames.dragging)) return;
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

// Stock slider handles and Play buttons have no name for screen readers.
function nameControls(root) {
  for (const handle of root?.querySelectorAll(".noUi-handle") ?? []) {
    handle.ariaLabel = handle.closest(".widget-slider").querySelector("label").textContent;
  }
  root?.querySelectorAll(".widget-play button").forEach((button, index) => {
    button.ariaLabel = button.title = ["Play or pause", "Back to the start", "Repeat"][index];
  });
}

export default { render };
