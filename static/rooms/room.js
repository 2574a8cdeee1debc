// The waiting room: keeping a half-typed name, and whatever has been unfolded, through a refresh.

import "../web/copy.js";
import "./withdraw.js";

const callbacks = Idiomorph.defaults.callbacks;
const others = callbacks.beforeAttributeUpdated;
callbacks.beforeAttributeUpdated = (name, element, change) => {
  const kept = (name === "value" && element.hasAttribute("data-keep")) || (name === "open" && element.matches("#waiting details"));
  return kept ? false : others(name, element, change);
};
