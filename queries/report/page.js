"use strict";
// Text from input files reaches the page only as text nodes.

const PAGE = 200;
const { snapshots, entries, texts } = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const hasWeights = document.querySelector("[data-sort=weight]") !== null;
const view = { sort: null, direction: 1, pattern: null, found: [], shown: 0 };

entries.forEach((entry, position) => {
  entry.position = position;
  entry.words = [entry.symbol, entry.demangled, entry.path, ...entry.causes].join("\n").toLowerCase();
});

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const number = (value) => (value === null ? "" : value.toLocaleString("en"));
const percent = (share) => (share === null ? "" : `${(100 * share).toFixed(1)}%`);
const quoted = (word) => (/^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
const prose = (text) =>
  text.split("`").map((part, position) => (position % 2 ? element("code", "", part) : part.replaceAll("->", "→")));

function listRow(entry) {
  const row = element(
    "tr",
    "",
    element("td", `number ${entry.growth > 0 ? "grew" : "shrank"}`, (entry.growth > 0 ? "+" : "") + number(entry.growth || null)),
    element("td", "", element("code", "name", entry.name)),
    element("td", "", entry.path),
    element("td", "", entry.status + (entry.isData ? " data" : "")),
    element("td", "number", number(entry.old)),
    element("td", "number", number(entry.new)),
    ...(hasWeights ? [element("td", "number", percent(entry.weight))] : []),
    element("td", "", ...entry.causes.map((cause) => element("span", "cause", ...prose(cause)))),
  );
  row.dataset.entry = entry.position;
  row.tabIndex = 0;
  return row;
}

function refresh() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const status = byId("status").value;
  const hasStatus = (entry) =>
    !status || ({ alerts: entry.isAlert, data: entry.isData }[status] ?? (entry.status === status && !entry.isData));
  view.found = entries.filter(
    (entry) =>
      hasStatus(entry) &&
      (view.pattern === null || entry.patterns.includes(view.pattern)) &&
      words.every((word) => entry.words.includes(word)),
  );
  if (view.sort) {
    const key = (entry) => entry[view.sort] ?? -1;
    view.found.sort((one, other) => view.direction * ((key(one) > key(other)) - (key(one) < key(other))));
  }
  byId("pattern").hidden = view.pattern === null;
  byId("pattern").replaceChildren(...prose(view.pattern ?? ""), " ×");
  byId("rows").replaceChildren();
  view.shown = 0;
  showMore();
}

function showMore() {
  const next = view.found.slice(view.shown, view.shown + PAGE);
  byId("rows").append(...next.map(listRow));
  view.shown += next.length;
  byId("count").textContent = `Showing ${number(view.shown)} of ${number(view.found.length)}`;
  byId("more").hidden = view.shown === view.found.length;
}

// The words of `text`, with those marked that are not in the same place in `other`.
function marked(text, other) {
  if (other === null) return [text];
  const [ours, theirs] = [text, other].map((each) => each.split(/([^\w%$.@#-]+)/));
  const isKept = (word, position) =>
    ours.length === theirs.length ? word === theirs[position] : theirs.includes(word);
  return ours.map((word, position) => (isKept(word, position) ? word : element("mark", "", word)));
}

function diffCell([label, text, source], other, className, lastSource) {
  const cell = element("td", text === null ? "" : className);
  if (label) cell.append(element("span", "label", `${label}:`));
  if (source && source !== lastSource) cell.append(element("span", "source", source));
  if (text !== null) cell.append(...marked(text, className ? other : null));
  return cell;
}

function hunkBody(hunk) {
  const body = element("tbody");
  let sources = [null, null];
  for (const [differs, ...numbers] of hunk) {
    const cells = numbers.map((each) => texts[each]);
    const [before, after] = [cells.slice(0, 3), cells.slice(3)];
    body.append(
      element(
        "tr",
        "",
        diffCell(before, after[1], differs ? "gone" : "", sources[0]),
        diffCell(after, before[1], differs ? "come" : "", sources[1]),
      ),
    );
    sources = [before[2] ?? sources[0], after[2] ?? sources[1]];
  }
  return body;
}

function detail(entry) {
  const parts = entry.demangled ? [element("p", "aside", element("code", "", entry.demangled))] : [];
  if (entry.hunks?.length) {
    parts.push(element("div", "scroller", element("table", "diff", ...entry.hunks.map(hunkBody))));
  }
  if (entry.isData || ["renamed", "unknown"].includes(entry.status)) {
    parts.push(element("p", "aside", "There are no instructions to compare."));
  } else if (!entry.hunks || entry.more) {
    const command = ["codegendb", "diff", ...snapshots, "--function", entry.symbol, "--path", entry.path];
    const reason = entry.more ? `${number(entry.more)} more rows are` : "This diff is";
    parts.push(element("p", "aside", `${reason} not in the page: `, element("code", "", command.map(quoted).join(" "))));
  }
  return parts;
}

function toggle(row) {
  const isOpen = row.ariaExpanded === "true";
  row.ariaExpanded = String(!isOpen);
  if (isOpen) return row.nextElementSibling.remove();
  const cell = element("td", "", ...detail(entries[row.dataset.entry]));
  cell.colSpan = row.cells.length;
  row.after(element("tr", "detail", cell));
}

function sortBy(button) {
  const key = button.dataset.sort;
  view.direction = view.sort === key ? -view.direction : ["growth", "old", "new", "weight"].includes(key) ? -1 : 1;
  view.sort = key;
  for (const heading of button.closest("tr").cells) heading.ariaSort = null;
  button.parentElement.ariaSort = view.direction > 0 ? "ascending" : "descending";
  refresh();
}

function filterBy(status, pattern) {
  byId("search").value = "";
  byId("status").value = status;
  view.pattern = pattern;
  refresh();
}

document.addEventListener("click", ({ target }) => {
  const found = target.closest("[data-sort], [data-status], [data-pattern], [data-entry]");
  if (!found) return;
  if (found.dataset.sort) sortBy(found);
  else if (found.dataset.entry) toggle(found);
  else filterBy(found.dataset.status ?? "", found.dataset.pattern ?? null);
});
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.dataset.entry) toggle(target);
});
byId("search").addEventListener("input", refresh);
byId("status").addEventListener("change", refresh);
byId("pattern").addEventListener("click", () => filterBy(byId("status").value, null));
byId("more").addEventListener("click", showMore);

refresh();
if (document.body.dataset.open === "all") {
  for (const row of [...document.querySelectorAll("section:not(#all) tr[data-entry]")].slice(0, 20)) toggle(row);
}
