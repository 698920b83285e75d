// One tap does one thing. The page may change between the halves of a double tap, and even be
// another page, so the second half is known by its time and place.
const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;
// Each tap on one of these counts, as long as it has stayed under the finger.
const REPEATS = "[data-taps] button, input, select, textarea, label";
let last = JSON.parse(sessionStorage.getItem("tap"));
let repeats = null;

function isEcho({ detail, clientX, clientY, target, timeStamp }) {
  if (!detail || !last || repeats?.contains(target) || repeats?.control === target) return false;
  const since = performance.timeOrigin + timeStamp - last.time;
  return since < DOUBLE_TAP_MS && Math.hypot(clientX - last.x, clientY - last.y) < FINGER_PX;
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

// Something else is under the finger. After a slow answer, an impatient tap may be on its way.
export function shifted() {
  if (last) last.time = performance.timeOrigin + performance.now();
}

// A field takes focus before it is clicked.
document.addEventListener("mousedown", (event) => isEcho(event) && swallow(event), true);
document.addEventListener("click", (event) => {
  if (isEcho(event)) return swallow(event);
  if (!event.detail) return;
  last = { time: performance.timeOrigin + event.timeStamp, x: event.clientX, y: event.clientY };
  repeats = event.target.closest(REPEATS);
}, true);

addEventListener("pagehide", () => {
  shifted();
  sessionStorage.setItem("tap", JSON.stringify(last));
});
