// While the Partners switch is on, a form offers only the seats that it takes. The server checks that too.

export function holdSeats(partners) {
  const size = partners.form.elements.size;
  let before = size.value;
  function hold() {
    if (partners.checked) size.value = partners.dataset.seats;
    for (const choice of size) choice.disabled = partners.checked && choice.value !== size.value;
  }
  partners.addEventListener("change", () => {
    if (partners.checked) before = size.value;
    else size.value = before;
    hold();
  });
  hold();
}
