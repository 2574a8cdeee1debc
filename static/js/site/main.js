// What every page does.

import "./awake.js";
import "./sound.js";
import "./taps.js";
import "./visit.js";
