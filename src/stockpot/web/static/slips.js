// What to write down stays until it is dismissed, which this browser remembers for this seat.
const KEPT = 200;
const name = `written${new URL(".", location).pathname}`;
const written = () => JSON.parse(localStorage.getItem(name) ?? "[]");
const slips = () => [...document.querySelectorAll("[data-slip]")];

function show() {
  const done = written();
  for (const slip of slips()) slip.hidden = done.includes(slip.dataset.slip);
}

export function dismissSlips() {
  const shown = slips().filter((slip) => !slip.hidden).map((slip) => slip.dataset.slip);
  localStorage.setItem(name, JSON.stringify([...written(), ...shown].slice(-KEPT)));
  show();
}

show();
document.addEventListener("redrawn", show);
addEventListener("storage", show);
