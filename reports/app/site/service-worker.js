// It keeps one whole edition of the site, and serves that. A new edition is stored beside it,
// and takes over when the visitor says so or has closed the site.
// `suit-tutor site` puts `EDITION` above this: the app's folder, every file, and the engine's sizes.

/* global EDITION */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = scope.registration.scope;
// One host can have several copies of the site, and they share its caches.
const FAMILY = `suit-tutor ${HOME} `;
const CACHE = FAMILY + EDITION.folder;
const PAGE = "index.html";

/**
 * A browser may take a download that broke off for a whole file, which would then be kept for good.
 * @param {string} file
 * @param {Response} response
 */
async function isWhole(file, response) {
  return (await response.clone().blob()).size >= (EDITION.sizes[file] ?? 0);
}

/** @param {string} file */
async function download(file) {
  // Pyodide's folder is named for its version, so an older edition's copy will do.
  const kept = file.startsWith("pyodide-") && (await caches.match(HOME + file));
  if (kept && (await isWhole(file, kept))) return kept;
  // The browser's own cache may hold the part of the engine that came last time.
  const response = await fetch(HOME + file, { cache: file in EDITION.sizes ? "reload" : "no-cache" });
  if (!response.ok) throw new Error(`${file} is missing`);
  if (!(await isWhole(file, response))) throw new Error(`${file} broke off`);
  if (file !== PAGE) return response;
  const page = await response.text();
  if (!page.includes(EDITION.folder)) throw new Error("the site is only partly uploaded");
  // Made afresh, since some hosts redirect to the page, and a browser will not open that offline.
  return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function store() {
  const cache = await caches.open(CACHE);
  await Promise.all(EDITION.files.map(async (file) => cache.put(HOME + file, await download(file))));
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

scope.addEventListener("install", (event) => event.waitUntil(store()));
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
scope.addEventListener("message", () => scope.skipWaiting());
scope.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const file = url.replace(/[?#].*/, "").slice(HOME.length) || PAGE;
  if (method !== "GET" || !url.startsWith(HOME) || !EDITION.files.includes(file)) return;
  const kept = caches.match(HOME + file, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
