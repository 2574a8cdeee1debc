// Gives each submit a key that stays the same until its answer has come, so that the server can tell a
// double tap from a form that is sent again on purpose (accounts/repeats.py).
{
  const keys = new Map();
  const TAPS = ["click", "submit"];

  const keyFor = (address) => {
    if (!keys.has(address)) keys.set(address, crypto.getRandomValues(new Uint32Array(4)).join("-"));
    return keys.get(address);
  };

  // A whole page. Its key outlives a refresh of the panel that holds the form, but not a return to the page.
  addEventListener("pageshow", (event) => event.persisted && keys.clear());
  addEventListener("page:shown", () => keys.clear());
  addEventListener("submit", ({ target: form, defaultPrevented }) => {
    if (defaultPrevented || form.getAttribute("method") !== "post") return;
    const field = form.elements.submit_key || form.appendChild(document.createElement("input"));
    Object.assign(field, { type: "hidden", name: "submit_key", value: keyFor("page") });
  });

  // htmx would hold a second tap until the first was answered, and then send it as a new one.
  addEventListener("htmx:confirm", ({ detail: { elt, verb, triggeringEvent } }) => {
    if (verb === "post" && triggeringEvent && TAPS.includes(triggeringEvent.type)) htmx.trigger(elt, "htmx:abort");
  });

  addEventListener("htmx:configRequest", ({ detail: { verb, path, headers, parameters, triggeringEvent } }) => {
    if (verb !== "post") return;
    const byHand = triggeringEvent && [...TAPS, "change"].includes(triggeringEvent.type);
    // A refreshed panel has a new token, and has shown what the last tap did.
    headers["Submit-Key"] = byHand ? keyFor(path) + (parameters.csrfmiddlewaretoken || "") : "";
  });

  addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
    if (xhr.status < 500) keys.delete(requestConfig.path);
  });
}
