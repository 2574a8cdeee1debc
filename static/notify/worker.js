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
  if (request.mode === "navigate") {
    event.respondWith(page(event).catch(() => offlinePage(request)));
  } else if (request.method === "GET" && RELEASE.files.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => caches.match(request, { ignoreVary: true })));
  }
});

async function page({ preloadResponse, request }) {
  return (await preloadResponse) ?? fetch(request);
}

function offlinePage({ method, referrer }) {
  // A form's address cannot be opened as a page, so "Try again" leads back to the form.
  const back = referrer.startsWith(`${location.origin}/`) ? referrer.replace(/["&]/g, (sign) => `&#${sign.charCodeAt(0)};`) : "/";
  const html = method === "GET" ? RELEASE.offlinePage : RELEASE.offlinePage.replace('href=""', () => `href="${back}"`);
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": RELEASE.policy };
  return new Response(html, { status: 503, headers });
}

addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));

async function notify({ title, body, path, time }) {
  const local = new Date(time).toLocaleString("en-GB", { weekday: "short", hour: "2-digit", minute: "2-digit" });
  const text = body.replace("{time}", local);
  // A push that was sent again replaces its first copy quietly.
  const showing = await registration.getNotifications({ tag: path });
  const renotify = !showing.some((shown) => shown.title === title && shown.body === text);
  await registration.showNotification(title, { body: text, tag: path, renotify, icon: RELEASE.icon, badge: RELEASE.badge });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event.newSubscription)));

/** Most browsers give no new subscription, and leave it to us to ask for one. */
async function renew(given) {
  const subscription = given ?? (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: RELEASE.pushKey }));
  await fetch("/notifications/renew/", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(subscription) });
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.tag, location.origin).href));
});

/** Opens a new window unless one shows this page already, since any other may be a table in play. */
async function show(url) {
  const open = (await clients.matchAll({ type: "window" })).find((client) => client.url === url);
  return open ? open.focus() : clients.openWindow(url);
}
