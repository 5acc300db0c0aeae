// Plays the recorded frames. Each holds only the pixels that differ from the opening picture.
for (const slider of document.querySelectorAll(".lrcore-figure input")) {
  const figure = slider.closest("figure");
  const [opening, canvas, readout, words] = ["img", "canvas", ".readout", ".words span"].map(
    (part) => figure.querySelector(part),
  );
  const files = new Map();
  let asked = 0;
  let shown = 0;

  // Each file is requested once, or again if that failed.
  const load = (tag, address) => {
    if (!files.has(address)) {
      const element = Object.assign(document.createElement(tag), { src: address });
      const loading = new Promise((resolve, reject) => {
        element.onload = () => resolve(element);
        element.onerror = () => reject(files.delete(address));
      });
      files.set(address, loading);
      if (tag === "script") document.head.append(element);
    }
    return files.get(address);
  };
  const loadCaptions = () => load("script", `${figure.dataset.frames}/captions.js`);
  const loadFrame = (stop) => load("img", opening.currentSrc.replace(/\.webp$/, `-${stop}.webp`));

  // The old frame stays until the new one can be drawn, and a late one never covers a newer.
  const show = async () => {
    const [turn, stop] = [++asked, slider.value];
    try {
      await opening.decode();
      const [frame, { captions }] = await Promise.all([loadFrame(stop), loadCaptions()]);
      if (turn < shown || frame.naturalWidth !== opening.naturalWidth) return;
      shown = turn;
      Object.assign(canvas, { width: frame.naturalWidth, height: frame.naturalHeight });
      for (const layer of [opening, frame]) canvas.getContext("2d").drawImage(layer, 0, 0);
      canvas.hidden = false;
      opening.alt = words.textContent = captions[stop].caption;
      slider.setAttribute("aria-valuetext", (readout.textContent = captions[stop].value));
    } catch {
      if (turn === asked) words.textContent = "This frame did not load. Move the slider to retry.";
    }
  };

  const loadAll = () => {
    if (!opening.currentSrc) return;
    const stops = Array.from({ length: Number(slider.max) + 1 }, (_, stop) => stop);
    stops.sort((a, b) => Math.abs(a - slider.value) - Math.abs(b - slider.value));
    Promise.allSettled([loadCaptions(), ...stops.map(loadFrame)]);
  };

  slider.addEventListener("input", show);
  for (const approach of ["pointerenter", "focus"]) slider.addEventListener(approach, loadAll);
  opening.addEventListener("load", () => asked && show()); // the window changed to the other size
}
