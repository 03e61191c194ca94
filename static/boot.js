// Starts PyScript, shows how far it has got or why it failed, and publishes `window.carom`.
(() => {
  const API = ["load", "scene", "seek", "state", "link", "toScreen"];
  // The rest of the progress bar stands for Python's own start.
  const DOWNLOAD_SHARE = 0.85;
  const SLOW_AFTER_MS = 20_000;
  const NO_WEBASSEMBLY =
    "Carom needs WebAssembly, and this browser's is missing, too old or turned off. Turn it on " +
    "for this site, or use a current Chrome, Edge, Firefox or Safari.";

  const root = document.documentElement;
  const plan = JSON.parse(document.getElementById("carom-plan")?.textContent ?? "null");
  const plainFetch = window.fetch;
  const loading = () => root.dataset.state === "loading";
  root.dataset.state = "loading";
  // Python reads the address properly later. This only keeps the first paint from being wrong.
  root.toggleAttribute("data-embed", /[#&;]embed(&|$)/.test(location.hash));
  const otherScene = new RegExp(`[#&;](new\\b|scene|experiment(?!=${plan?.opening}(&|$)))`);
  root.toggleAttribute("data-other-scene", otherScene.test(location.hash));

  let settle;
  const dispatcher = new Promise((resolve, reject) => (settle = { resolve, reject }));
  dispatcher.catch(() => {}); // a failure is shown on the page, whether or not a script waits
  window.carom = Object.fromEntries(
    API.map((name) => [name, async (...args) => (await dispatcher).call(name, ...args)]),
  );

  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const element = (id) => parsed.then(() => document.getElementById(id));
  const say = async (text) => ((await element("loading-message")).textContent = text);
  const advance = async (fraction) => {
    const bar = await element("loading-progress");
    bar.value = fraction * bar.max;
  };
  const slowWarning = setTimeout(
    () => say("Still loading. If the bar has stopped, check your connection and reload."),
    SLOW_AFTER_MS,
  );

  function finish(state) {
    clearTimeout(slowWarning);
    window.fetch = plainFetch;
    root.dataset.state = state;
  }

  async function fail(message) {
    if (root.dataset.state === "failed") return;
    finish("failed");
    settle.reject(new Error(message));
    (await element("loading-progress")).hidden = true;
    (await element("loading-message")).setAttribute("role", "alert");
    say(message);
  }

  function failToLoad(error) {
    if (!loading()) return;
    const cause = String(error?.message ?? error).trim().split("\n").at(-1);
    fail(`Carom could not load. Check your connection, then reload the page. (${cause})`);
  }

  function ready(call) {
    if (!loading()) return;
    finish("ready");
    settle.resolve({ call });
    // Whatever fails here is tried again, and reported, when something needs it.
    loadTheRest().catch(() => {});
  }

  async function loadTheRest() {
    const runtime = await import(`./${plan.app}/static/runtime.js`);
    await runtime.need("tools");
    await runtime.need("stdlib");
    await (await navigator.serviceWorker?.register("sw.js"))?.update();
  }

  // Pyodide asks for its files one after another, tells nothing of their progress and hangs if
  // one fails. So they are all requested here, and handed over when it asks.
  function downloadEarly() {
    const total = Object.values(plan.downloads).reduce((sum, size) => sum + size);
    const responses = new Map();
    let received = 0;
    async function watch(path, request) {
      const response = (await request).clone();
      if (!response.ok) throw new Error(`${path} answered ${response.status}`);
      const reader = response.body.getReader();
      let size = 0;
      for (let chunk; !(chunk = await reader.read()).done; ) {
        size += chunk.value.length;
        received += chunk.value.length;
        advance((DOWNLOAD_SHARE * received) / total);
      }
      if (size !== plan.downloads[path]) throw new Error(`${path} arrived damaged`);
      if (received === total && loading()) say("Starting Python…");
    }
    for (const path of Object.keys(plan.downloads)) {
      const request = plainFetch(path);
      responses.set(new URL(path, location).href, request);
      watch(path, request).catch(failToLoad);
    }
    window.fetch = (resource, options) => {
      const url = new URL(resource.url ?? resource, location).href;
      const early = responses.get(url);
      responses.delete(url);
      return early ?? plainFetch(resource, options);
    };
  }

  // Pyodide also hangs, with only a warning in the console, if the browser cannot run it.
  function watchCompilation() {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...args) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const instance = instantiateStreaming(...args);
      instance.catch((error) => {
        if (error.name === "CompileError") fail(NO_WEBASSEMBLY);
        else failToLoad(error);
      });
      return instance;
    };
  }

  // PyScript opens databases for packages and mounted folders, and Carom has neither. It would
  // leave one behind for every deployment, and not start at all where storage is blocked.
  function skipDatabases() {
    const answer = (result) => {
      const request = {};
      queueMicrotask(() => request.onsuccess({ target: { result } }));
      return request;
    };
    const store = { getAllKeys: () => answer([]) };
    const database = { transaction: () => ({ objectStore: () => store }), close() {} };
    indexedDB.open = () => answer(database);
    addEventListener("py:ready", () => delete indexedDB.open);
  }

  function importPyScript() {
    // It loads its plugins for MicroPython too, used or not, unless that is told the same.
    const config = document.createElement("mpy-config");
    const textContent = JSON.stringify({ plugins: plan.plugins });
    document.body.append(Object.assign(config, { hidden: true, textContent }));
    return import(`./${plan.pyscript}`);
  }

  function start() {
    // The service worker keeps this deployment's files for as long as some tab holds its lock.
    navigator.locks
      ?.request(`carom ${plan.version}`, { mode: "shared" }, () => new Promise(() => {}))
      .catch(() => {});
    downloadEarly();
    watchCompilation();
    skipDatabases();
    for (const href of plan.modules) {
      const link = document.createElement("link");
      const onerror = () => failToLoad(`${href} did not arrive`);
      document.head.append(Object.assign(link, { rel: "modulepreload", href, onerror }));
    }
    addEventListener("unhandledrejection", ({ reason }) => {
      if (reason?.stack?.includes("/assets/")) failToLoad(reason); // not some extension's
    });
    addEventListener("py:done", () => {
      if (loading()) fail("Carom hit an error as it started. Reload the page to try again.");
    });
    import(`./${plan.app}/static/runtime.js`).then((runtime) => runtime.started).catch(failToLoad);
    parsed.then(importPyScript).catch(failToLoad);
  }

  window.caromBoot = { ready, fail };

  if (!plan) {
    fail("This is Carom's source, not the built page. In its folder, run “make run”.");
  } else if (location.protocol === "file:") {
    fail(
      "Browsers do not run Carom straight from a file. In this folder, run " +
        "“python -m http.server”, then open http://localhost:8000.",
    );
  } else if (!window.WebAssembly?.instantiateStreaming || !window.DecompressionStream) {
    fail(NO_WEBASSEMBLY);
  } else {
    start();
  }
})();
