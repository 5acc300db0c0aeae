// Play, pause and the step buttons. Play moves on only once its frame is on show, so that the
// slider, the picture and the caption agree, and it fetches the frames to come well ahead.

const TICK_MS = 50, SLOWEST_TICK_MS = 500;
const MOST_TICKS = 160; // a whole run plays in about eight seconds

class Player {
  #timer = null;

  // `at(notch)` gives every slider's value, with this one at that notch.
  constructor(slider, frames, root, at) {
    Object.assign(this, { slider, frames, root, at });
  }

  // Do what the button with this place in the row does.
  press(button) {
    const playing = this.#timer !== null, { slider } = this;
    this.stop();
    if (button === 0) return playing || this.#start();
    slider.commit([0, Math.max(slider.notch - 1, 0), Math.min(slider.notch + 1, slider.last)][button - 1]);
  }

  #start() {
    const { slider, frames } = this;
    const stride = Math.ceil(slider.last / MOST_TICKS);
    const interval = Math.min(SLOWEST_TICK_MS, TICK_MS * Math.max(1, Math.floor(MOST_TICKS / slider.last)));
    const after = (ticks) => Math.min(slider.notch + ticks * stride, slider.last);
    const move = (notch) => {
      slider.hold(notch, this.root());
      frames.ask();
      const coming = new Set(Array.from({ length: 6 + frames.roundTrip / interval }, (_, i) => after(i + 1)));
      frames.fetchAhead([...coming].map(this.at), coming.has(slider.last) ? 1 : 3);
    };
    this.#timer = setInterval(() => {
      if (slider.notch === slider.last) this.stop();
      else if (frames.settled) move(after(1));
    }, interval);
    this.#showIcon("fa-play", "fa-pause");
    move(slider.notch < slider.last ? slider.notch : 0);
  }

  // Stay where Play has reached; or, if Python has moved the figure, go where it says.
  stop({ stay = true } = {}) {
    const { slider } = this;
    if (this.#timer === null) return;
    clearInterval(this.#timer);
    this.#timer = null;
    this.#showIcon("fa-pause", "fa-play");
    if (!stay) slider.hold(slider.notchOf(slider.model.get("value")), this.root());
    slider.commit(slider.notch);
    this.frames.ask();
  }

  #showIcon(old, icon) {
    this.root().querySelector(`.lrcore-player .${old}`)?.classList.replace(old, icon);
  }
}
