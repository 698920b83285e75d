// A seat's pages have a secret path. Local storage, which unlike a cookie belongs to one port,
// remembers it, so that a plain address such as /kitchen leads there.
const [, table, seat, page] = location.pathname.match(/^(\/t\/[^/]+|)(\/s\/[^/]+|)(.*)$/);
const { refused } = document.body.dataset;
const name = `seat${table}`;

if (seat && !refused) localStorage.setItem(name, seat);
if (!seat && refused === "401" && localStorage.getItem(name)) {
  location.replace(table + localStorage.getItem(name) + page + location.search);
}
