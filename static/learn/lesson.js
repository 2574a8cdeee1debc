// A lesson's page. The table's own scripts play it, and this sends their messages as requests, not on a socket.

import { sendBy } from "../table/connection.js";
import { $, status, table, toast } from "../table/dom.js";
import { callbacks } from "../table/main.js";
import { onPage } from "../web/visit.js";

const NO_SIGNAL = "That didn’t get through. Nothing is lost, so try again.";
const FAILURES = ["htmx:sendError", "htmx:timeout", "htmx:responseError"];

onPage("#lesson-wire", (signal) => {
  const wire = $("#lesson-wire");
  let whole = false;

  sendBy((action, details) => {
    // The last step's captions must not hang over the next.
    if (action === "next") $("#effects").replaceChildren();
    const values = { action, match: table().match, seen: status().version, ...details };
    // A failure also comes as an event, which is handled below.
    htmx.ajax("POST", wire.dataset.url, { source: wire, values }).catch(() => {});
    return true;
  }, signal);

  wire.addEventListener("htmx:beforeSwap", ({ detail }) => {
    whole = detail.serverResponse.includes('<div id="stage"');
    callbacks.before();
  });
  wire.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== wire) return;
    callbacks.after(whole);
    if (whole && !$(".overlay")) $("#onward button")?.focus();
  });
  for (const failure of FAILURES) {
    wire.addEventListener(failure, ({ target }) => {
      callbacks.lost();
      toast(target === wire ? NO_SIGNAL : "Waiting for a signal…");
    });
  }
});
