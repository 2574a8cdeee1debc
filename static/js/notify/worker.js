// The service worker. /service-worker.js defines RELEASE and then loads this.
// It stores no page, so it has none that could be stale or somebody else's.

addEventListener("install", (event) => {
  event.waitUntil(caches.open(RELEASE.cache).then((cache) => cache.addAll(RELEASE.files)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys()) if (name !== RELEASE.cache) await caches.delete(name);
  // A page is then fetched while this worker wakes, and not after.
  await registration.navigationPreload?.enable();
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  // Chromium loses a closing page's beacon unless the worker sends it.
  if (request.keepalive) return event.respondWith(fetch(request));
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(page(event).catch(offlinePage));
  } else if (RELEASE.files.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => caches.match(request, { ignoreVary: true })));
  }
});

async function page({ preloadResponse, request }) {
  return (await preloadResponse) ?? fetch(request);
}

function offlinePage() {
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": RELEASE.policy };
  return new Response(RELEASE.offlinePage, { status: 503, headers });
}

addEventListener("push", (event) => {
  const { title, body, path, time } = event.data.json();
  const local = new Date(time).toLocaleString("en-GB", { weekday: "short", hour: "2-digit", minute: "2-digit" });
  const { icon, badge } = RELEASE;
  event.waitUntil(registration.showNotification(title, { body: body.replace("{time}", local), tag: path, renotify: true, icon, badge }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.tag, location.origin).href));
});

/** Opens a new window unless one shows this page already, since any other may be a table in play. */
async function show(url) {
  const open = (await clients.matchAll({ type: "window" })).find((client) => client.url === url);
  return open ? open.focus() : clients.openWindow(url);
}
