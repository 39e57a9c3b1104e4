// The built site's service worker. `armor-roll build` puts BUILD, and FILES with their hashed names, above this.

// One origin can host several sites, so caches carry this one's path.
const PREFIX = `armor-roll ${registration.scope} `;
const CACHE = PREFIX + BUILD;
const PAGE = new URL("./", location).href;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function precache() {
  // The page's name never changes, so it alone must bypass the HTTP cache, and prove that it is this build's.
  const page = await fetch(`${PAGE}?build=${BUILD}`, { cache: "reload" });
  if (!(await page.clone().text()).includes(BUILD)) throw new Error("The host is between two builds.");
  const cache = await caches.open(CACHE);
  await Promise.all(
    FILES.map(async (file) => {
      const unchanged = await caches.match(file);
      await (unchanged ? cache.put(file, unchanged) : cache.add(file));
    }),
  );
  await cache.put(PAGE, page);
  await skipWaiting();
}

async function takeOver() {
  // A page that is still open may yet ask for its own build's on-demand parts, so one older build stays.
  const older = [];
  for (const name of await ownCaches()) {
    if (name === CACHE) continue;
    if (await caches.match(PAGE, { cacheName: name })) older.push(name);
    else await caches.delete(name);
  }
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const isPage = request.mode === "navigate" && [PAGE, `${PAGE}index.html`].includes(origin + pathname);
  if (isPage) return (await caches.match(PAGE, { cacheName: CACHE })) ?? fetch(request);
  if (!request.url.startsWith(`${PAGE}assets/`)) return (await caches.match(request)) ?? fetch(request);
  // An asset never changes, so any copy will do. The HTTP cache's starts a quarter faster on a second visit.
  const quick = await fetch(request.url, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null);
  return quick?.ok ? quick : ((await caches.match(request, { ignoreVary: true })) ?? fetch(request));
}

addEventListener("install", (event) => event.waitUntil(precache()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
