// Asks Python for frames, a few at a time, and keeps those of the present scene for reuse.

const MOST_IN_FLIGHT = 2; // one frame is drawn while the one before it travels
const MOST_KEPT = 120;
const REST_MS = 25; // after this long at rest, fetch the frames that an arrow key would ask for
const PATIENCE_MS = 5000; // after this, a request is taken to be lost with its connection

class Frames {
  size = null;
  moving = null; // the name of the slider that the arrow keys are moving
  dragging = false;
  #view = Math.random().toString(36).slice(2);
  #inFlight = new Map(); // by number
  #kept = new Map(); // by Python's revision and the sliders' values
  #prepared = [];
  #pointers = []; // events still to send
  #count = 0;
  #shown = { turn: 0 };
  #stale = false;
  #rest;

  constructor(model, readSliders, show) {
    Object.assign(this, { model, readSliders, show });
    model.on("msg:custom", (reply, buffers) => reply.view === this.#view && this.#receive(reply, buffers));
  }

  // Show the frame for the controls as they are now, or for wherever they are once there is room.
  ask() {
    clearTimeout(this.#rest);
    if (!this.size) return;
    for (const [number, { sent }] of this.#inFlight) {
      if (performance.now() - sent > PATIENCE_MS) this.#inFlight.delete(number);
    }
    // While the pointer sets the sliders, Python's values are newer than ours.
    const pointing = this.#pointers.length || [...this.#inFlight.values()].some((r) => r.pointing);
    const values = this.dragging || pointing ? null : this.readSliders();
    const key = values && keyOf(values), kept = this.#keptFor(key);
    const coming = key && [...this.#inFlight.values()].find((r) => r.key === key && r.kept === this.#kept);
    this.#stale = !kept && !coming && this.#inFlight.size >= MOST_IN_FLIGHT;
    if (kept) this.#present(++this.#count, kept);
    else if (coming) coming.turn = ++this.#count;
    else if (!this.#stale) this.#send(values, false);
  }

  // Something that Python has not yet counted as a revision has changed the picture.
  forget() {
    this.#kept = new Map();
  }

  point(event) {
    if (event.phase === "move" && this.#pointers.at(-1)?.phase === "move") this.#pointers.pop();
    this.#pointers.push(event);
    this.dragging = event.phase !== "up";
    this.forget();
    this.ask();
  }

  #keptFor(key) {
    return this.#kept.get(`${this.model.get("revision")} ${key}`);
  }

  #send(values, ahead) {
    steadyTabIcon();
    const number = ++this.#count, pointers = this.#pointers.splice(0);
    this.#inFlight.set(number, {
      key: values && keyOf(values),
      turn: ahead ? 0 : number, // its place in the order of showing; 0 if nobody wants it yet
      kept: this.#kept,
      pointing: pointers.length > 0,
      sent: performance.now(),
    });
    this.model.send({
      view: this.#view, number, pointers, values: values ?? {}, moving: this.moving, ...this.size,
    });
  }

  #receive(reply, [bytes] = []) {
    const request = this.#inFlight.get(reply.number), frame = { ...reply, bytes };
    this.#inFlight.delete(reply.number);
    if (request?.key && !reply.failed) request.kept.set(`${reply.revision} ${request.key}`, frame);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete(this.#kept.keys().next().value);
    const turn = request?.turn ?? reply.number;
    if (turn) this.#present(turn, frame);
    else this.#prepare(frame);
    if (this.#stale || reply.revision < this.model.get("revision")) this.ask();
  }

  #present(turn, frame) {
    if (turn < this.#shown.turn) return;
    if (frame !== this.#shown.frame) this.show(frame);
    this.#shown = { turn, frame };
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#fetchAhead(frame.neighbours ?? []), REST_MS);
  }

  #fetchAhead(neighbours) {
    if (this.#inFlight.size || this.dragging || !this.moving) return;
    for (const frame of this.#prepared.splice(0)) delete frame.decoded;
    for (const values of neighbours) {
      const kept = this.#keptFor(keyOf(values));
      if (kept) this.#prepare(kept);
      else this.#send(values, true);
    }
  }

  // Decode a frame now, so that it can appear on the very next refresh.
  #prepare(frame) {
    frame.decoded ??= decode(frame);
    this.#prepared.push(frame);
  }
}

// JupyterLab loads its "busy" tab icon for every message, which flickers and costs about a
// tenth of the frames. It finds the icon by this class, which we take away while frames flow.
function steadyTabIcon() {
  const icon = document.querySelector("link[rel=icon].idle");
  if (!icon) return;
  icon.classList.remove("favicon");
  clearTimeout(icon.lrcoreTimer);
  icon.lrcoreTimer = setTimeout(() => icon.classList.add("favicon"), 500);
}

const decode = (frame) => (frame.failed ? null : createImageBitmap(new Blob([frame.bytes])));
const keyOf = (values) => Object.entries(values).map(([name, v]) => name + v.toPrecision(9)).sort().join();
