// An event's clock does not wait for a lesson, and the lesson keeps its place.

import { onPage } from "../web/visit.js";
import { goToTableWhenSeated } from "./seating.js";

onPage('[data-seats-for="any"]', goToTableWhenSeated);
