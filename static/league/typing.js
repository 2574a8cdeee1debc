// A live part changes without wiping a half-typed name, or closing a question that is being read.

const KEPT = new Map([
  ["value", "[data-keep]"],
  ["open", "details.confirm"],
]);

const callbacks = Idiomorph.defaults.callbacks;
const others = callbacks.beforeAttributeUpdated;
callbacks.beforeAttributeUpdated = (name, element, change) =>
  KEPT.has(name) && element.matches(KEPT.get(name)) ? false : others(name, element, change);
