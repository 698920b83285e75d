// Follows the table's stream, and catches up after a sleep or a lost connection.
// A stream speaks at once, and then every 15 s. One that does not is being held back by a proxy, so
// for a while the page polls: it asks for streams that end at the next change.
import { morph, parse } from "./morph.js";

const FIRST_WORD_MS = 2_000;
const SILENCE_MS = 25_000;
const RETRY_MS = 1_500;
const POLL_FOR_MS = 600_000;
const POLL_WAIT_SECONDS = 14;
const TICK_MS = 1_000;
const SLEEP_MS = 5_000;
const page = document.body.dataset;
const offline = document.getElementById("offline");
let stream, timer;

function after(delay, act) {
  clearTimeout(timer);
  timer = setTimeout(act, delay);
}

function holdFocus(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function show({ stamp, regions }) {
  for (const [id, html] of Object.entries(regions)) {
    const region = document.getElementById(`live-${id}`);
    if (!region) return location.reload();
    const hadFocus = region.querySelector(":focus-visible");
    morph(region, parse(html));
    // A keyboard would otherwise start again from the top of the page.
    if (hadFocus && !hadFocus.isConnected) holdFocus(region.parentNode);
  }
  page.stamp = stamp;
  offline.hidden = true;
  document.dispatchEvent(new Event("redrawn"));
}

function hangUp() {
  stream?.close();
  clearTimeout(timer);
}

async function lost() {
  hangUp();
  after(RETRY_MS, outOfTouch);
  // A stream cannot say why it was refused. The page itself can.
  const answer = await fetch(location.href).catch(() => null);
  if ([401, 403].includes(answer?.status)) location.reload();
}

function outOfTouch() {
  offline.hidden = false;
  connect();
}

function heldBack() {
  sessionStorage.setItem("polls-until", Date.now() + POLL_FOR_MS);
  connect();
}

// The first poll does not wait, so that the page soon knows that it is in touch.
function connect(wait = 0) {
  hangUp();
  // Browsers allow a site only six connections, so a tab out of sight gives its own up.
  if (document.hidden) return;
  const polls = Date.now() < Number(sessionStorage.getItem("polls-until"));
  const url = new URL(page.live, location);
  url.searchParams.set("seen", page.stamp);
  if (polls) url.searchParams.set("wait", wait);
  const heard = () => after(SILENCE_MS, polls ? outOfTouch : heldBack);
  stream = new EventSource(url);
  stream.onmessage = (event) => {
    heard();
    show(JSON.parse(event.data));
    if (polls) connect(POLL_WAIT_SECONDS);
  };
  stream.addEventListener("ping", heard);
  stream.addEventListener("gone", () => location.reload());
  stream.onerror = lost;
  if (polls) heard();
  else after(FIRST_WORD_MS, heldBack);
}

// Has the page's regions sent afresh, for what has been typed into its search box.
export function searchFor(text) {
  const url = new URL(page.live, location);
  url.searchParams.set("search", text);
  page.live = url;
  page.stamp = "";
  connect();
}

// A device may wake with a dead connection and no event to say so. Its clock has jumped, though.
function watchForSleep(last = Date.now()) {
  const now = Date.now();
  if (now - last > SLEEP_MS) connect();
  setTimeout(watchForSleep, TICK_MS, now);
}

if (page.live) {
  connect();
  watchForSleep();
  document.addEventListener("visibilitychange", () => connect());
  addEventListener("online", () => connect());
  addEventListener("pagehide", hangUp);
}
// The Back button may bring a page back as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && (page.live ? connect() : location.reload()));
