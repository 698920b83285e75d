// The dialog that opens over a screen, and the toast that passes under it.
import { parse } from "./morph.js";
import { shifted } from "./taps.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
const toasts = document.getElementById("toasts");
let fading, filledIn, pressed;

export function openDialog(content) {
  body.replaceChildren(content);
  filledIn = false;
  shifted();
  if (!body.querySelector("#dialog-title")) body.querySelector("h2, h3, p")?.setAttribute("id", "dialog-title");
  toasts.replaceChildren();
  if (!dialog.open) dialog.showModal();
  // On a phone, focusing a field would raise the keyboard over a form not yet read.
  const typing = matchMedia("(hover: hover)").matches;
  const field = typing && body.querySelector("input:not([type=hidden]), select");
  (field || dialog).focus();
  dialog.scrollTop = 0;
}

export function closeDialog() {
  if (dialog.open) shifted();
  dialog.close();
}

export function toast(content) {
  const home = dialog.open ? dialog : document.body;
  if (toasts.parentNode !== home) home.append(toasts);
  toasts.replaceChildren(content);
  clearTimeout(fading);
  if ("stays" in content.dataset) return;
  // It takes taps while it fades, so that one aimed at it never reaches what lies under it.
  const fade = () => content.animate({ opacity: 0 }, 400).finished.then(() => content.remove());
  fading = setTimeout(fade, 3500 + 45 * content.textContent.length);
}

export function notice(text, tone) {
  const made = parse(`<div class="toast ${tone}"><p class="said"></p></div>`).firstElementChild;
  made.firstElementChild.textContent = text;
  return made;
}

// Closes the dialog, unless that would lose what was filled in. Only its Close button does that.
function dismiss(event) {
  event.preventDefault();
  if (filledIn) toast(notice("To discard what you have filled in, use the ✕ at the top.", "bad"));
  else closeDialog();
}

toasts.addEventListener("click", () => toasts.replaceChildren());
dialog.addEventListener("input", () => (filledIn = true));
dialog.addEventListener("pointerdown", ({ target }) => (pressed = target));
dialog.addEventListener("click", (event) => {
  const button = event.target.closest("[data-close]");
  if (button) closeDialog();
  if (button?.dataset.close === "top") scrollTo(0, 0);
  // Beside the dialog, and not by dragging out of it.
  if (event.target === dialog && pressed === dialog) dismiss(event);
});
// A browser lets only the first of two cancels be refused, so Escape is stopped at the key.
document.addEventListener("keydown", (event) => dialog.open && event.key === "Escape" && dismiss(event));
dialog.addEventListener("cancel", (event) => event.target === dialog && dismiss(event));
dialog.addEventListener("close", () => document.body.append(toasts));
