// What must happen before Python, or without it: downloads and their progress, failures to start, and
// holding on to what is typed and tapped meanwhile. page/app.py takes over from `window.armorRoll`.
(() => {
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const isLoading = () => root.dataset.state === "loading";
  const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));

  // `armor-roll build` adds this: the files that Python needs, with their sizes, and the service worker.
  const site = JSON.parse(byId("site")?.textContent ?? '{"downloads": {}}');

  const REASONS = {
    wasm: "This browser has no WebAssembly, which Python needs. On an iPhone or iPad, Lockdown Mode turns it off; you can exclude this site from it.",
    http: "This page needs a secure address. Open it with https://, or on localhost.",
    download: "A download failed. Check the connection.",
    stalled: "Nothing has arrived for a long while. Check the connection.",
    start: "Python could not start in this browser. It needs Safari 16.4, Chrome 112, Firefox 112 or newer.",
  };

  const early = (window.armorRoll = {
    typed: new Set(),
    taps: [],
    showRules(name) {
      root.dataset.theme = name;
      for (const part of document.querySelectorAll("[data-rules]")) part.hidden = part.dataset.rules !== name;
      for (const radio of document.getElementsByName("rules")) radio.checked = radio.value === name;
    },
    ready() {
      root.dataset.state = "ready";
      byId("failure").hidden = byId("opening").hidden = true;
      byId("failure").removeAttribute("role");
    },
    handOver() {
      holding.abort();
      early.isHandedOver = true;
      if (site.worker) keepOffline();
      return early.taps.splice(0);
    },
  });

  async function fail(reason) {
    if (!isLoading()) return;
    root.dataset.state = "failed";
    await parsed;
    byId("opening").hidden = true;
    byId("failure").hidden = false;
    byId("failure").setAttribute("role", "alert");
    byId("failure").firstElementChild.textContent = `Armor Roll cannot start. ${REASONS[reason]}`;
    byId("retry").onclick = retry;
    document.querySelector("[data-slot=chance]").textContent = "Not started";
    document.querySelector("[data-slot=detail]").textContent = "";
  }

  function retry() {
    // The address carries what was typed across the reload.
    const form = document.querySelector("form[data-rules]:not([hidden])");
    if (early.typed.size && !location.hash) {
      const fields = new FormData(form);
      for (const box of form.querySelectorAll("[type=checkbox][value='1']:not(:checked)")) fields.set(box.name, "0");
      const pairs = [...new Set(fields.keys())].map((name) => `${name}=${encodeURIComponent(fields.getAll(name))}`);
      history.replaceState(null, "", `#rules=${form.id}&${pairs.join("&")}`);
    }
    location.reload();
  }

  let watchdog;
  function advance(fraction) {
    clearTimeout(watchdog);
    watchdog = setTimeout(fail, 45_000, "stalled");
    const bar = byId("loading");
    if (bar) bar.value = Math.max(bar.value, fraction);
  }

  // Pyodide only logs a failed download and then waits forever, so its requests pass through here. The
  // large files are asked for at once, rather than one after another as each script finds that it needs them.
  function watchDownloads() {
    const plainFetch = window.fetch.bind(window);
    const total = Object.values(site.downloads).reduce((sum, size) => sum + size, 0);
    let received = 0;

    async function count(response, expected) {
      if (!response.ok) throw new Error(response.statusText);
      const reader = response.clone().body.getReader();
      for (let chunk; !(chunk = await reader.read()).done; ) {
        if (expected) received += chunk.value.length;
        advance(expected ? (0.9 * received) / total : 0);
        // The interpreter has the line to itself, and our own code arrives while it starts.
        if (received > 0.96 * total) start(site.app, false);
      }
    }
    function watched(request, expected) {
      request.then((response) => count(response, expected)).catch(() => fail("download"));
      return request;
    }

    const started = new Map();
    function start(path, expected) {
      const url = new URL(path, location).href;
      if (!started.has(url)) started.set(url, watched(plainFetch(url), expected));
    }
    for (const path of Object.keys(site.downloads)) start(path, true);
    window.fetch = (resource, options) => {
      const url = new URL(resource.url ?? resource, location).href;
      const request = started.get(url);
      started.set(url, null);
      if (request) return request;
      return isLoading() ? watched(plainFetch(resource, options), false) : plainFetch(resource, options);
    };

    const stages = { "Loading Pyodide": 0.03, "Loading interpreter": 0.06, "Loaded interpreter": 0.93, "Loaded Pyodide": 0.97 };
    addEventListener("py:progress", ({ detail }) => advance(stages[detail] ?? 0));
    addEventListener("py:done", () => fail("start"), true);
    addEventListener("error", ({ target }) => target.type === "module" && fail("download"), true);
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

  async function keepOffline() {
    try {
      const workers = navigator.serviceWorker;
      if (workers.controller) workers.addEventListener("controllerchange", () => dispatchEvent(new Event("newbuild")));
      await (await workers.register(site.worker, { updateViaCache: "none" })).update();
    } catch {
      // Offline, or site data is blocked. The page works either way.
    }
  }

  const holding = new AbortController();
  const hold = (type, listener) => addEventListener(type, listener, { signal: holding.signal });
  hold("submit", (event) => event.preventDefault());
  hold("input", ({ target }) => {
    if (target.name === "rules") early.showRules(target.value);
    if (target.name) early.typed.add(target.form ? `${target.form.id} ${target.name}` : target.name);
  });
  hold("click", ({ target }) => {
    const button = target.closest("button[data-do]");
    if (!button) return;
    const isRoll = button.dataset.do === "roll";
    if (!isRoll || !early.taps.includes(button)) early.taps.push(button);
    if (isRoll && isLoading()) document.querySelector("[data-slot=detail]").textContent = "Will roll when ready.";
  });

  parsed.then(() => {
    if (location.hash.length < 2 || !isLoading()) return;
    // The example must not pass for what was shared.
    const rules = location.hash.match(/[#&]rules=(\w+)/)?.[1];
    if (byId(rules)?.dataset.rules) early.showRules(rules);
    for (const input of document.querySelectorAll("form[data-rules]:not([hidden]) input:not([type])")) {
      if (input.value === input.defaultValue) input.value = "";
    }
    byId("opening").textContent = `Opening a shared ${/[#&]dice=/.test(location.hash) ? "roll" : "set-up"}…`;
    byId("opening").hidden = false;
  });

  if (!window.WebAssembly) fail("wasm");
  else if (!crypto.randomUUID) fail(isSecureContext ? "start" : "http");
  else watchDownloads();
  standInForIndexedDB();
  // Pyodide runs async code on switched stacks where it can, and Chromium crashes there now and then. Safari
  // has no stack switching, so nothing here relies on it.
  delete window.WebAssembly?.Suspending;
})();
