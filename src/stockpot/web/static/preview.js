// Only what has been previewed can be saved, and only once that preview has been in sight.
const HEADING_PX = 64;

const resultOf = (form) => form.querySelector("[data-result]");

export function showResult(form) {
  resultOf(form)?.scrollIntoView({ block: "nearest" });
}

// One that is too long for the dialog is in sight once it fills it.
function inSight(form) {
  const { top, bottom } = resultOf(form).getBoundingClientRect();
  const footer = form.querySelector("footer").getBoundingClientRect();
  return bottom <= footer.top + 1 || top <= form.closest("dialog").getBoundingClientRect().top + HEADING_PX;
}

function lightSave() {
  const save = document.querySelector("[data-save=unread]");
  if (!save || !inSight(save.form)) return;
  save.dataset.save = "";
  save.removeAttribute("aria-disabled");
}

export function dimSave(form) {
  const save = form.querySelector("[data-save]");
  save.dataset.save = "";
  save.setAttribute("aria-disabled", "true");
}

export function previewed(form) {
  dimSave(form);
  form.querySelector("[data-save]").dataset.save = "unread";
  lightSave();
}

document.addEventListener("scroll", lightSave, true);
addEventListener("resize", lightSave);
document.addEventListener("toggle", lightSave, true);
