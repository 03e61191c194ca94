// Keeps one whole deployment for use offline. The site builder puts `deployment` above this line.
//
// Files lie in folders named after their contents, so any cached copy of one is right. Only the
// page decides which deployment runs, and it comes from the network whenever there is one.

const SCOPE = self.registration.scope;
const PREFIX = `carom ${SCOPE} `;
const CACHE = PREFIX + deployment.version;
// A connection this slow to answer is as good as none.
const PATIENCE_MS = 10_000;

const isAsset = (url) => url.startsWith(`${SCOPE}assets/`);

async function keep(cache, path) {
  const url = new URL(path, SCOPE).href;
  const response = (isAsset(url) && (await caches.match(url))) || (await fetch(url));
  // Some hosts answer for a missing file with a page, which must not be kept in its name.
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  if (!response.ok || (isPage && !path.endsWith(".html"))) throw new Error(`${url} is missing`);
  await cache.put(url, response);
}

// If any file fails, so does the installation, and the deployment before stays in charge.
async function keepEverything() {
  const cache = await caches.open(CACHE);
  await Promise.all(deployment.files.map((path) => keep(cache, path)));
  await self.skipWaiting();
}

// An open tab holds a lock named after its deployment, and may yet load more of it.
async function dropUnused() {
  const { held } = await navigator.locks.query();
  const inUse = held.map((lock) => lock.name.replace("carom ", PREFIX));
  const names = await caches.keys();
  if (self.registration.installing || self.registration.waiting) return; // it has no tab yet
  for (const name of names) {
    if (name.startsWith(PREFIX) && name !== CACHE && !inUse.includes(name)) await caches.delete(name);
  }
}

const kept = (path) => caches.match(new URL(path, SCOPE), { cacheName: CACHE });

async function page(request) {
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = fetch(request, { cache: "no-cache" });
  const response = await Promise.race([fresh.catch(() => {}), patience]);
  if (response) return response;
  const copy = await kept(deployment.page);
  return copy ? new Response(copy.body, { headers: { "Content-Type": "text/html" } }) : fresh;
}

self.addEventListener("install", (event) => event.waitUntil(keepEverything()));

self.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([self.clients.claim(), dropUnused()]));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.split(/[?#]/, 1)[0];
  if (request.method !== "GET") return;
  if (url === SCOPE || url === `${SCOPE}index.html`) {
    event.respondWith(page(request));
    event.waitUntil(dropUnused());
  } else if (isAsset(url)) {
    event.respondWith(caches.match(url).then((copy) => copy ?? fetch(request)));
  } else if (deployment.files.includes(url.slice(SCOPE.length))) {
    event.respondWith(fetch(request).catch(() => kept(url)));
  }
});
