// Shows, hides and scales slides, and handles keys. Python has decided what is on each slide.

const deck = document.getElementById("deck");
const slides = [...deck.querySelectorAll(".slide")];
const ROWS = "mjx-math > mjx-mtable > mjx-table > mjx-itable > mjx-mtr";
const STEPS = `.derivation ${ROWS}:not(:first-child), .derivation ~ .block`;
const NARROWEST_FIGURE = 860; // below this, captions take another line

let current = 0, revealed = 0, cameFrom = null;

const steps = () => [...slides[current].querySelectorAll(STEPS)];
const reveal = () => steps().forEach((step, i) => step.classList.toggle("unrevealed", i >= revealed));

function show(index, count = 0) {
  if (index !== current) {
    document.activeElement.blur();
    cameFrom = null;
  }
  current = Math.max(0, Math.min(index, slides.length - 1));
  revealed = Math.min(count, steps().length);
  slides.forEach((slide, i) => slide.classList.toggle("current", i === current));
  reveal();
  document.getElementById("number").textContent = `${current + 1} / ${slides.length}`;
  deck.style.setProperty("--progress", (current + 1) / slides.length);
  document.body.classList.remove("blank");
  history.replaceState(null, "", `#${current + 1}`);
}

function forward() {
  if (revealed < steps().length) show(current, revealed + 1);
  else if (current < slides.length - 1) show(current + 1);
}

function back() {
  if (revealed) show(current, revealed - 1);
  else if (current) show(current - 1, Infinity);
}

function visitLastFigure() {
  if (cameFrom) return show(...cameFrom);
  const here = [current, revealed];
  const figure = slides.findLastIndex((slide, i) => i < current && slide.matches(".figure-slide"));
  if (figure < 0) return;
  show(figure);
  cameFrom = here;
}

const showAddressed = () => show((parseInt(location.hash.slice(1)) || 1) - 1);

// Scaling

// The narrower a figure is laid out, the more its type is magnified, until it is too tall.
function chooseWidth(figure, room) {
  const canvases = [...figure.querySelectorAll("canvas")];
  for (let width = NARROWEST_FIGURE; width <= room.clientWidth; width += 20) {
    figure.style.width = `${width}px`;
    const others = canvases.reduce((height, canvas) => height - canvas.offsetHeight, figure.offsetHeight);
    const height = others + Number(figure.dataset.pictureHeight);
    if (height * room.clientWidth / width <= room.clientHeight) return;
  }
}

function fit(slide) {
  const part = slide.querySelector(".live") ?? slide.querySelector(".content");
  const room = part.parentElement;
  if (slide.matches(".figure-slide")) chooseWidth(part, room);
  for (const formula of part.querySelectorAll(".formula, .derivation")) {
    formula.style.fontSize = "";
    const excess = formula.querySelector("mjx-math")?.offsetWidth / formula.offsetWidth;
    if (excess > 1) formula.style.fontSize = `${0.99 / excess}em`;
  }
  const scale = Math.min(room.clientWidth / part.scrollWidth, room.clientHeight / part.offsetHeight);
  if (Math.abs(scale - (part.style.scale || 1)) < 0.001) return;
  part.style.scale = scale;
  dispatchEvent(new Event("resize")); // figures redraw at their size on the screen
}

function fitDeck() {
  deck.style.scale = Math.min(innerWidth / deck.offsetWidth, innerHeight / deck.offsetHeight);
}

const resized = new ResizeObserver((entries) =>
  requestAnimationFrame(() => {
    new Set(entries.map(({ target }) => target.closest(".slide"))).forEach(fit);
    reveal(); // typesetting makes the rows of a derivation
  }),
);

// Keys

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

const blank = () => document.body.classList.toggle("blank");

// A clicker's other buttons send F5, which would reload the page, and "b" or ".".
const KEYS = {
  ArrowRight: forward, ArrowDown: forward, PageDown: forward, " ": forward,
  ArrowLeft: back, ArrowUp: back, PageUp: back,
  Home: () => show(0), End: () => show(slides.length - 1),
  f: toggleFullScreen, F: toggleFullScreen, F5: toggleFullScreen,
  g: visitLastFigure, G: visitLastFigure,
  b: blank, B: blank, ".": blank,
};

let tabbed = false; // a control reached with Tab keeps its keys; one that was clicked does not

function actionOf(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Tab" && event.type === "keydown") tabbed = true;
  if (event.target.matches("textarea, [type=text]") && event.key.length === 1) return;
  if (event.target.matches("[contenteditable], [type=number]") && event.key === ".") return;
  if (tabbed && event.target.closest(".current .live") && /^(Arrow|Home|End| )/.test(event.key)) return;
  return event.key === " " && event.shiftKey ? back : KEYS[event.key];
}

function onKey(event) {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type === "keydown") action();
}

addEventListener("keydown", onKey, true);
addEventListener("keyup", onKey, true); // Space presses a button as it comes up
addEventListener("pointerdown", () => (tabbed = false), true);
addEventListener("click", () => document.fullscreenElement || toggleFullScreen(), { once: true });
addEventListener("hashchange", showAddressed);
addEventListener("resize", fitDeck);
document.getElementById("forward").onclick = forward;
document.getElementById("back").onclick = back;
deck.querySelectorAll(".live, .content, .block").forEach((part) => resized.observe(part));
fitDeck();
showAddressed();
