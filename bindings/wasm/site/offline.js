// The service worker, which keeps one whole version of the site. The build puts VERSION and FILES before this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites may share the origin, and so its caches. */
const FAMILY = `outflank ${worker.registration.scope} `;
const CACHE = FAMILY + VERSION;

/** @type {() => Promise<void>} */
async function store() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

/** @type {() => Promise<void>} */
async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @type {(request: Request) => Promise<Response>} */
async function answer(request) {
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  const url = new URL(request.url);
  const kept = await caches.match(url.pathname.endsWith("/") ? new URL("index.html", url) : url, options);
  // Some hosts redirect index.html to its folder, and a browser shows no page from an answer marked as redirected.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
