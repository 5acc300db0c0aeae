// A hand, a link and a kernel in pretend time, for test_link.py. Follows the figure's own scripts.

let now = 0, timers = [], lastTimer = 0;
const performance = { now: () => now }, document = { querySelector: () => null };
function setTimeout(action, ms = 0, id = ++lastTimer) {
  timers.push({ id, at: now + ms, action });
  return id;
}
function setInterval(action, ms, id = ++lastTimer) {
  return setTimeout(() => (setInterval(action, ms, id), action()), ms, id);
}
function clearTimeout(id) {
  timers = timers.filter((timer) => timer.id !== id);
}
const clearInterval = clearTimeout;
const requestAnimationFrame = (action) => setTimeout(action, REFRESH_MS + 0.01 - ((now + 1e-6) % REFRESH_MS));
function pass(ms) {
  for (const end = now + ms; now < end; ) {
    const next = timers.sort((a, b) => a.at - b.at)[0]?.at <= end ? timers.shift() : { at: end };
    now = next.at;
    next.action?.();
  }
}

function pretend({ roundTrip, bytesPerMs, work, bytes, gesture, lose, jitter = 0 }) {
  const OVERHEAD = { ms: 2, bytes: 2000 }; // of a request, with JupyterLab's two status messages
  const shown = [], state = { min: 0, max: 200, step: 1, value: 0, revision: 0 }, known = {};
  let receive, requests = 0, kernelFree = 0, linkFree = 0, arrives = 0;
  const model = {
    get: (name) => state[name],
    set: (name, value) => (state[name] = value),
    save_changes() {},
    on: (_, listener) => (receive = listener),
    send({ view, number, wanted }) {
      const ms = work * wanted.length, size = bytes * wanted.length;
      kernelFree = Math.max(kernelFree, now + roundTrip / 2) + ms + OVERHEAD.ms;
      linkFree = Math.max(linkFree, kernelFree) + (size + OVERHEAD.bytes) / bytesPerMs;
      const reply = { view, number, ms, revision: 0, frames: wanted, parts: { [number]: "x".repeat(size) } };
      reply.known = (known[view] = (known[view] ?? 0) + 1) - 1;
      arrives = Math.max(arrives, linkFree + roundTrip / 2 + jitter * ((++requests * 0.618) % 1));
      if (requests !== lose) setTimeout(() => receive(reply), arrives - now);
    },
  };
  const slider = new Slider(model, "anywidget:x");
  let restarts = -1;
  const frames = new Frames(model, {
    values: () => ({ slider: slider.value }),
    show: (frame) => shown.push({ notch: frame.slider, time: now }),
    forget: () => restarts++,
    learn() {},
    warn() {},
  });
  frames.size = [];
  frames.ask();
  pass(1000);

  const began = now, visits = [{ notch: 0, time: now }];
  const paths = { steady: (t) => t, uneven: (t) => t + 0.06 * Math.sin(4 * Math.PI * t) };
  const player = new Player(slider, frames, () => document, (notch) => ({ slider: notch }));
  let seen = shown.at(-1), count = 0, trail = 0;
  if (gesture === "play") player.press(0);
  for (let refresh = 1; refresh <= 90; refresh++) {
    const notch = Math.round(180 * (paths[gesture]?.(refresh / 90) ?? 0));
    if (gesture !== "play" && notch !== visits.at(-1).notch) {
      visits.push({ notch, time: now });
      slider.held = notch;
      frames.ask();
    }
    pass(REFRESH_MS);
    if (shown.at(-1) === seen) continue;
    seen = shown.at(-1);
    count++;
    const left = visits.findLastIndex(({ notch }, i) => i && (notch - seen.notch) * (visits[i - 1].notch - seen.notch) <= 0);
    if (seen.notch !== visits.at(-1).notch) trail = Math.max(trail, seen.time - (visits[left]?.time ?? began));
  }
  const ended = now;
  player.stop();
  pass(2000);
  const sent = requests;
  pass(10_000);
  const last = shown.at(-1), settle = Math.max(0, last.time - ended);
  return { fps: count / 1.5, trail, settle, agrees: last.notch === slider.value, requests, atRest: requests - sent, restarts };
}
