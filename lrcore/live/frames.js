// Asks Python for frames, as many at a time as the link will bear, and keeps those of the present
// scene for reuse. A frame is known by the sliders' values.

const MOST_IN_FLIGHT = 12;
const MOST_KEPT = 600;
const MOST_LETTERS = 8e6; // of parts; then both sides start afresh
const REFRESH_MS = 1000 / 60;
const ENVELOPE_LETTERS = 2000; // what Jupyter adds to each reply
const QUICK_MS = 80; // frames slower than this are drawn only when they are wanted
const WORRY_MS = 3000; // after this with no reply, the reader is told
const PATIENCE_MS = 5000; // after this, a request is taken to be lost with its connection

class Frames {
  size = null;
  pointing = false; // the pointer is down in the picture
  roundTrip = 0; // ms that a request takes when it has no other to wait for, less Python's work
  #work = 0; // ms that Python takes over a frame
  #letters = 0; // that a frame takes to send
  #view;
  #known; // how many parts Python has sent to this view, and their letters
  #inFlight = new Map(); // by number
  #kept = new Map(); // by Python's revision and the sliders' values
  #pointers = []; // events still to send
  #count = 0;
  #shown = { turn: 0 };
  #painted = null; // the frame that the next refresh will show
  #stale = false;
  #heard = 0; // when the last reply came
  #lettersPerMs = 600; // a guess at the link's speed, which falls when replies are late and rises when not
  #retry;
  #worry;

  // `page` gives the sliders' `values()`, and is told to `learn`, `forget`, `show` and `warn`.
  constructor(model, page) {
    Object.assign(this, { model, page });
    this.#startAfresh();
    model.on("msg:custom", (reply) => reply.view === this.#view && this.#receive(reply));
  }

  // Show the frame for the controls as they are now, or for wherever they are once there is room.
  ask() {
    clearTimeout(this.#retry);
    if (!this.size) return;
    // While the pointer sets the sliders, Python's values are newer than ours.
    const pointed = this.pointing || this.#pointers.length || this.#flying().some((request) => request.pointed);
    const values = pointed ? null : this.page.values();
    const kept = values && this.#keptFor(values), coming = values && this.#comingFor(values);
    this.#stale = false;
    if (kept) this.#present(++this.#count, kept);
    else if (coming) coming.turn = ++this.#count;
    else if (this.#hasRoom()) this.#send([{ values, turn: ++this.#count }]);
    else {
      this.#stale = true;
      this.#retry = setTimeout(() => this.ask(), Math.max(this.#work / 8, REFRESH_MS / 4));
    }
  }

  // Fetch, in one request, the first few of these that are neither here nor coming, if there are
  // at `least` so many.
  fetchAhead(list, least = 1) {
    if (!this.size || this.#stale || !this.#hasRoom()) return;
    const missing = list.filter((values) => !this.#keptFor(values) && !this.#comingFor(values));
    const few = Math.min(missing.length, Math.floor(QUICK_MS / this.#pace(1)));
    if (few && missing.length >= least) this.#send(missing.slice(0, few).map((values) => ({ values })));
  }

  // Whether the frame last asked for is on show.
  get settled() {
    return !this.#stale && !this.#flying().some(({ wanted }) => wanted.some(({ turn }) => turn > this.#shown.turn));
  }

  // Something that Python has not yet counted as a revision has changed the picture.
  forget() {
    this.#kept = new Map();
  }

  point(event) {
    if (event.phase === "move" && this.#pointers.at(-1)?.phase === "move") this.#pointers.pop();
    this.#pointers.push(event);
    this.pointing = event.phase !== "up";
    this.forget();
    this.ask();
  }

  close() {
    this.size = null;
    clearTimeout(this.#worry);
  }

  #startAfresh() {
    this.#view = Math.random().toString(36).slice(2, 8);
    this.#known = { count: 0, letters: 0 };
    this.#inFlight.clear();
    this.#shown.frame = this.#painted; // one that still waits has lost its parts
    this.forget();
    this.page.forget();
  }

  #flying() {
    return [...this.#inFlight.values()];
  }

  #keptFor(values) {
    return this.#kept.get(`${this.model.get("revision")} ${keyOf(values)}`);
  }

  #comingFor(values) {
    const key = keyOf(values), current = this.#flying().filter(({ kept }) => kept === this.#kept);
    return current.flatMap(({ wanted }) => wanted).find((one) => one.values && keyOf(one.values) === key);
  }

  // The ms between replies, when requests for so many frames come as fast as they can be answered.
  #pace(count) {
    const sending = (this.#letters * count + ENVELOPE_LETTERS) / this.#lettersPerMs;
    return Math.max(this.#work * count, Math.min(sending, this.roundTrip * count));
  }

  // Whether a request sent now would not have to queue long behind those in flight.
  #hasRoom() {
    const now = performance.now(), unqueued = this.roundTrip + this.#work;
    for (const [number, { sent }] of this.#inFlight) if (now - sent > PATIENCE_MS) this.#inFlight.delete(number);
    if (this.#inFlight.size < (unqueued < 3 * REFRESH_MS ? 2 : 1)) return true;
    let arrival = this.#heard;
    for (const { sent, wanted } of this.#flying()) {
      arrival = Math.max(now, arrival + this.#pace(wanted.length), sent + this.roundTrip + this.#work * wanted.length);
    }
    // The slower the machine, the more its timing wanders. A request that is a little early keeps Python busy.
    const early = Math.min(Math.max(1.5 * this.#work, REFRESH_MS / 2), 2 * REFRESH_MS);
    return this.#inFlight.size < MOST_IN_FLIGHT && arrival + this.#pace(1) <= now + unqueued + early;
  }

  #send(wanted) {
    steadyTabIcon();
    const number = ++this.#count, pointers = this.#pointers.splice(0), sent = performance.now();
    const alone = !this.#inFlight.size;
    this.#inFlight.set(number, { wanted, sent, alone, kept: this.#kept, pointed: pointers.length > 0 });
    this.#worry ??= setTimeout(() => this.page.warn(true), WORRY_MS);
    try {
      this.model.send({ view: this.#view, number, size: this.size, pointers, wanted: wanted.map((one) => one.values ?? {}) });
    } catch {
      this.#inFlight.delete(number);
      this.page.warn(true); // the kernel has gone
    }
  }

  #receive({ number, revision, known, ms, frames, parts }) {
    const request = this.#inFlight.get(number);
    this.#inFlight.delete(number);
    clearTimeout(this.#worry);
    this.#worry = this.#inFlight.size ? setTimeout(() => this.page.warn(true), WORRY_MS) : undefined;
    this.page.warn(false);
    if (known > this.#known.count || this.#known.letters > MOST_LETTERS) {
      this.#startAfresh(); // a reply was lost with parts in it, or there are too many to keep
      return this.ask();
    }
    this.page.learn(parts);
    this.#known.count = known + Object.keys(parts).length;
    const letters = Object.values(parts).reduce((sum, text) => sum + text.length, 0);
    this.#known.letters += letters;

    [this.#work, this.#letters] = [ms / frames.length, letters / frames.length];
    this.#heard = performance.now();
    if (request && frames.length === 1) {
      const trip = this.#heard - request.sent - ms;
      if (request.alone || trip < this.roundTrip) this.roundTrip = trip;
      this.#lettersPerMs = Math.max(this.#lettersPerMs * (trip > this.roundTrip + 1.5 * REFRESH_MS ? 0.96 : 1.01), 100);
    }

    frames.forEach((frame, index) => {
      const { values, turn } = request?.wanted[index] ?? { turn: number };
      if (values && !frame.failed) request.kept.set(`${revision} ${keyOf(values)}`, frame);
      if (this.#kept.size > MOST_KEPT) this.#kept.delete(this.#kept.keys().next().value);
      if (turn) this.#present(turn, frame);
    });
    if (this.#stale || revision < this.model.get("revision")) this.ask();
  }

  #present(turn, frame) {
    if (turn < this.#shown.turn) return;
    const isNew = frame !== this.#shown.frame;
    this.#shown = { turn, frame };
    if (isNew && !this.#painted) this.#paint();
  }

  // One frame a refresh. Of two that come close together, the second waits, so that both are seen.
  #paint() {
    const frame = (this.#painted = this.#shown.frame);
    this.page.show(frame);
    requestAnimationFrame(() => setTimeout(() => {
      this.#painted = null;
      if (this.#shown.frame !== frame) this.#paint();
    }));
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

const keyOf = (values) => Object.values(values).map((value) => value.toPrecision(9)).join();
