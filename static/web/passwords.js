// Lets people read the password that they are typing.

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-reveal]");
  if (!button) return;
  const input = document.getElementById(button.dataset.reveal);
  const showing = input.type === "password";
  // A phone would capitalise and "correct" plain text.
  Object.assign(input, { type: showing ? "text" : "password", autocapitalize: "none", spellcheck: false });
  input.setAttribute("autocorrect", "off");
  button.firstChild.data = showing ? "Hide" : "Show";
});

// Browsers remember what is sent from a text field, and offer it to the next person.
addEventListener("submit", ({ target }) => {
  for (const button of target.querySelectorAll("[data-reveal]")) {
    if (document.getElementById(button.dataset.reveal).type === "text") button.click();
  }
});
