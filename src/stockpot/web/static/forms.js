// Sends every form without leaving the page, and shows the answer where it belongs.
import { send, settle } from "./send.js";
import { closeDialog, openDialog, toast } from "./dialog.js";
import { dimSave, previewed, showResult } from "./preview.js";
import { leaveFor } from "./progress.js";

const PREVIEW_MS = 450;
let taps = Promise.resolve();
let previewTimer;

// A control acts once at a time. One that leads to another page stays busy until that has come.
async function whileBusy(control, work) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  let leaving;
  try {
    leaving = await work();
  } finally {
    if (!leaving) control.removeAttribute("aria-busy");
  }
}

function show({ ok, content, go }, form) {
  if (go) {
    leaveFor(go);
    return location[form.matches("[data-join]") ? "replace" : "assign"](go);
  }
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
export function post(button) {
  const { post: url, fields, go } = button.dataset;
  const pairs = Object.entries(JSON.parse(fields)).flatMap(([name, all]) => all.map((v) => [name, v]));
  whileBusy(button, async () => {
    const answer = await send(url, new URLSearchParams(pairs));
    if (!answer.ok) return toast(answer.content);
    if (location.pathname === new URL(go, location).pathname) return closeDialog();
    location.assign(go);
    return true;
  });
}

async function preview(form, reveal) {
  const body = new FormData(form);
  body.set(form.dataset.preview, "true");
  const turn = (form.turn = {});
  const answer = await send(form.getAttribute("action"), body, form);
  if (form.turn !== turn) return;
  show(answer, form);
  if (reveal) showResult(form);
  if (answer.ok) previewed(form);
  else dimSave(form);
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
  whileBusy(form, async () => {
    clearTimeout(previewTimer);
    if (form.dataset.preview && body.has(form.dataset.preview)) return preview(form, true);
    const answer = await send(url, body, form);
    show(answer, form);
    showResult(form);
    return answer.go;
  });
}

document.addEventListener("submit", (event) => {
  if (event.target.matches("[role=search]")) return leaveFor(event.target.action);
  event.preventDefault();
  if (event.submitter?.dataset.save === "unread") showResult(event.target);
  else if (!event.submitter?.hasAttribute("aria-disabled")) submit(event.target, event.submitter);
});

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const control of document.querySelectorAll("[aria-busy]")) control.removeAttribute("aria-busy");
});

document.addEventListener("redrawn", () =>
  settle((content, form) => {
    if (form?.closest("dialog")) closeDialog();
    toast(content);
  }),
);

document.addEventListener("input", ({ target, inputType }) => {
  const { form, type, name } = target;
  // Of a file and the text pasted beside it, the later replaces the other.
  const rival = form?.elements.namedItem(type === "file" ? `paste:${name}` : target.dataset.insteadOf ?? "");
  if (rival && target.value) rival.value = "";
  if (!form || !("preview" in form.dataset)) return;
  form.turn = null;
  dimSave(form);
  clearTimeout(previewTimer);
  // Scrolling to the preview would pull a field away from someone who is still typing in it.
  const whole = type === "file" || (type === "textarea" && inputType === "insertFromPaste");
  if (form.checkValidity()) previewTimer = setTimeout(preview, PREVIEW_MS, form, whole);
});
