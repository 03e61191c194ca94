// A worker that paints the marks of carom/picture/marks.py on the page's canvas. Python sends a
// layer's marks once, and after that only its number, for as long as it stays in the picture.
"use strict";

// Beyond this many discs, stamping pixels is faster than filling a path.
const MOST_DOTS_AS_PATH = 300;
const LARGEST_STAMP = 24;
// Layers that stand still, such as the grid during a drag, are kept as images of the whole canvas.
const LEAST_MARKS_KEPT = 16;
const MOST_RUNS_KEPT = 3;
// A layer that changed within this many frames will likely change again, and spoil such an image.
const RESTLESS_FRAMES = 6;

const decoder = new TextDecoder();
const later = new MessageChannel();
let canvas, screen, context, font, palette, dark;
let layers = new Map();
let stills = new Map();
let serial = 0;
let settings = {};
let view;
let stamping;
let repaintWanted = false;
let paintedOnce = false;

const colour = (name) => palette[name][Number(dark)];

// The canvas parses a font or a colour each time that it is set, even to what it was.
function set(name, value) {
  if (settings[name] !== value) context[name] = settings[name] = value;
}

// Each makes, from a mark's fields, the function that paints it.
const PAINTERS = {
  path(data, name, width, dash, opacity, fill) {
    const path = new Path2D(data.join(" "));
    return () => {
      if (fill) {
        set("globalAlpha", fill);
        set("fillStyle", colour(name));
        context.fill(path);
      }
      if (width) {
        set("globalAlpha", opacity);
        set("strokeStyle", colour(name));
        set("lineWidth", width);
        if (dash) context.setLineDash([dash, dash + width]);
        context.stroke(path);
        if (dash) context.setLineDash([]);
      }
    };
  },

  text(x, y, text, name, size, align, bold) {
    const face = `${bold ? 600 : 400} ${size}px ${font}`;
    return () => {
      set("globalAlpha", 1);
      set("font", face);
      set("textAlign", align === "middle" ? "center" : align);
      set("lineWidth", 3);
      set("strokeStyle", colour("paper"));
      context.strokeText(text, x, y + 0.35 * size);
      set("fillStyle", colour(name));
      context.fillText(text, x, y + 0.35 * size);
    };
  },

  dots(points, radius, name) {
    const count = points.length / 2;
    radius = Math.max(radius, 0.75);
    if (count > MOST_DOTS_AS_PATH && radius * view.density <= LARGEST_STAMP) {
      return () => stamp(points, radius * view.density, colour(name));
    }
    return () => {
      set("globalAlpha", 1);
      set("fillStyle", colour(name));
      for (let i = 0; i < count; i++) {
        const x = points[i] + view.shift[0];
        const y = points[count + i] + view.shift[1];
        if (x < -radius || y < -radius || x > view.width + radius || y > view.height + radius) continue;
        context.beginPath();
        context.arc(points[i], points[count + i], radius, 0, 2 * Math.PI);
        context.fill();
      }
    };
  },

  raster(data, columns, x, y, width, height) {
    const bytes = Uint8ClampedArray.from(atob(data), (character) => character.charCodeAt(0));
    const cells = new ImageData(bytes, columns);
    const image = new OffscreenCanvas(cells.width, cells.height);
    image.getContext("2d").putImageData(cells, 0, 0);
    return () => {
      set("globalAlpha", 1);
      context.imageSmoothingEnabled = false;
      context.drawImage(image, x, y, width, height);
    };
  },
};

// Presses one disc's coverage into an image of the whole canvas, once for each point.
function stamp(points, radius, fill) {
  const { width, height } = canvas;
  if (stamping?.image.width !== width || stamping.image.height !== height) {
    stamping = { image: new ImageData(width, height), sheet: new OffscreenCanvas(width, height) };
  }
  const bytes = stamping.image.data;
  const pixels = new Uint32Array(bytes.buffer);
  const rgb = Number.parseInt(fill.slice(1), 16);
  const ink = ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
  pixels.fill(ink);

  const reach = Math.ceil(radius);
  const disc = [];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const cover = Math.min(radius + 0.5 - Math.hypot(x, y), 1);
      if (cover > 0) disc.push(x, y, Math.round(255 * cover));
    }
  }
  const cells = Int32Array.from(disc);
  const offsets = Int32Array.from({ length: disc.length / 3 }, (_, k) => 4 * (disc[3 * k + 1] * width + disc[3 * k]) + 3);
  const covers = Uint8Array.from(offsets, (_, k) => disc[3 * k + 2]);

  const count = points.length / 2;
  const { density, shift } = view;
  for (let i = 0; i < count; i++) {
    const x = Math.floor((points[i] + shift[0]) * density);
    const y = Math.floor((points[count + i] + shift[1]) * density);
    if (!(x >= -reach && y >= -reach && x < width + reach && y < height + reach)) continue;
    const middle = 4 * (y * width + x);
    // Rows above and below the image fall outside the array; columns would wrap round.
    const whole = x >= reach && x < width - reach;
    for (let k = 0; k < offsets.length; k++) {
      const at = middle + offsets[k];
      if (bytes[at] < covers[k] && (whole || (x + cells[3 * k]) >>> 0 < width)) bytes[at] = covers[k];
    }
  }
  stamping.sheet.getContext("2d").putImageData(stamping.image, 0, 0);
  overlay(stamping.sheet);
}

function repaint() {
  repaintWanted = false;
  const { width, height, density, shift } = view;
  const size = [Math.round(width * density), Math.round(height * density)];
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const same = `${size} ${density} ${shift}`;
  const before = stills;
  stills = new Map();
  for (const [index, run] of runs().entries()) {
    const marks = run.reduce((sum, layer) => sum + layer.marks.length, 0);
    const labels = index > 0 && run[0].pinned;
    if (labels || run[0].restless || marks < LEAST_MARKS_KEPT || stills.size === MOST_RUNS_KEPT) {
      paintLayers(run, !index);
      continue;
    }
    // A run is kept as an image once it has stood still for two frames.
    const key = `${same} ${run.map((layer) => layer.serial)}`;
    const image = before.get(key) ?? (before.has(key) ? imageOf(run, !index) : undefined);
    stills.set(key, image);
    if (image) overlay(image);
    else paintLayers(run, !index);
  }
  for (const [key, image] of before) if (!stills.has(key)) image?.close();
  if (!paintedOnce) postMessage((paintedOnce = true));
}

// The layers in order, in runs that are alike in being restless and in being pinned: the labels
// shift about too often to be worth keeping.
function runs() {
  const found = [];
  for (const layer of layers.values()) {
    if (!layer.marks.length) continue;
    const first = found.at(-1)?.[0];
    if (first?.restless === layer.restless && first.pinned === layer.pinned) found.at(-1).push(layer);
    else found.push([layer]);
  }
  return found;
}

function paintLayers(run, onPaper) {
  const { density, shift } = view;
  settings = {};
  if (onPaper) {
    context.resetTransform();
    set("globalAlpha", 1);
    set("fillStyle", colour("paper"));
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
  context.lineCap = context.lineJoin = "round";
  const [x, y] = run[0].pinned ? [0, 0] : shift;
  context.setTransform(density, 0, 0, density, x * density, y * density);
  for (const layer of run) {
    layer.painters ??= layer.marks.map(([kind, ...fields]) => PAINTERS[kind](...fields));
    for (const paint of layer.painters) paint();
  }
}

function imageOf(run, onPaper) {
  const sheet = new OffscreenCanvas(canvas.width, canvas.height);
  context = sheet.getContext("2d", { alpha: !onPaper });
  paintLayers(run, onPaper);
  context = screen;
  return sheet.transferToImageBitmap();
}

function overlay(image) {
  context.save();
  context.resetTransform();
  context.globalAlpha = 1;
  context.drawImage(image, 0, 0);
  context.restore();
}

// After the pictures that are already waiting, so that a slow painter skips some and never lags.
function repaintSoon() {
  if (view && !repaintWanted) later.port2.postMessage((repaintWanted = true));
}

function startOver() {
  stills.clear();
  repaintSoon();
}

const ORDERS = {
  start(...given) {
    [canvas, font, palette, dark] = given;
    context = screen = canvas.getContext("2d", { alpha: false });
    canvas.addEventListener("contextrestored", startOver);
  },

  darken(wanted) {
    dark = wanted;
    startOver();
  },

  show(json, ...arrays) {
    view = JSON.parse(decoder.decode(json));
    const known = layers;
    layers = new Map();
    for (const id of view.order) {
      const fresh = view.fresh[id];
      for (const mark of fresh?.marks ?? []) if (mark[0] === "dots") mark[1] = arrays[mark[1]];
      const layer = fresh ? { ...fresh, serial: serial++, age: 0 } : known.get(id);
      layer.restless = layer.age++ < RESTLESS_FRAMES;
      layers.set(id, layer);
    }
    repaintSoon();
  },
};

later.port1.onmessage = repaint;
self.onmessage = ({ data: [order, ...given] }) => ORDERS[order](...given);
