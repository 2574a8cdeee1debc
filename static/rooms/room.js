// The waiting room: keeping a half-typed name through a refresh.

import "../web/copy.js";
import "./withdraw.js";

const callbacks = Idiomorph.defaults.callbacks;
const others = callbacks.beforeAttributeUpdated;
callbacks.beforeAttributeUpdated = (name, element, change) =>
  name === "value" && element.hasAttribute("data-keep") ? false : others(name, element, change);
