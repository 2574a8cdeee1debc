// Sends the form at once, so that the e-mail's link takes one click.
// A scanner that only fetches this page stops nothing.

import { onPage } from "../site/visit.js";

onPage("#stop-at-once", () => document.getElementById("stop-at-once").submit());
