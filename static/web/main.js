// What every page does.

import "./awake.js";
import "./socket.js";
import "./sound.js";
import "./taps.js";
import "./visit.js";
