// Pyodide as Carom ships it: precompiled, and in bundles that are loaded when they are needed.
// PyScript uses this module as its interpreter, and a worker may import it directly.
import layout from "./layout.js"; // written by the site builder

const SITE = new URL("../../../", import.meta.url);
const TAR_BLOCK = 512;
// Pyodide insists on a zipped standard library; Carom's is unpacked from bundles instead.
const EMPTY_ZIP = `data:application/zip;base64,UEsFBg${"A".repeat(24)}==`;
// Unpacking gives way to input this often, so that it never costs a drag its frame.
const SLICE_MS = 2;
const SLICE_BYTES = 128 * 1024; // about as long to unzip

/** The address of a file of the checkout, such as "static/worker.js", in this deployment. */
export const address = (path) => new URL(`../${path}`, import.meta.url).href;

/** PyScript's CodeMirror: `await (await codemirror()).view`, and so on. */
export const codemirror = async () =>
  (await import(new URL(`${layout.pyscript}/core.js`, SITE))).codemirror;

// Not setTimeout, which a hidden tab slows to once a second.
const giveWay = () =>
  new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(null);
  });

const inSlices = () =>
  new TransformStream({
    async transform(chunk, output) {
      for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
        output.enqueue(chunk.subarray(at, at + SLICE_BYTES));
        await giveWay();
      }
    },
  });

async function download(path, pace = new TransformStream()) {
  const response = await fetch(new URL(path, SITE));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const unzipped = response.body.pipeThrough(pace).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unzipped).arrayBuffer());
}

function* entries(tar) {
  const decoder = new TextDecoder();
  const field = (start, length) =>
    decoder.decode(tar.subarray(start, start + length)).split("\0", 1)[0];
  for (let at = 0; tar[at]; ) {
    const [name, prefix] = [field(at, 100), field(at + 345, 155)];
    const size = parseInt(field(at + 124, 12), 8);
    at += TAR_BLOCK;
    yield [`/${prefix && `${prefix}/`}${name}`, tar.subarray(at, at + size)];
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

function writeFile(FS, path, content) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content, { canOwn: true });
}

async function start() {
  // Without this, Pyodide runs every coroutine on a stack of its own, which Carom has no use for.
  // Chromium on Arm now and then crashes the tab when it samples an allocation on such a stack.
  delete WebAssembly.Suspending;
  const indexURL = new URL(`${layout.pyodide}/`, SITE).href;
  const bundles = Promise.all(layout.groups.start.map((path) => download(path)));
  const pyodide = await import(`${indexURL}pyodide.mjs`);
  const interpreter = pyodide.loadPyodide({
    indexURL,
    stdLibURL: EMPTY_ZIP,
    lockFileContents: layout.lock,
    packageBaseUrl: indexURL,
    env: { PYTHONPATH: layout.library },
    async fsInit(FS) {
      for (const tar of await bundles) for (const entry of entries(tar)) writeFile(FS, ...entry);
    },
  });
  return (await Promise.all([interpreter, bundles]))[0];
}

// Python starts at once, while PyScript is still reading its configuration.
export const started = start();

/** Pyodide, with `carom` importable. `stdout` and `stderr` take a line of text. */
export async function loadPyodide({ stdout, stderr } = {}) {
  const interpreter = await started;
  if (stdout) interpreter.setStdout({ batched: stdout });
  if (stderr) interpreter.setStderr({ batched: stderr });
  return interpreter;
}

async function install(path) {
  const [interpreter, tar] = await Promise.all([started, download(path, inSlices())]);
  let sliceStart = performance.now();
  for (const entry of entries(tar)) {
    writeFile(interpreter.FS, ...entry);
    if (performance.now() - sliceStart > SLICE_MS) {
      await giveWay();
      sliceStart = performance.now();
    }
  }
  // Python remembers what each folder held when it last looked.
  interpreter.runPython("__import__('sys').path_importer_cache.clear()");
}

const installs = new Map();

function installOnce(path) {
  if (!installs.has(path)) {
    const attempt = install(path);
    installs.set(path, attempt);
    attempt.catch(() => installs.delete(path)); // the connection may be back next time
  }
  return installs.get(path);
}

/** Make "tools", "numpy" or "stdlib" (the rest of the standard library) importable. */
export async function need(...groups) {
  await Promise.all(groups.flatMap((group) => layout.groups[group]).map(installOnce));
}
