// A form that cannot be sent stays on its page, with all that was typed, and the page says why.
// This also works on plain HTTP, where there is no service worker to stand in for the browser's error page.

const PATIENCE = 8000;

let reached = false;

// `onLine` is only a hint: it is false on a laptop that serves itself, and true on Wi-Fi that leads nowhere.
const inDoubt = () => !navigator.onLine || !isSecureContext;

function sayOffline() {
  if (document.getElementById("offline")) return;
  const dialog = Object.assign(document.createElement("dialog"), { id: "offline", className: "panel framed stack centred" });
  dialog.setAttribute("aria-labelledby", "offline-title");
  dialog.innerHTML = `<h2 id="offline-title">You’re offline</h2>
    <p class="muted">Durban League can’t be reached. Check your connection, and try again.</p>
    <form method="dialog"><button class="button primary wide">OK</button></form>`;
  Object.assign(dialog.style, { inset: "0 1rem", margin: "auto", maxWidth: "24rem", color: "inherit", boxShadow: "0 0 0 100vmax #000a" });
  dialog.onclose = () => dialog.remove();
  document.body.appendChild(dialog).showModal();
}

async function sendIfReached(form, submitter) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), PATIENCE);
  const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal: timeout.signal }).catch(sayOffline);
  if (!answer || !form.isConnected) return;
  reached = true;
  form.requestSubmit(submitter?.isConnected ? submitter : null);
  reached = false;
}

// In the capture phase, so that other listeners see only a submit that goes ahead.
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (reached || !inDoubt() || form.matches('[method="dialog"], [hx-post], [hx-get], [ws-send], [data-outbox]')) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  sendIfReached(form, submitter);
}, { capture: true });

// htmx fails silently. Polls are tried again by themselves, so only a tap is answered.
addEventListener("htmx:sendError", ({ detail: { requestConfig: { verb, triggeringEvent } } }) => {
  if (verb === "post" && ["click", "submit"].includes(triggeringEvent?.type)) sayOffline();
});
