// What must happen before Python, or without it: downloads and their progress, and failures to start.
// `window.armorRoll` is the whole of what JavaScript offers Python; input.js and draw.js add to it.
(() => {
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const isLoading = () => root.dataset.state === "loading";
  const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));

  // `armor-roll build` adds this: the interpreter's files, our Python in parts, and the service worker.
  const site = JSON.parse(byId("site")?.textContent ?? "null");

  const LAST_ROUND_TRIP = 40_000; // bytes
  const REASONS = {
    wasm: "This browser has no WebAssembly, which Python needs. On an iPhone or iPad, Lockdown Mode turns it off; you can exclude this site from it.",
    http: "This page needs a secure address. Open it with https://, or on localhost.",
    download: "A download failed. Check the connection.",
    stalled: "Nothing has arrived for a long while. Check the connection.",
    start: "Python could not start in this browser. It needs Safari 16.4, Chrome 112, Firefox 112 or newer.",
  };

  const page = (window.armorRoll = {
    ready() {
      root.dataset.state = "ready";
      byId("failure").hidden = true;
      delete root.dataset.opening;
    },
    // Python asks for each part of our code by name. In the checkout it has them all already.
    async install(name) {
      if (site) await (installed[name] ??= installPart(name).catch((error) => forget(name, error)));
    },
    takenOver() {
      page.isHandedOver = true;
      clearTimeout(watchdog);
      if (site) keepOffline();
    },
    fetchNewBuild,
  });
  page.canDraw = new Promise((done) => (page.drawingIsLoaded = done));

  function stored(area, key) {
    try {
      return window[area].getItem(`armor-roll/${key}`);
    } catch {
      return null;
    }
  }

  // The first paint shows the game that Python will, and keeps the example from passing for what was shared.
  const [placedRules, placedView] = (stored("localStorage", "place") ?? "").split(" ");
  const linkedRules = location.hash.match(/[#&]rules=(\w+)/)?.[1];
  const rules = [linkedRules, placedRules].find((name) => name === "angle" || name === "aon") ?? "angle";
  root.dataset.theme = rules;
  root.dataset.intro = stored("localStorage", "intro") ?? "";
  if (location.hash) root.dataset.opening = /[#&]dice=/.test(location.hash) ? "roll" : "set-up";
  else if (placedView === "fight" || placedView === "table") root.dataset.opening = "fight";
  root.dataset.booted = "";
  parsed.then(() => {
    for (const radio of document.getElementsByName("rules")) radio.checked = radio.value === root.dataset.theme;
    if (!root.dataset.opening) return;
    for (const input of document.querySelectorAll("form[data-form] input:not([type])")) {
      if (input.value === input.defaultValue) input.value = input.defaultValue = "";
    }
  });

  async function fail(reason) {
    if (page.isHandedOver || root.dataset.state === "failed") return;
    root.dataset.state = "failed";
    delete root.dataset.opening;
    await parsed;
    byId("failure").hidden = false;
    byId("failure").setAttribute("role", "alert");
    byId("failure").firstElementChild.textContent = `Armor Roll cannot start. ${REASONS[reason]}`;
    byId("retry").onclick = (event) => {
      event.preventDefault();
      page.keepEarlyTyping?.();
      location.reload();
    };
  }

  let watchdog;
  function advance(fraction) {
    clearTimeout(watchdog);
    if (!page.isHandedOver) watchdog = setTimeout(fail, 45_000, "stalled");
    const bar = byId("loading");
    if (bar) bar.value = Math.max(bar.value, fraction);
  }

  // The large files travel as .xz, which is a quarter smaller than gzip. They are unpacked as they arrive, and kept
  // unpacked, because unpacking them again would double the time of a repeat visit.
  const plainFetch = window.fetch.bind(window);
  const keptFiles = (async () => caches.open(`armor-roll-unpacked ${new URL("./", location).pathname}`))().catch(() => null);
  const addressOf = (path) => new URL(path, location).href;
  const keyOf = (file) => addressOf(file.path.replace(/\.xz$/, ""));

  async function unpacked(file, onChunk = () => {}) {
    const cache = await keptFiles;
    const kept = await cache?.match(keyOf(file));
    if (kept) {
      onChunk(file.size);
      return kept;
    }
    const [response, { default: xz }] = await Promise.all([plainFetch(file.path), import(addressOf(site.decoder))]);
    if (!response.ok) throw new Error(`Failed to fetch ${file.path}`);
    const [packed, counted] = response.body.tee();
    (async () => {
      const reader = counted.getReader();
      for (let chunk; !(chunk = await reader.read()).done; ) onChunk(chunk.value.length);
    })().catch(() => {});
    // The decoder takes one file at a time, so a small one must not wait on the network while it has its turn.
    const source = file.type === "application/wasm" ? packed : (await new Response(packed).blob()).stream();
    const whole = new Response(new xz.XzReadableStream(source), { headers: { "Content-Type": file.type } });
    cache?.put(keyOf(file), whole.clone()).catch(() => {});
    return whole;
  }

  const fetched = {};
  const installed = {};
  const partBytes = (name) => (fetched[name] ??= unpacked(site.parts[name]).then((response) => response.arrayBuffer()));

  async function installPart(name) {
    const [bytes, pyodide] = await Promise.all([partBytes(name), page.interpreter]);
    pyodide.pyimport("parts").install(new Uint8Array(bytes));
  }

  function forget(name, error) {
    delete fetched[name], delete installed[name];
    fail("download");
    throw error;
  }

  function startBuiltSite() {
    const first = ["core", site.folders[rules]];
    const total = site.wasm.size + site.stdlib.size;
    let received = 0;
    let fetchFirstParts;
    function count(bytes) {
      advance((0.9 * (received += bytes)) / total);
      // The interpreter has the line to itself, and our own code arrives while it starts.
      if (received > total - LAST_ROUND_TRIP) fetchFirstParts();
    }
    page.firstParts = new Promise((done) => (fetchFirstParts = done)).then(() => Promise.all(first.map(page.install)));
    page.firstParts.then(() => ["rest", ...Object.values(site.folders)].forEach(partBytes), () => {});
    // Pyodide only logs a file that breaks off or will not compile, and then waits for ever.
    const whole = (file) => unpacked(file, count).then((response) => response.arrayBuffer());
    const files = new Map([site.wasm, site.stdlib].map((file) => [keyOf(file), whole(file)]));
    for (const bytes of files.values()) bytes.catch(() => fail("download"));
    window.fetch = (resource, options) =>
      files.get(addressOf(resource.url ?? resource))?.then((bytes) => new Response(bytes)) ?? plainFetch(resource, options);
    // Pyodide would compile its WebAssembly only once its scripts have loaded and the page has been laid out.
    const compiled = files.get(keyOf(site.wasm)).then(WebAssembly.compile);
    compiled.catch(async () => {
      fail("start");
      (await keptFiles)?.delete(keyOf(site.wasm));
    });
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    };
    // PyScript would ask for the interpreter only once it has loaded itself.
    page.interpreter = import(addressOf(site.interpreter)).then((module) => module.started);
  }

  // Pyodide only logs a failed download, and then waits for ever.
  function watchCheckout() {
    window.fetch = (...request) => {
      const response = plainFetch(...request);
      if (isLoading()) response.then(({ ok }) => (ok ? advance(0) : fail("download")), () => fail("download"));
      return response;
    };
  }

  function watchStart() {
    const stages = { "Loading Pyodide": 0.03, "Loading interpreter": 0.06, "Loaded interpreter": 0.93, "Loaded Pyodide": 0.97 };
    addEventListener("py:progress", ({ detail }) => advance(stages[detail] ?? 0));
    addEventListener("py:done", () => fail("start"), true);
    addEventListener("error", ({ target }) => target.tagName === "SCRIPT" && fail("download"), true);
    addEventListener("unhandledrejection", ({ reason }) => {
      fail(/fetch|load|import|network/i.test(reason?.message ?? reason) ? "download" : "start");
    });
    advance(0);
  }

  // PyScript opens IndexedDB to cache packages, and never starts where site data is blocked. There are no
  // packages to cache, so it gets a database that is always empty.
  function standInForIndexedDB() {
    const answer = (result) => {
      const request = {};
      queueMicrotask(() => request.onsuccess({ target: { result } }));
      return request;
    };
    const store = { getAllKeys: () => answer([]), clear: () => answer() };
    const database = { transaction: () => ({ objectStore: () => store }), close() {} };
    Object.defineProperty(window, "indexedDB", { value: { open: () => answer(database) } });
  }

  let isAwaitingNewBuild = false;
  async function keepOffline() {
    try {
      const wanted = [site.wasm, site.stdlib, ...Object.values(site.parts)].map(keyOf);
      const cache = await keptFiles;
      for (const kept of (await cache?.keys()) ?? []) if (!wanted.includes(kept.url)) cache.delete(kept);
      const workers = navigator.serviceWorker;
      if (workers.controller) {
        workers.addEventListener("controllerchange", () => (isAwaitingNewBuild ? location.reload() : page.tell("do", "offer-reload")));
      }
      await (await workers.register(site.worker, { updateViaCache: "none" })).update();
    } catch {
      // Offline, or site data is blocked. The page works either way.
    }
  }

  // For a link that is newer than this page. It reloads only if the host has another page, so it cannot loop.
  async function fetchNewBuild() {
    if (!site) return;
    isAwaitingNewBuild = true;
    try {
      const registration = navigator.serviceWorker?.controller && (await navigator.serviceWorker.getRegistration());
      if (registration) return void (await registration.update());
      const newest = await plainFetch(location.href, { cache: "reload" });
      if (newest.ok && !(await newest.text()).includes(site.build)) location.reload();
    } catch {
      // Offline. The page has said what the link needs.
    }
  }

  // Pyodide runs async code on switched stacks where it can, and Chromium crashes there now and then. Safari
  // has no stack switching, so nothing here relies on it.
  delete window.WebAssembly?.Suspending;
  standInForIndexedDB();
  if (!window.WebAssembly) fail("wasm");
  else if (!crypto.randomUUID) fail(isSecureContext ? "start" : "http");
  else {
    watchStart();
    if (site) startBuiltSite();
    else watchCheckout();
  }
})();
