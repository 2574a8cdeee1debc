// Refuses a file that is too large before any data is spent on sending it.
addEventListener("change", ({ target: input }) => {
  if (!input.dataset.mostBytes) return;
  const tooLarge = input.files[0]?.size > Number(input.dataset.mostBytes);
  input.setCustomValidity(tooLarge ? input.dataset.tooLarge : "");
  input.reportValidity();
});
