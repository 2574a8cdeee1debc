// The waiting room: copying its link, and keeping a half-typed name through a refresh.

const callbacks = Idiomorph.defaults.callbacks;
const others = callbacks.beforeAttributeUpdated;
callbacks.beforeAttributeUpdated = (name, element, change) =>
  name === "value" && element.hasAttribute("data-keep") ? false : others(name, element, change);

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API is missing on the plain-HTTP address of a home network.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  const label = button.querySelector("span");
  label.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => (label.textContent = "Copy"), 2000);
});
