// The service worker. /service-worker.js defines RELEASE and then loads this.
// The only pages that it stores are shells, which it fetches without cookies, so none can be somebody else's.

// How long a link may hang before a stored copy is used.
const PATIENCE = 3000;
// Each has a cache named after its path, which outlasts a release.
const SHELLS = Object.keys(RELEASE.shells);

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", (event) => SHELLS.includes(event.data.keep) && event.waitUntil(keep(event.data.keep)));

async function install() {
  await (await caches.open(RELEASE.cache)).addAll(RELEASE.files);
  for (const path of SHELLS) if (await stored(path)) await keep(path).catch(() => {});
  await skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (SHELLS.includes(name)) await dropOldFiles(name);
    else if (name !== RELEASE.cache) await caches.delete(name);
  }
  // A page is then fetched while this worker wakes, and not after.
  await registration.navigationPreload?.enable();
  await clients.claim();
}

const stored = (request) => caches.match(request, { ignoreVary: true });
const filesOf = async (shell) => [...new Set((await shell.text()).match(/\/static\/[^"#]+/g))];

/** The shell is stored after its files, so that a failure leaves the earlier copy whole. */
async function keep(path) {
  const shell = await fetch(path, { credentials: "omit", redirect: "error" }).catch(() => undefined);
  if (!shell?.ok) return;
  const cache = await caches.open(path);
  await cache.addAll(await filesOf(shell.clone()));
  await cache.put(path, shell);
}

async function dropOldFiles(path) {
  const [cache, shell] = [await caches.open(path), await stored(path)];
  if (!shell) return;
  const needed = [path, ...(await filesOf(shell))];
  for (const file of await cache.keys()) if (!needed.includes(new URL(file.url).pathname)) await cache.delete(file);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  // Chromium loses a closing page's beacon unless the worker sends it.
  if (request.keepalive) return event.respondWith(fetch(request));
  if (request.mode === "navigate") {
    const shell = request.method === "GET" && SHELLS.find((path) => new RegExp(RELEASE.shells[path]).test(pathname));
    const answer = shell ? orStored(page(event), shell, ({ status }) => status < 500) : page(event);
    event.respondWith(answer.catch(() => offlinePage(request)));
  } else if (request.method === "GET" && pathname.startsWith("/static/")) {
    event.respondWith(orStored(fetch(request), request, ({ ok }) => ok));
  }
});

/** The server's answer, unless it is bad or slow and there is a stored copy. */
async function orStored(answer, request, isGood) {
  const settled = answer.catch(() => undefined);
  const copy = await stored(request);
  if (!copy) return answer;
  const fresh = await Promise.race([settled, new Promise((giveUp) => setTimeout(giveUp, PATIENCE))]);
  return fresh && isGood(fresh) ? fresh : copy;
}

async function page({ preloadResponse, request }) {
  return (await preloadResponse) ?? fetch(request);
}

async function offlinePage({ method, referrer }) {
  // A form's address cannot be opened as a page, so "Try again" leads back to the form.
  const back = referrer.startsWith(`${location.origin}/`) ? referrer.replace(/["&]/g, (sign) => `&#${sign.charCodeAt(0)};`) : "/";
  let html = method === "GET" ? RELEASE.offlinePage : RELEASE.offlinePage.replace('href=""', () => `href="${back}"`);
  for (const path of SHELLS) if (await stored(path)) html = html.replace(`hidden data-shell="${path}"`, "");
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
