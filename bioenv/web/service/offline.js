// The service worker. It keeps one whole version of the site, for when there is no network.
// Every file but the page has a hash of its contents in its address, so a page never gets the
// files of another version.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = service.registration.scope;
const FAMILY = `bioenv ${HOME} `; // other sites may share this host
const CACHE = FAMILY + VERSION;
const ADDRESSES = FILES.map((file) => new URL(file, HOME).href);
const PATIENCE = 3000; // milliseconds for the network to bring a newer page

async function keepThisVersion() {
  const page = await fetch(HOME, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(VERSION)) throw new Error("The site is changing.");
  const cache = await caches.open(CACHE);
  await Promise.all(
    ADDRESSES.map(async (address) => {
      const kept = await caches.match(address);
      return kept ? cache.put(address, kept) : cache.add(address);
    }),
  );
  await cache.put(HOME, page);
  await service.skipWaiting();
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await service.clients.claim();
}

/** @param {Request} request */
async function newestPage(request) {
  const kept = await caches.match(HOME, { cacheName: CACHE });
  if (!kept) return fetch(request);
  const fresh = fetch(HOME, { cache: "no-cache" }).then(
    (page) => (page.ok && !page.redirected ? page : kept),
    () => kept,
  );
  /** @type {Promise<Response>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  return Promise.race([fresh, tooLate]);
}

service.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
service.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
service.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (address === HOME || address === `${HOME}index.html`) event.respondWith(newestPage(request));
  else if (ADDRESSES.includes(address)) {
    event.respondWith(caches.match(address).then((kept) => kept ?? fetch(request)));
  }
});
