// Sends every form without leaving the page, and shows the answer where it belongs.
import { send } from "./send.js";
import { closeDialog, openDialog, toast } from "./dialog.js";

const DOUBLE_TAP_MS = 400;
const PREVIEW_MS = 450;
let taps = Promise.resolve();
let lastTap = null;
let previewTimer;

function show({ ok, content, go }, form) {
  if (go) return location[form.matches("[data-join]") ? "replace" : "assign"](go);
  const alert = form?.querySelector("[data-alert]");
  const result = form?.querySelector("[data-result]");
  alert?.replaceChildren();
  if (!ok) {
    const expect = form?.elements._expect;
    if (expect && content.dataset.revision) expect.value = content.dataset.revision;
    // The footer has room for the reason alone.
    result?.replaceChildren(...content.querySelectorAll("[data-unmapped]"));
    return alert ? alert.replaceChildren(content) : toast(content);
  }
  if (!content) return;
  const done = "done" in content.dataset;
  if (done && form && !("keep" in form.dataset)) form.reset();
  if (result && !done && !content.matches("[data-asks]")) return result.replaceChildren(content);
  if (!content.matches(".toast")) return openDialog(content);
  closeDialog();
  toast(content);
}

export async function load(url) {
  show(await send(url));
}

// For a button that stands inside another form.
export async function post(button) {
  const { post: url, fields, go } = button.dataset;
  const pairs = Object.entries(JSON.parse(fields)).flatMap(([name, all]) => all.map((v) => [name, v]));
  const answer = await send(url, new URLSearchParams(pairs));
  if (!answer.ok) return toast(answer.content);
  closeDialog();
  if (location.pathname !== new URL(go, location).pathname) location.assign(go);
}

function showResult(form) {
  form.querySelector("[data-result]")?.scrollIntoView({ block: "nearest" });
}

async function preview(form, reveal) {
  const body = new FormData(form);
  body.set(form.dataset.preview, "true");
  const turn = (form.turn = {});
  const answer = await send(form.getAttribute("action"), body);
  if (form.turn !== turn) return;
  show(answer, form);
  if (answer.ok) form.querySelector("[data-save]").removeAttribute("aria-disabled");
  if (reveal) showResult(form);
}

async function submit(form, button) {
  const url = form.getAttribute("action") ?? location.pathname;
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  if (form.getAttribute("method") !== "post") return load(`${url}?${new URLSearchParams(body)}`);
  if ("taps" in form.dataset) {
    // Each tap on the pot counts, in the order made.
    taps = taps.then(async () => show(await send(url, body)));
    return;
  }
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  try {
    clearTimeout(previewTimer);
    if (form.dataset.preview && body.has(form.dataset.preview)) await preview(form);
    else show(await send(url, body), form);
    showResult(form);
  } finally {
    form.removeAttribute("aria-busy");
  }
}

document.addEventListener("submit", (event) => {
  if (event.target.matches("[role=search]")) return;
  event.preventDefault();
  if (!event.submitter?.hasAttribute("aria-disabled")) submit(event.target, event.submitter);
});

// The page may change between the two halves of a double tap, so the second is known by its place.
document.addEventListener("click", (event) => {
  if (!event.detail) return;
  const button = event.target.closest("button");
  const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  if (lastTap && tap.time - lastTap.time < DOUBLE_TAP_MS && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < 24) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = button?.type === "submit" && !button.closest("[data-taps]") ? tap : null;
  }
}, true);

// Only what has been previewed can be saved.
document.addEventListener("input", ({ target: { form, type }, inputType }) => {
  if (!form || !("preview" in form.dataset)) return;
  form.turn = null;
  form.querySelector("[data-save]").setAttribute("aria-disabled", "true");
  clearTimeout(previewTimer);
  // Scrolling to the preview would pull a field away from someone who is still typing in it.
  const whole = type === "file" || (type === "textarea" && inputType === "insertFromPaste");
  if (form.checkValidity()) previewTimer = setTimeout(preview, PREVIEW_MS, form, whole);
});
