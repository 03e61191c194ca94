// The page's end of the canvas: pictures go to the worker that paints them, and pointer events to
// Python. Both cross as plain values, since every proxy of an object costs a drag some of its frame.

const canvas = document.getElementById("canvas");
const darkness = matchMedia("(prefers-color-scheme: dark)");
// A sandboxed frame has no origin of its own, and can start a worker only from a blob.
const script = await fetch(new URL("paint.js", import.meta.url));
if (!script.ok) throw new Error(`${script.url} answered ${script.status}`);
const painter = new Worker(URL.createObjectURL(await script.blob()), { name: "painter" });
let failure;
let mailbox;
let onFrame;
let frameWanted = false;

/** Settles once the first picture is on the canvas. */
export const painted = new Promise((resolve, reject) => {
  painter.onmessage = resolve;
  painter.onerror = (event) => reject((failure = new Error(event.message)));
});

/** `palette` is JSON: each colour's light and dark value. `frame` is called as `invalidate` asks. */
export function start(palette, frame) {
  onFrame = frame;
  const surface = canvas.transferControlToOffscreen();
  const font = getComputedStyle(canvas).fontFamily;
  painter.postMessage(["start", surface, font, JSON.parse(palette), darkness.matches], [surface]);
  darkness.addEventListener("change", () => painter.postMessage(["darken", darkness.matches]));
}

/** Take the bytearray in which Python leaves each picture. */
export function lend(bytes) {
  mailbox?.buffer.release();
  mailbox?.bytes.destroy();
  mailbox = { bytes: bytes.copy(), buffer: bytes.getBuffer() };
}

// A view into Python's memory is slow to get, and goes empty when that memory grows.
function collect(length) {
  if (!mailbox.buffer.data.length) {
    mailbox.buffer.release();
    mailbox.buffer = mailbox.bytes.getBuffer();
  }
  return mailbox.buffer.data.slice(0, length);
}

function copyOf(array) {
  const buffer = array.getBuffer();
  const copy = buffer.data.slice();
  buffer.release();
  return copy;
}

/** The bytes of JSON that wait, and the NumPy arrays to which their "dots" refer by position. */
export function show(length, ...arrays) {
  const error = failure;
  failure = undefined;
  if (error) throw error;
  const copies = arrays.map(copyOf);
  painter.postMessage(["show", collect(length), ...copies], copies.map((copy) => copy.buffer));
}

function runFrame(now) {
  frameWanted = false;
  onFrame(now);
}

export function invalidate() {
  if (!frameWanted) requestAnimationFrame(runFrame);
  frameWanted = true;
}

/** Pass on each move of a pointer over the canvas, and ask for a frame. */
export function relayMoves(handler) {
  canvas.addEventListener("pointermove", (event) => {
    const { clientX, clientY, pointerId, pointerType, shiftKey, altKey, buttons } = event;
    handler(clientX, clientY, pointerId, pointerType === "touch", shiftKey, altKey, buttons);
    invalidate();
  });
}
