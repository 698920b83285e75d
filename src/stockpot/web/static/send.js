// Talking to the server. Each request has one id through all its retries, so it acts once.
import { parse } from "./morph.js";
import { notice } from "./dialog.js";

const PATIENCE_MS = 60_000;
const PAUSES_MS = [300, 1000, 2500];
// Requests that got no answer, by what they sent. Sending one again reuses its id.
const unanswered = new Map();

function newId() {
  // randomUUID needs HTTPS, which a table on a home network does not have.
  return crypto.getRandomValues(new BigUint64Array(2)).join("-");
}

// An answer that stalls or is cut off halfway counts as none.
async function fetchWhole(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout?.(PATIENCE_MS) });
  await response.clone().blob();
  return response;
}

async function persist(url, options) {
  for (const pause of [...PAUSES_MS, null]) {
    const response = await fetchWhole(url, options).catch(() => null);
    if (response && ![502, 504].includes(response.status)) return response;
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

// Resolves to whether it worked, and what to show or where to go.
export async function send(url, body) {
  const what = JSON.stringify([url, ...(body ?? [])], ["name", "size", "lastModified"]);
  const id = unanswered.get(what) ?? newId();
  unanswered.delete(what);
  const headers = { "Stockpot-Page": "1", "Idempotency-Key": id };
  const response = await persist(url, { method: body ? "POST" : "GET", body, headers });
  if (!response) {
    unanswered.set(what, id);
    return { content: notice("The table cannot be reached. Try again: it will not count twice.", "bad") };
  }
  const { ok } = response;
  const type = response.headers.get("Content-Type") ?? "";
  const disposition = response.headers.get("Content-Disposition");
  if (disposition) return { ok, content: await save(response, disposition) };
  if (type.includes("html")) return { ok, content: parse(await response.text()).firstElementChild };
  const { go, error } = type.includes("json") ? await response.json() : {};
  if (ok) return { ok, go };
  return { content: notice(error ?? "Something went wrong in Stockpot. See its terminal.", "bad") };
}
