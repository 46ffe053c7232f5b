// What all pages share. Users' text reaches a page only as text nodes.
const $ = (selector) => document.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const comma = (n) => n.toLocaleString("en");
const plural = (n, noun) => `${comma(n)} ${noun}${n === 1 ? "" : "s"}`;

// percent is "100%" only if nothing is missing, as model.Percent is.
const percent = (part, whole) => (part >= whole ? "100%" : `${Math.min(Math.floor((part * 1000) / whole), 999) / 10}%`);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// setText leaves a node alone if it is right, so that the browser has little to lay out again.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// setFigure changes a headline figure. Its tone stays unless one is given.
function setFigure(id, value, note, tone) {
  const figure = document.getElementById(id);
  setText(figure.querySelector("b"), value);
  setText(figure.querySelector("small"), note);
  if (tone) figure.className = `figure ${tone}`;
}

// showList fills a list from an iterator of its items, a page at a time. Total is how many there are.
function showList(list, total, items) {
  const pageSize = 200;
  let shown = 0;
  const button = element("button"), last = element("li", "more", button);
  button.onclick = () => {
    for (const end = Math.min(total, shown + pageSize); shown < end; shown++) last.before(items.next().value);
    button.textContent = `Show ${comma(Math.min(pageSize, total - shown))} more` +
      (total - shown > pageSize ? ` of ${comma(total - shown)}` : "");
    if (shown === total) last.remove();
  };
  list.replaceChildren(last);
  button.onclick();
}

// Phones and some desktops draw no scroll bar, so a table says when it has columns out of view.
for (const table of $$(".scroll > table:not(.narrow)")) {
  const box = table.parentNode, hint = element("p", "muted on-screen sideways", "Scroll sideways to see more columns.");
  box.after(hint);
  const update = () => { hint.hidden = box.scrollWidth <= box.clientWidth; };
  update();
  addEventListener("resize", update);
}

// Paper cannot scroll, so a table that is too wide is printed in parts, each with the first column.
function copyForPaper(table) {
  const paperWidth = 660, widestColumn = 200, shortName = 12;
  const whole = table.cloneNode(true);
  for (const node of [whole, ...$$("[id]", whole)]) node.removeAttribute("id");
  for (const control of $$(".on-screen", whole)) control.remove();
  for (const { cells } of whole.rows) cells[0].classList.toggle("short", cells[0].textContent.length <= shortName);
  whole.classList.add("on-paper");
  whole.style.width = "min-content";
  table.after(whole);
  const natural = [...whole.rows[0].cells].map((cell) => cell.offsetWidth);
  whole.remove();
  whole.style.width = "";
  for (const cell of $$("th, td", whole)) cell.classList.toggle("long", natural[cell.cellIndex] > widestColumn);

  const widths = natural.map((width) => Math.min(width, widestColumn));
  const room = paperWidth - widths[0], total = widths.slice(1).reduce((sum, width) => sum + width, 0);
  const evenShare = total / Math.ceil(total / room);
  const parts = [];
  for (let from = 1, to = 1; to < widths.length; from = to) {
    let used = 0;
    do used += widths[to++]; while (to < widths.length && used < evenShare && used + widths[to] <= room);
    const part = whole.cloneNode(true);
    for (const row of part.rows) row.replaceChildren(row.cells[0], ...[...row.cells].slice(from, to));
    parts.push(part);
  }
  table.classList.toggle("copied", parts.length > 0);
  table.after(...parts);
}

function tidyAfterPrinting() {
  for (const part of $$(".on-paper")) part.remove();
  for (const table of $$(".copied")) table.classList.remove("copied");
  for (const details of $$("details.opened")) Object.assign(details, { open: false, className: "" });
}

addEventListener("afterprint", tidyAfterPrinting);
addEventListener("beforeprint", () => {
  const mostPages = 10;
  tidyAfterPrinting();
  for (const details of $$("details:not([open])")) Object.assign(details, { open: true, className: "opened" });
  for (let page = 0; page < mostPages; page++) $$(".more button").forEach((button) => button.click());
  $$(".scroll > table:has(> thead):not(.narrow)").forEach(copyForPaper);
});
