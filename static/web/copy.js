// A button that copies the field or text which its data-copy names.

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  if (field.select) field.select();
  else getSelection().selectAllChildren(field);
  // The clipboard API is missing on the plain-HTTP address of a home network.
  const copied = await navigator.clipboard?.writeText(field.value ?? field.textContent).then(() => true, () => false);
  const label = button.querySelector("span");
  label.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => (label.textContent = "Copy"), 2000);
});
