// Times an input to the screen refresh that shows its picture, whichever way the picture is drawn.

window.stopwatch = (() => {
  let watched = null, shown = [], waiting = false;
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

  function changed(element) {
    if (waiting || !watched?.contains(element)) return;
    waiting = true; // two changes before one refresh are one frame
    requestAnimationFrame(() => {
      waiting = false;
      shown.push(performance.now());
    });
  }
  const context = CanvasRenderingContext2D.prototype;
  context.drawImage = new Proxy(context.drawImage, {
    apply: (draw, self, values) => (changed(self.canvas), draw.apply(self, values)),
  });
  document.addEventListener("load", ({ target }) => changed(target), true);
  new MutationObserver((records) => {
    for (const { target } of records) if (target.ownerSVGElement) changed(target);
  }).observe(document, { subtree: true, attributeFilter: ["d", "href"] });

  // The median wait for a picture after each of some inputs.
  async function wait(cell, input, repeats = 7) {
    watched = cell;
    const waits = [];
    for (let turn = 0; turn < repeats + 2; turn++) {
      shown = [];
      const began = performance.now();
      input(turn);
      while (!shown.length && performance.now() - began < 5000) await pause(4);
      waits.push((shown[0] ?? Infinity) - began);
      await pause(140 + 7 * turn); // out of step with the screen's refresh
    }
    return median(waits.slice(2));
  }

  // Frames a second while `move(0…1)` is called on every refresh. No value is visited twice.
  async function rate(cell, move, ms = 1500) {
    watched = cell;
    shown = [];
    const began = performance.now();
    for (let now = began; now < began + ms; now = performance.now()) {
      move((now - began) / ms);
      await new Promise(requestAnimationFrame);
    }
    return (shown.length * 1000) / (performance.now() - began);
  }

  async function slider(cell, track) {
    const handle = track.querySelector(".noUi-handle"), box = track.getBoundingClientRect();
    const { range, step } = track.noUiSlider.options;
    const positions = Math.round((range.max - range.min) / step) + 1;
    const grip = () => handle.getBoundingClientRect().x + handle.offsetWidth / 2, home = grip();
    const mouse = (target, type, clientX) =>
      target.dispatchEvent(new MouseEvent(type, { clientX, clientY: box.y, buttons: 1, bubbles: true }));

    // Keys go on in one direction, to values not yet drawn, and turn only at the slider's end.
    let up = true;
    const ms = await wait(cell, () => {
      const now = Number(track.noUiSlider.get());
      if (now > range.max - step / 2) up = false;
      if (now < range.min + step / 2) up = true;
      handle.dispatchEvent(new KeyboardEvent("keydown", { key: up ? "ArrowRight" : "ArrowLeft", bubbles: true }));
    });

    dispatchEvent(new FocusEvent("focusout")); // lrcore forgets the frames that it has kept
    mouse(handle, "mousedown", grip());
    const fps = await rate(cell, (part) => mouse(document.body, "mousemove", box.x + part * box.width));
    mouse(document.body, "mousemove", home);
    mouse(document.body, "mouseup", home);
    await pause(400);
    return { ms, fps, positions, name: track.closest(".widget-slider").querySelector("label").textContent };
  }

  async function choice(cell, group) {
    const buttons = [...group.querySelectorAll("button")];
    const first = buttons.findIndex((button) => button.classList.contains("mod-active"));
    return wait(cell, (turn) => buttons[(first + 1 + turn) % buttons.length].click(), 4)
      .finally(() => buttons[first].click());
  }

  async function play(cell, button) {
    button.click();
    const fps = await rate(cell, () => {});
    if (button.querySelector(".fa-pause")) button.click();
    await pause(400);
    return fps;
  }

  // The caller holds the real mouse button down at (x, y).
  const drag = (cell, canvas, x, y) =>
    rate(cell, (part) => canvas.dispatchEvent(
      new PointerEvent("pointermove", { clientX: x + 60 * part, clientY: y - 30 * part, isPrimary: true })));

  return { slider, choice, play, drag };
})();
