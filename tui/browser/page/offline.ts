// The service worker, which lets the site work offline after one visit.

declare const self: ServiceWorkerGlobalScope;
/** The build sets this. The name of each file but index.html changes with its content. */
declare const SITE_FILES: string[];

const site = self.registration.scope;
// Other copies of the site may lie in other folders of this host.
const cachePrefix = `ecs-sandbox ${site} `;
const cacheName = cachePrefix + SITE_FILES.join(' ');
/** After this many milliseconds, a bad connection counts as none. */
const PATIENCE = 4000;

async function keepFiles(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(SITE_FILES.map((name) => (name === 'index.html' ? new Request('./', { cache: 'no-cache' }) : name)));
  await self.skipWaiting();
}

// The version before this one stays, since a page of it may be loading just now.
async function dropOldFiles(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(old.slice(0, -1).map((name) => caches.delete(name)));
}

// The server comes first for the page itself, so that a new version is there at the next visit.
async function answerPage(): Promise<Response> {
  const fresh = await fetch('./', { cache: 'no-cache', signal: AbortSignal.timeout(PATIENCE) }).catch(() => Response.error());
  return fresh.ok ? fresh : ((await caches.match('./', { cacheName })) ?? fresh);
}

async function answerFile(request: Request): Promise<Response> {
  return (await caches.match(request)) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(keepFiles()));
self.addEventListener('activate', (event) => event.waitUntil(dropOldFiles()));
self.addEventListener('fetch', (event) => {
  const name = new URL(event.request.url).pathname.slice(new URL(site).pathname.length);
  if (name === '' || name === 'index.html') {
    event.respondWith(answerPage());
  } else if (/^(page|program)-[^/]+$/.test(name)) {
    event.respondWith(answerFile(event.request));
  }
});
