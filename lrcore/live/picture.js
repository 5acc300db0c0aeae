// Moves pixels and events only: every frame and caption is made in Python.

const MOST_IN_FLIGHT = 2; // one frame is drawn while the one before it travels
const PATIENCE_MS = 5000; // after this, a request is taken to be lost with its connection

async function render({ model, el, host, signal }) {
  el.classList.add("lrcore-picture");
  el.style.setProperty("--extra-lines", model.get("extra_lines"));
  const canvas = el.appendChild(document.createElement("canvas"));
  const caption = el.appendChild(document.createElement("p"));
  const context = canvas.getContext("2d", { alpha: false });
  canvas.setAttribute("role", "img");
  canvas.height = 0;

  const view = Math.random().toString(36).slice(2);
  const sliders = {};
  const pointers = []; // events still to send
  const inFlight = []; // requests still to be answered
  let size = null, stale = false, dragging = false, painted = Promise.resolve();

  function ask() {
    stale = true;
    if (inFlight.length && performance.now() - inFlight.at(-1).sent > PATIENCE_MS) inFlight.length = 0;
    if (!size || inFlight.length >= MOST_IN_FLIGHT) return;
    stale = false;
    // While the pointer sets the sliders, Python's values are newer than ours.
    const pointing = pointers.length > 0;
    const behind = dragging || pointing || inFlight.some((request) => request.pointing);
    const values = behind ? [] : Object.entries(sliders).map(([name, s]) => [name, s.get("value")]);
    inFlight.push({ pointing, sent: performance.now() });
    model.send({ view, ...size, values: Object.fromEntries(values), pointers: pointers.splice(0) });
  }

  function paint(bytes, text) {
    const decoded = createImageBitmap(new Blob([bytes]));
    painted = painted.then(async () => {
      const bitmap = await decoded;
      if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
      if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
      context.drawImage(bitmap, 0, 0);
      bitmap.close();
      caption.textContent = text;
      caption.classList.remove("failed");
      canvas.setAttribute("aria-label", text);
    });
  }

  model.on("msg:custom", (reply, buffers) => {
    if (reply.view !== view) return;
    inFlight.shift();
    if (stale) ask();
    if (!reply.failed) return paint(buffers[0], reply.caption);
    painted = painted.then(() => {
      caption.textContent = reply.caption;
      caption.classList.add("failed");
    });
  });

  function point(phase, event) {
    const box = canvas.getBoundingClientRect();
    if (phase === "move" && pointers.at(-1)?.phase === "move") pointers.pop();
    pointers.push({
      phase,
      across: (event.clientX - box.x) / box.width,
      down: (event.clientY - box.y) / box.height,
    });
    dragging = phase !== "up";
    ask();
  }

  if (model.get("pointable")) {
    canvas.classList.add("pointable");
    canvas.onpointerdown = (event) => {
      if (event.button || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      point("down", event);
    };
    canvas.onpointermove = (event) => dragging && event.isPrimary && point("move", event);
    canvas.onpointerup = canvas.onpointercancel = (event) => dragging && event.isPrimary && point("up", event);
  }

  if (model.get("poster").byteLength) paint(model.get("poster"), "");
  for (const [name, reference] of Object.entries(model.get("sliders"))) {
    sliders[name] = await host.getModel(reference);
    sliders[name].on("change:value", () => dragging || ask());
  }
  for (const reference of model.get("others")) {
    const control = await host.getModel(reference);
    control.on("change:value change:index", () => setTimeout(ask)); // after its own message
  }
  model.on("change:revision", ask);

  function measure() {
    const width = canvas.offsetWidth;
    if (!width) return;
    const zoom = canvas.getBoundingClientRect().width / width; // slides are scaled to the screen
    const ratio = Math.round(devicePixelRatio * zoom * 100) / 100;
    if (size?.width === width && size?.ratio === ratio) return;
    size = { width, ratio };
    nameControls(el.closest(".lrcore-explorer"));
    ask();
  }
  const resizing = new ResizeObserver(measure);
  resizing.observe(el);
  addEventListener("resize", measure, { signal });
  signal.addEventListener("abort", () => resizing.disconnect());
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
