// Searching and filtering happen here, so that they keep up with typing. A pantry that is too large
// for a page is searched by the server as well.
import { searchFor } from "./live.js";

const TYPING_MS = 250;
const search = document.querySelector("[data-search]");
// Without accents or punctuation, since keyboards differ in their apostrophes and dashes.
const fold = (text) => text.replace(/[`´ʼ−]/g, "").normalize("NFKD").replace(/[\p{M}\p{P}]/gu, "").toLowerCase();
const shelves = document.querySelector(".shelves");
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };
let group = null;
let lastFocused = null;
let isPartial = false;
let typing;

const inSight = () => [...shelves.querySelectorAll("[data-shelf]:not([hidden]) [data-item]:not([hidden])")];

// The shelves are one stop for Tab, or a large pantry would stand between a keyboard and the pot.
function placeTabStop() {
  const items = inSight();
  const stop = items.includes(lastFocused) ? lastFocused : items[0];
  for (const item of items) item.tabIndex = item === stop ? 0 : -1;
}

function step(event) {
  const items = inSight();
  const at = items.indexOf(event.target);
  if (at < 0 || !(event.key in STEPS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  items[Math.max(0, Math.min(items.length - 1, at + STEPS[event.key]))].focus();
}

function refresh() {
  const words = fold(search.value).split(/\s+/);
  const inPot = new Map([...document.querySelectorAll("[data-portions]")].map((b) => [b.value, b.dataset.portions]));
  let found = false;
  for (const shelf of document.querySelectorAll("[data-shelf]")) {
    const heading = shelf.querySelector("h2")?.textContent ?? "";
    let any = false;
    for (const item of shelf.querySelectorAll("[data-item]")) {
      const text = fold(`${item.textContent} ${heading}`);
      item.hidden = !words.every((word) => text.includes(word));
      any ||= !item.hidden;
      if (inPot.has(item.value)) item.dataset.inPot = inPot.get(item.value);
      else delete item.dataset.inPot;
    }
    shelf.hidden = !any || (group !== null && group !== shelf.dataset.shelf);
    found ||= !shelf.hidden;
  }
  document.querySelector("[data-nothing]").hidden = found;
  if (shelves) placeTabStop();
  for (const button of document.querySelectorAll("[data-group]")) {
    button.setAttribute("aria-pressed", button.dataset.group === group);
  }
}

export function toggleGroup(button) {
  group = group === button.dataset.group ? null : button.dataset.group;
  refresh();
}

shelves?.addEventListener("keydown", step);
shelves?.addEventListener("focusin", ({ target }) => {
  lastFocused = target;
  placeTabStop();
});

if (search) {
  refresh();
  search.addEventListener("input", () => {
    refresh();
    isPartial ||= Boolean(document.querySelector("[data-left-out]"));
    clearTimeout(typing);
    if (isPartial) typing = setTimeout(searchFor, TYPING_MS, search.value);
  });
  document.addEventListener("redrawn", refresh);
}
