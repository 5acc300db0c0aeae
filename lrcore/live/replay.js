// Paints on a canvas what Python drew. drawing.py describes the format. Needs nothing else.
//
//   const replay = new Replay(canvas);
//   replay.learn(drawing.parts);
//   replay.show(drawing.frame);

class Replay {
  static #COARSE = 4;
  static #FINE = 64;
  static #LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  static #BITS = Uint8Array.from({ length: 128 }, (_, code) => this.#LETTERS.indexOf(String.fromCharCode(code)));
  static #MOST_MADE = 3000;

  #canvas;
  #context;
  #texts = new Map(); // each part, by id
  #made = new Map(); // what has been built from them
  #backdrop = {};
  #latest;

  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d");
  }

  learn(parts) {
    for (const id in parts) this.#texts.set(id, parts[id]);
  }

  forget() {
    this.#texts.clear();
  }

  // Paints at once, unless the frame has pixels to decode. Resolves to false if a later frame won.
  async show(frame) {
    if (this.#made.size > Replay.#MOST_MADE) this.#made.clear();
    this.#latest = frame;
    const key = `${frame.size} ${frame.still}`;
    const still = key === this.#backdrop.key ? [] : this.#strokes(frame.still);
    const moving = this.#strokes(frame.moving);
    const decoding = [...still, ...moving].map((stroke) => stroke.decoding).filter(Boolean);
    if (decoding.length) await Promise.all(decoding);
    if (this.#latest !== frame) return false;

    const [width, height] = frame.size, canvas = this.#canvas;
    if (key !== this.#backdrop.key) {
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.fillStyle = "white";
      context.fillRect(0, 0, width, height);
      this.#paint(context, still);
      this.#backdrop.image?.close();
      this.#backdrop = { key, image: context.canvas.transferToImageBitmap() };
    }
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#context.drawImage(this.#backdrop.image, 0, 0);
    this.#paint(this.#context, moving);
    return true;
  }

  #paint(context, strokes) {
    for (const { pen = {}, paint } of strokes) {
      context.save();
      if (pen.box) {
        const [left, top, right, bottom] = pen.box;
        context.beginPath();
        context.rect(left, top, right - left, bottom - top);
        context.clip();
      }
      if (pen.shape) context.clip(Replay.#outline(pen.shape.split(" "), Replay.#COARSE));
      paint(context);
      context.restore();
    }
  }

  #strokes(ids) {
    const read = (text) => (text ? text.split(";").map((command) => this.#stroke(command.split(" "))) : []);
    return ids.flatMap((id) => this.#part("commands", id, read));
  }

  #part(use, id, make) {
    const key = use + id;
    if (!this.#made.has(key)) {
      if (!this.#texts.has(id)) throw new Error(`The drawing needs part ${id}, which was not learnt.`);
      this.#made.set(key, make(this.#texts.get(id)));
    }
    return this.#made.get(key);
  }

  #stroke([kind, penId, ...fields]) {
    if (kind === "i") return Replay.#pixels(penId, ...fields);
    const pen = this.#part("pen", penId, JSON.parse);
    if (kind === "m") return { pen, paint: this.#markers(pen, penId, ...fields) };
    if (kind === "s") return { pen, paint: this.#scatter(pen, ...fields) };
    if (kind === "t") return { pen, paint: this.#text(pen, ...fields) };
    const path = Replay.#outline(fields, Replay.#COARSE);
    return { pen, paint: (context) => Replay.#ink(context, pen, path) };
  }

  #markers(pen, penId, id, places) {
    const points = Replay.#points(places, 1);
    const { image, half } = this.#part(penId, id, (text) => {
      const fields = text.split(" "), reach = Math.max(0, ...Replay.#points(fields[0], Replay.#FINE).map(Math.abs));
      const half = Math.ceil(reach + 2 * (pen.width ?? 0)) + 1;
      const context = new OffscreenCanvas(2 * half, 2 * half).getContext("2d");
      context.translate(half, half);
      Replay.#ink(context, pen, Replay.#outline(fields, Replay.#FINE));
      return { image: context.canvas.transferToImageBitmap(), half };
    });
    return (context) => {
      for (let i = 0; i < points.length; i += 2) context.drawImage(image, points[i] - half, points[i + 1] - half);
    };
  }

  #scatter(pen, id, places, sizes, ...colours) {
    const shape = this.#part("shape", id, (text) => Replay.#outline(text.split(" "), Replay.#FINE ** 2));
    const points = Replay.#points(places, Replay.#COARSE), scales = Replay.#numbers(sizes);
    const [fills, edges] = colours.map((hex) => hex.match(/.{8}/g)?.map((colour) => `#${colour}`) ?? []);
    return (context) => {
      for (let i = 0; 2 * i < points.length; i++) {
        const scale = scales[i % scales.length] / Replay.#FINE, path = new Path2D();
        path.addPath(shape, { a: scale, d: scale, e: points[2 * i], f: points[2 * i + 1] });
        Replay.#ink(context, { ...pen, fill: fills[i % fills.length], edge: edges[i % edges.length] }, path);
      }
    };
  }

  #text(pen, id, placing) {
    const word = this.#part("word", id, (text) => {
      const [places, ...glyphs] = text.split(" "), points = Replay.#points(places, Replay.#COARSE), path = new Path2D();
      glyphs.forEach((glyph, i) => {
        const shape = this.#part("glyph", glyph, (outline) => Replay.#outline(outline.split(" "), Replay.#COARSE));
        path.addPath(shape, { e: points[2 * i], f: points[2 * i + 1] });
      });
      return path;
    });
    const [x, y, size, degrees] = Replay.#numbers(placing).map((value) => value / Replay.#FINE);
    return (context) => {
      context.translate(x, y);
      context.rotate((-degrees * Math.PI) / 180);
      context.scale(size / 100, size / 100);
      Replay.#ink(context, pen, word);
    };
  }

  static #pixels(place, png) {
    let image;
    const file = new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]);
    const stroke = { paint: (context) => context.drawImage(image, ...Replay.#numbers(place)) };
    stroke.decoding = createImageBitmap(file).then((decoded) => {
      image = decoded;
      delete stroke.decoding;
    });
    return stroke;
  }

  static #ink(context, { fill, edge, width, cap, join, dashes: [offset, ...dashes] = [0] }, path) {
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (!edge || !width) return;
    Object.assign(context, { strokeStyle: edge, lineWidth: width, lineCap: cap, lineJoin: join });
    Object.assign(context, { miterLimit: Math.max(width, 1.5), lineDashOffset: offset });
    context.setLineDash(dashes);
    context.stroke(path);
  }

  static #outline([steps, turns], fineness) {
    const points = Replay.#points(steps, fineness), path = new Path2D(), kinds = new Map();
    let index = 0;
    for (const turn of Replay.#numbers(turns)) kinds.set((index += turn >> 2), turn & 3);
    for (let i = 0; i < points.length; i += 2) {
      const kind = kinds.get(i / 2);
      if (kind === undefined) path.lineTo(points[i], points[i + 1]);
      else if (kind === 0) path.moveTo(points[i], points[i + 1]);
      else if (kind === 3) path.closePath();
      else {
        path[kind === 1 ? "quadraticCurveTo" : "bezierCurveTo"](...points.slice(i, i + 2 * kind + 2));
        i += 2 * kind;
      }
    }
    return path;
  }

  static #points(text, fineness) {
    const values = Replay.#numbers(text);
    for (let i = 2; i < values.length; i++) values[i] += values[i - 2];
    return values.map((value) => value / fineness);
  }

  static #numbers(text) {
    const values = [];
    for (let i = 0, value = 0, worth = 1; i < text.length; i++) {
      const bits = Replay.#BITS[text.charCodeAt(i)];
      value += (bits & 31) * worth;
      worth *= 32;
      if (bits >= 32) continue;
      values.push(value % 2 ? -(value + 1) / 2 : value / 2);
      [value, worth] = [0, 1];
    }
    return values;
  }
}
