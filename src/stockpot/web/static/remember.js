// A choice marked `data-remember` is as this browser last left it.
import { table } from "./seat.js";

const name = (select) => `choice${table}/${select.dataset.remember}`;

function restore() {
  for (const select of document.querySelectorAll("[data-remember]")) {
    const value = localStorage.getItem(name(select));
    if (value !== select.value && [...select.options].some((option) => option.value === value)) select.value = value;
  }
}

restore();
document.addEventListener("redrawn", restore);
document.addEventListener("change", ({ target }) => {
  if (target.dataset.remember) localStorage.setItem(name(target), target.value);
});
