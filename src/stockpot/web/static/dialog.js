// The dialog that opens over a screen, and the toast that passes under it.
import { parse } from "./morph.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
const toasts = document.getElementById("toasts");
let fading;

export function openDialog(content) {
  body.replaceChildren(content);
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
  dialog.close();
}

export function toast(content) {
  const home = dialog.open ? dialog : document.body;
  if (toasts.parentNode !== home) home.append(toasts);
  toasts.replaceChildren(content);
  clearTimeout(fading);
  fading = setTimeout(() => toasts.replaceChildren(), 3500 + 45 * content.textContent.length);
}

export function notice(text, tone) {
  const made = parse(`<div class="toast ${tone}"><p class="said"></p></div>`).firstElementChild;
  made.firstElementChild.textContent = text;
  return made;
}

dialog.addEventListener("click", (event) => {
  const button = event.target.closest("[data-close]");
  if (button) closeDialog();
  if (button?.dataset.close === "top") scrollTo(0, 0);
});
dialog.addEventListener("pointerdown", (event) => {
  // A tap beside a dialog closes it, unless that would lose what was typed there.
  if (event.target === dialog && !body.querySelector(".fields")) closeDialog();
});
