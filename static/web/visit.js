// Going to another page inside this document. A browser allows sound only in a document that was tapped, so
// a real navigation would leave the deal and the first turn silent.
//
// A page's script is therefore imported once and its page may be shown many times, so it starts in `onPage`.

const SHOWN = "page:shown";
const STYLES = 'link[rel="stylesheet"]';

let page = new AbortController();
let shownPath = location.pathname + location.search;
let pending; // the visit under way

/** Calls `start(signal)` for each page that has `selector`. The signal aborts when that page is left. */
export function onPage(selector, start) {
  const begin = () => document.querySelector(selector) && start(page.signal);
  addEventListener(SHOWN, begin);
  begin();
}

/** `setInterval`, until the signal aborts. */
export function every(milliseconds, act, signal) {
  const timer = setInterval(act, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * Shows the page at `url` in this one's place, in the history too. Asking again on the way does nothing.
 * It is fetched, unless its `html` is given.
 */
export function visit(url, html) {
  const get = html ? () => ({ html, arrived: url }) : fetching(url, {});
  if (pending?.url !== url) load(url, get, "replaceState", () => location.replace(url));
}

const fetching = (url, request) => async (signal) => {
  const response = await fetch(url, { ...request, signal });
  return { html: await response.text(), arrived: response.redirected || !request.body ? response.url : location.href };
};

async function load(url, get, record, navigate) {
  pending?.abort();
  const mine = (pending = Object.assign(new AbortController(), { url }));
  try {
    const { html, arrived } = await get(mine.signal);
    const next = new DOMParser().parseFromString(html, "text/html");
    // A proxy's error page, or a page of a newer release, cannot share this document's scripts.
    if (!next.querySelector(`script[src="${new URL("main.js", import.meta.url).pathname}"]`)) throw new Error("A foreign page");
    await prepare(next);
    if (mine.signal.aborted) return;
    history[arrived === location.href ? "replaceState" : record](null, "", arrived);
    show(next);
  } catch {
    if (!mine.signal.aborted) navigate();
  } finally {
    if (pending === mine) pending = undefined;
  }
}

const twinIn = (head, link) => head.querySelector(`link[href="${link.getAttribute("href")}"]`);

/** Fetches the styles and scripts that the next page has and this one lacks. */
function prepare(next) {
  const loading = [];
  for (const link of next.querySelectorAll(`${STYLES}, link[rel="modulepreload"]`)) {
    if (twinIn(document.head, link)) continue;
    const added = document.head.appendChild(document.importNode(link));
    if (link.matches(STYLES)) loading.push(new Promise((onload, onerror) => Object.assign(added, { onload, onerror })));
  }
  const scripts = [...next.querySelectorAll('script[type="module"]')];
  return Promise.all([...loading, ...scripts.map((script) => import(script.getAttribute("src")))]);
}

function show(next) {
  page.abort();
  page = new AbortController();
  shownPath = location.pathname + location.search;
  htmx.swap(document.body, "", { swapStyle: "innerHTML" });
  for (const link of document.querySelectorAll(STYLES)) {
    if (!twinIn(next.head, link)) link.remove();
  }
  for (const part of ["documentElement", "body"]) {
    for (const name of document[part].getAttributeNames()) document[part].removeAttribute(name);
    for (const { name, value } of next[part].attributes) document[part].setAttribute(name, value);
  }
  document.title = next.title;
  document.body.innerHTML = next.body.innerHTML;
  scrollTo(0, 0);
  dispatchEvent(new Event(SHOWN));
  htmx.process(document.body);
}

addEventListener("popstate", () => shownPath === location.pathname + location.search || location.reload());

// data-visit on a form that posts, or on an element whose htmx request is answered with a redirect.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !form.matches("[data-visit]")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  const action = event.submitter?.getAttribute("formaction") ?? form.action;
  load(action, fetching(action, { method: "POST", body }), "pushState", () => Object.assign(form, { action }).submit());
});

addEventListener("htmx:beforeOnLoad", (event) => {
  const url = event.detail.xhr.getResponseHeader("HX-Redirect");
  if (!url || !event.target.closest("[data-visit]")) return;
  event.preventDefault();
  visit(url);
});

// Ignore a response that arrives after its page was left. The element is detached by then, so listen on it directly.
addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  const { signal } = page;
  const ignoreIfLate = (event) => signal.aborted && event.detail.xhr === xhr && event.preventDefault();
  target.addEventListener("htmx:beforeOnLoad", ignoreIfLate, { once: true });
});
