// The service worker of the hosted folder. The build puts a hash of the page into the name of its cache, so a new page is a new worker.
const PREFIX = `maitre ${self.registration.scope} `;
const CACHE = `${PREFIX}HASH`;
const FILES = ["./", "manifest.webmanifest", "icon.png"];

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
  // A page that is open needs no further file, so it can go on under the new worker.
  await self.skipWaiting();
}

async function dropOldFiles() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function answer(request) {
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  return (await caches.match(address, { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
