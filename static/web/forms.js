// Gives each form an idempotency key, which stays the same until its answer has come. So the server can tell
// a double tap from a form that is sent again on purpose (accounts/repeats.py).
{
  const keys = new Map();
  const TAPS = ["click", "submit"];

  const keyFor = (address) => {
    if (!keys.has(address)) keys.set(address, crypto.getRandomValues(new Uint32Array(4)).join("-"));
    return keys.get(address);
  };

  // Plain forms share one key. It survives a refresh of the form's panel, but not a return to the page.
  addEventListener("pageshow", (event) => event.persisted && keys.clear());
  addEventListener("page:shown", () => keys.clear());
  addEventListener("submit", ({ target: form, defaultPrevented }) => {
    if (defaultPrevented || form.getAttribute("method") !== "post") return;
    const field = form.elements.submit_key || form.appendChild(document.createElement("input"));
    Object.assign(field, { type: "hidden", name: "submit_key", value: keyFor("page") });
  });

  // A form that came over a socket has no CSRF token, so it is sent with the page's.
  addEventListener("formdata", ({ target: form, formData }) => {
    if (form.getAttribute("method") !== "post" || formData.has("csrfmiddlewaretoken")) return;
    formData.set("csrfmiddlewaretoken", JSON.parse(document.body.getAttribute("hx-headers"))["X-CSRFToken"]);
  });

  // htmx would hold a second tap until the first was answered, and then send it as a new one.
  addEventListener("htmx:confirm", ({ detail: { elt, verb, triggeringEvent } }) => {
    if (verb === "post" && triggeringEvent && TAPS.includes(triggeringEvent.type)) htmx.trigger(elt, "htmx:abort");
  });

  addEventListener("htmx:configRequest", ({ detail: { elt, verb, path, headers, parameters, triggeringEvent } }) => {
    if (verb !== "post") return;
    const byHand = triggeringEvent && [...TAPS, "change"].includes(triggeringEvent.type);
    // A refreshed panel has shown what the last tap did, so the next is new. It has a new token or version.
    const shown = [parameters.csrfmiddlewaretoken, elt.closest("[data-room-version]")?.dataset.roomVersion];
    headers["Submit-Key"] = byHand ? keyFor(path) + shown.join("") : "";
  });

  addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
    if (xhr.status < 500) keys.delete(requestConfig.path);
  });
}
