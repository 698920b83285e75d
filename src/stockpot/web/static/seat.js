// A seat's pages have a secret path. Local storage, which unlike a cookie belongs to one port,
// remembers every seat that this browser has taken, so that a plain address such as /kitchen leads
// to one of them, and the others can be offered.
const SEATS_KEPT = 12;
const WAIT_MS = 1_500;
export const [, table, seat, page] = location.pathname.match(/^(\/t\/[^/]+|)(\/s\/[^/]+|)(.*)$/);
const { refused, seat: name } = document.body.dataset;
const others = JSON.parse(localStorage.getItem("seats") ?? "[]").filter(
  (other) => other.table !== table || (other.seat !== seat && other.name !== name),
);

async function opens(address) {
  const answer = await fetch(address, { redirect: "manual" }).catch(() => null);
  return answer?.ok || answer?.type === "opaqueredirect";
}

async function working(seats) {
  const open = await Promise.all(seats.map((each) => opens(`${each.table}${each.seat}/`)));
  return seats.filter((_, n) => open[n]);
}

// The game master's seat, or else the latest. One that is shut may yet open, so it is the last resort.
async function goToSeat(seats) {
  const open = seats.length > 1 ? await working(seats) : [];
  const best = open.find((each) => each.hosts) ?? open[0] ?? seats[0];
  location.replace(table + best.seat + page + location.search);
}

async function offer(list, seats) {
  for (const each of await working(seats)) {
    const link = { className: "button", href: `${each.table}${each.seat}/`, textContent: each.name };
    list.append(Object.assign(document.createElement("a"), link));
    list.hidden = false;
  }
}

// A link works again when its character returns to the party.
async function waitToBeLetIn() {
  if (!document.hidden && (await opens(location.href))) location.reload();
  else setTimeout(waitToBeLetIn, WAIT_MS);
}

const here = others.filter((other) => other.table === table);
const list = document.querySelector("[data-seats]");
if (seat && name) {
  const own = { table, seat, name, hosts: "hosts" in document.body.dataset };
  localStorage.setItem("seats", JSON.stringify([own, ...others].slice(0, SEATS_KEPT)));
}
if (!seat && refused === "401" && here.length) goToSeat(here);
else if (list) offer(list, refused && !table ? others : here);
if (seat && refused === "401") setTimeout(waitToBeLetIn, WAIT_MS);
