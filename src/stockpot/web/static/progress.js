// The bar that shows while the server is slow to answer, with how far it says that it has come.
import { parse } from "./morph.js";

const WAIT_MS = 500;
const POLL_MS = 300;
const home = document.getElementById("progress");
const BAR = `<div><label for="progress-bar"></label><b aria-hidden="true"></b><progress id="progress-bar"></progress></div>`;
// Requests that have been slow, the one on show first.
const slow = new Set();

function draw() {
  const [job] = slow;
  if (!job) return home.replaceChildren();
  // An open dialog covers the rest of the page, and hides it from screen readers.
  const parent = document.querySelector("dialog[open]") ?? document.body;
  if (home.parentNode !== parent) parent.append(home);
  if (!home.firstChild) home.append(parse(BAR));
  const [words, figure, bar] = home.firstChild.children;
  const { doing = "Working", share } = job.report;
  // Writing the same words again would have them read out again.
  if (words.textContent !== `${doing}…`) words.textContent = `${doing}…`;
  figure.textContent = share === undefined ? "" : `${Math.floor(100 * share)}%`;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

// Follows a request until its `stop`. `heard` counts the times that the server was still at it.
export function follow(id, page = location, whenOver = () => {}) {
  const job = { report: {}, heard: 0, stop };
  const url = new URL(`progress?${new URLSearchParams({ of: id })}`, page);
  let timer = setTimeout(poll, WAIT_MS);
  async function poll() {
    slow.add(job);
    draw();
    const answer = await fetch(url).catch(() => null);
    if (answer?.status === 200) {
      job.heard++;
      job.report = await answer.json().catch(() => job.report);
    }
    if (answer?.status === 204) whenOver();
    if (!slow.has(job)) return;
    draw();
    timer = setTimeout(poll, POLL_MS);
  }
  function stop() {
    clearTimeout(timer);
    slow.delete(job);
    draw();
  }
  return job;
}

// Follows the loading of another page, which may be cancelled with no event to say so.
export function leaveFor(address) {
  const page = new URL(address, location);
  if (page.origin !== location.origin) return;
  const { stop } = follow(page.pathname, page, () => stop());
  addEventListener("pagehide", stop, { once: true });
}

addEventListener("click", ({ target, defaultPrevented }) => {
  const link = target.closest("a[href]:not([download], [href^='#'])");
  if (link && !defaultPrevented) leaveFor(link.href);
});
