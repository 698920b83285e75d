// Talking to the server. Each request has one id through all its retries, so it acts once.
import { parse } from "./morph.js";
import { notice } from "./dialog.js";
import { follow } from "./progress.js";

const PATIENCE_MS = 60_000;
const PAUSES_MS = [300, 1000, 2500];
// Posts that got no answer, by what they sent. Sending one again reuses its id, until `settle`
// has told its sender that it counted.
const unanswered = new Map();

function newId() {
  // randomUUID needs HTTPS, which a table on a home network does not have.
  return crypto.getRandomValues(new BigUint64Array(2)).join("-");
}

// An answer that stalls or is cut off halfway counts as none. A job that is under way is waited for.
async function fetchWhole(url, options, job) {
  const patience = new AbortController();
  let heard = job?.heard;
  const timer = setInterval(() => {
    if (heard === job?.heard) patience.abort();
    heard = job?.heard;
  }, PATIENCE_MS);
  try {
    const response = await fetch(url, { ...options, signal: patience.signal });
    await response.clone().blob();
    return response;
  } finally {
    clearInterval(timer);
  }
}

// A proxy's word that it could not reach the table. Stockpot's own crash is a plain 500.
const isProxyFailure = ({ status, headers }) => status > 500 && !headers.has("Stockpot");

async function persist(url, options, job) {
  for (const pause of [...PAUSES_MS, null]) {
    const response = await fetchWhole(url, options, job).catch(() => null);
    if (response && !isProxyFailure(response)) return response;
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return null;
}

async function save(response, disposition) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = decodeURIComponent(disposition.split("''")[1]);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const content = notice(`Downloaded ${link.download}.`, "good");
  content.dataset.done = "";
  return content;
}

// Asks what became of each unanswered post, and tells of those that counted.
export async function settle(tell) {
  for (const [what, lost] of [...unanswered]) {
    const response = await fetchWhole(`counted/${lost.id}`, {}).catch(() => null);
    const html = response?.status === 200 && (await response.text());
    if (!html || unanswered.get(what) !== lost) continue;
    unanswered.delete(what);
    tell(parse(html).firstElementChild, lost.form);
  }
}

// A browser refuses to read a file that has changed since it was chosen, so that choice is dropped.
async function changedFile(form) {
  for (const input of form?.querySelectorAll("[type=file]") ?? []) {
    const [file] = input.files;
    if (!file || (await file.arrayBuffer().catch(() => null))) continue;
    input.value = "";
    return file;
  }
}

// Resolves to whether it worked, and what to show or where to go.
export async function send(url, body, form) {
  const changed = await changedFile(form);
  if (changed) return { content: notice(`${changed.name} has changed since you chose it. Choose it again.`, "bad") };
  const what = JSON.stringify([url, ...(body ?? [])], ["name", "size", "lastModified"]);
  const id = unanswered.get(what)?.id ?? newId();
  unanswered.delete(what);
  const headers = { "Stockpot-Page": "1", "Idempotency-Key": id };
  const job = follow(id);
  const response = await persist(url, { method: body ? "POST" : "GET", body, headers }, job).finally(job.stop);
  if (!response) {
    if (body) unanswered.set(what, { id, form });
    return { content: notice("The table cannot be reached. Try again: it will not count twice.", "bad") };
  }
  const { ok, status } = response;
  if (!ok && status < 500 && !response.headers.has("Stockpot")) {
    const why = status === 413 ? "That is too large for" : `That was refused (${status}) by`;
    return { content: notice(`${why} the proxy in front of Stockpot.`, "bad") };
  }
  const type = response.headers.get("Content-Type") ?? "";
  const disposition = response.headers.get("Content-Disposition");
  if (disposition) return { ok, content: await save(response, disposition) };
  if (type.includes("html")) return { ok, content: parse(await response.text()).firstElementChild };
  const { go, error } = type.includes("json") ? await response.json() : {};
  if (ok) return { ok, go };
  const advice = "hosts" in document.body.dataset ? "The window where you started it says more." : "Tell your game master.";
  return { content: notice(error ?? `Something went wrong in Stockpot. ${advice}`, "bad") };
}
