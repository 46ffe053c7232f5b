// Draws the pairs, and draws them again when a row is removed. Users' text
// reaches the page only as text nodes.
const mostMapValues = 48, mostListed = 200, mostAudited = 1200, mostNamedRows = 12, mostPrintedColumns = 12;
const glyphs = { covered: "●", missing: "✗", impossible: "·" };
const $ = (selector) => document.querySelector(selector);
const comma = (n) => n.toLocaleString("en");
const plural = (n, noun) => `${comma(n)} ${noun}${n === 1 ? "" : "s"}`;
const pairName = (low, high) => `${values[low].brief} + ${values[high].brief}`;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function rowNames(list) {
  const more = list.length - mostNamedRows;
  return list.slice(0, mostNamedRows).map((row) => row.name).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function wasIn(low, high) {
  const removed = rowsHolding(low, high, true);
  return removed.length ? `was in ${rowNames(removed)}` : "";
}

function tally() {
  const total = { covered: 0, missing: 0, impossible: 0, lost: [], neverHeld: [], gaps: new Uint8Array(pairNumber(0, data.factors.length)) };
  eachPair((low, high) => {
    const state = stateOf(low, high);
    total[state]++;
    if (state !== "missing") return;
    total.gaps[pairNumber(values[low].factor, values[high].factor)] = 1;
    const list = heldByWholeSuite[pairNumber(low, high)] ? total.lost : total.neverHeld;
    if (list.length < mostListed) list.push([low, high]);
  });
  return total;
}

function drawFigures(total) {
  const removed = rows.filter((row) => row.removed);
  const covered = `${comma(total.covered)}/${comma(total.covered + total.missing)}`;
  $("#pair-count b").textContent = covered;
  $("#pair-count small").textContent = `${comma(total.missing)} missing, ${comma(total.impossible)} impossible`;
  $("#pair-count").className = `figure ${total.missing ? "bad" : "good"}`;
  $("#row-count b").textContent = comma(rows.length - removed.length);
  for (const [figure, note] of wholeSuiteNotes) {
    figure.querySelector("small").textContent = !removed.length ? note
      : figure.id === "row-count" ? `${removed.length} removed` : "before any row was removed";
  }
  $("#banner").hidden = !removed.length;
  const lost = total.lost.slice(0, 3).map((pair) => pairName(...pair)).join(", ");
  $("#banner span").textContent = `Without ${rowNames(removed)}: pairs ${covered}. ` +
    (lost ? `Lost: ${lost}${total.lost.length > 3 ? " and more" : ""}.` : "No pair is lost.");
}

function drawMissing(total) {
  const listed = [...total.lost, ...total.neverHeld].slice(0, mostListed);
  const items = listed.map(([low, high]) =>
    element("li", "", element("span", "missing", "✗ "), pairName(low, high), " ", element("span", "muted", wasIn(low, high))));
  if (total.missing > listed.length) items.push(element("li", "muted", `and ${comma(total.missing - listed.length)} more`));
  $("#missing").replaceChildren(...items);
  $("#missing-count").textContent = total.missing ? `${plural(total.missing, "pair")} missing` : "✓ No pair is missing.";
  $("#missing-count").className = total.missing ? "bad" : "good";
}

// setState marks a cell, and leaves it alone if it is right, so that the browser has little to lay out again.
function setState(cell, state, text) {
  if (cell.className !== state) Object.assign(cell, { className: state, textContent: text });
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Each view is built once, and returns the function that brings it up to date.
function buildValueMap() {
  const marks = [];
  const across = values.map((_, v) => v).filter((v) => values[v].factor > 0);
  const corner = () => Object.assign(element("th"), { colSpan: 2 });
  const factorTitles = data.factors.slice(1).map((f) => Object.assign(element("th", "", f.name), { colSpan: f.values.length }));
  const valueTitles = across.map((v) => element("th", "value", element("span", across.length > 8 ? "upright" : "", values[v].name)));
  const body = element("tbody");
  values.forEach((value, low) => {
    if (value.factor === data.factors.length - 1) return;
    const cells = across.map((high) => {
      if (values[high].factor <= value.factor) return element("td");
      marks.push({ low, high, cell: Object.assign(element("td"), { title: pairName(low, high) }) });
      return marks.at(-1).cell;
    });
    const factorName = low === firstValue[value.factor] ? data.factors[value.factor].name : "";
    body.append(element("tr", "", element("th", "", factorName), element("th", "value", value.name), ...cells));
  });
  const head = element("thead", "", element("tr", "", corner(), ...factorTitles), element("tr", "", corner(), ...valueTitles));
  $("#map").replaceChildren(element("table", "", head, body));
  $("#legend").textContent = "● covered  ✗ missing  · impossible";
  return () => marks.forEach(({ low, high, cell }) => setState(cell, stateOf(low, high), glyphs[stateOf(low, high)]));
}

function buildHeatMap() {
  const n = data.factors.length, side = Math.ceil(480 / n), gap = side > 5 ? 1 : 0;
  const canvas = Object.assign(element("canvas"), { width: n * side, height: n * side });
  const pen = canvas.getContext("2d");
  const paint = (i, j, missing) => {
    pen.fillStyle = missing ? "#a3121f" : "#a9dfc2";
    pen.fillRect(j * side, i * side, side - gap, side - gap);
  };
  let painted;
  const factorsAt = (event) => [event.offsetY, event.offsetX].map((at) => Math.min(n - 1, Math.floor((at / canvas.clientWidth) * n)));
  canvas.onmousemove = (event) => { canvas.title = factorsAt(event).map((f) => data.factors[f].name).join(" × "); };
  canvas.onclick = (event) => {
    factorsAt(event).forEach((f, k) => { choices[k].selectedIndex = f; });
    chooseAudit();
    $("#audit-choice").scrollIntoView();
  };
  $("#map").replaceChildren(canvas);
  $("#legend").textContent = "A square for each two factors: light where all their pairs are covered, dark where one is missing. Click one for its pairs.";
  return ({ gaps }) => {
    for (let j = 1; j < n; j++) {
      for (let i = 0; i < j; i++) {
        const cell = pairNumber(i, j);
        if (painted?.[cell] !== gaps[cell]) paint(i, j, gaps[cell]);
      }
    }
    painted = gaps;
  };
}

function buildAudit() {
  const lines = [];
  const addLine = (low, high) => {
    if (lines.length < mostAudited) lines.push({ low, high, line: element("tr", "", element("td", "", pairName(low, high)), element("td"), element("td")) });
  };
  const [i, j] = choices.map((choice) => choice.selectedIndex).sort((a, b) => a - b);
  if ($("#audit-choice").hidden) eachPair(addLine);
  else if (i !== j) eachPairOf(i, j, addLine);
  $("#audit tbody").replaceChildren(...lines.map(({ line }) => line));
  $("#audit-note").textContent = $("#audit-choice").hidden ? ""
    : `There are too many to list at once, so this shows two factors${lines.length === mostAudited ? `, as far as ${comma(mostAudited)} pairs` : ""}.`;
  return () => lines.forEach(({ low, high, line }) => {
    const state = stateOf(low, high);
    setState(line.cells[1], state, `${glyphs[state]} ${state}`);
    setText(line.cells[2], state === "covered" ? rowNames(rowsHolding(low, high, false)) : wasIn(low, high));
  });
}

function chooseAudit() {
  drawAudit = buildAudit();
  drawAudit();
}

// buildOnlyHere keeps the suite's last column true, where it counts the pairs that this page does.
function buildOnlyHere() {
  const counted = [...document.querySelectorAll("#suite .count")].map((count) => [count, rows[count.closest("tr").sectionRowIndex]]);
  if (counted.some(([count, row]) => count.textContent !== comma(onlyHere(row)))) return () => {};
  return () => counted.forEach(([count, row]) => setText(count, row.removed ? "removed" : comma(onlyHere(row))));
}

function draw() {
  const total = tally();
  for (const view of [drawFigures, drawMissing, drawMap, drawAudit, drawOnlyHere]) view(total);
}

// On paper a wide suite has no header to look up, so each cell names its column.
function nameCells() {
  const titles = [...$("#suite thead tr").cells].map((title) => title.textContent);
  for (const cell of document.querySelectorAll("#suite.wide td")) cell.dataset.title = titles[cell.cellIndex];
}

function toggle(line) {
  const row = rows[line.sectionRowIndex];
  row.removed = line.classList.toggle("removed");
  addRow(row, row.removed ? -1 : 1);
}

const wholeSuiteNotes = [...document.querySelectorAll(".figure:not(#pair-count)")].map((figure) => [figure, figure.querySelector("small").textContent]);
const choices = [...document.querySelectorAll("#audit-choice select")];
let drawMap, drawAudit, drawOnlyHere;
if (data.factors.length > 1) {
  choices.forEach((choice, k) => {
    choice.append(...data.factors.map((factor) => element("option", "", factor.name)));
    choice.selectedIndex = k;
    choice.onchange = chooseAudit;
  });
  $("#audit-choice").hidden = holders.length <= mostAudited;
  $("#suite").classList.toggle("wide", $("#suite thead tr").cells.length > mostPrintedColumns);
  $("#suite tbody").onclick = (event) => { toggle(event.target.closest("tr")); draw(); };
  $("#suite tbody").onkeydown = (event) => {
    if (event.key === " " || event.key === "Enter") { event.preventDefault(); event.target.click(); }
  };
  $("#banner button").onclick = () => { document.querySelectorAll("#suite .removed").forEach(toggle); draw(); };
  addEventListener("beforeprint", nameCells);
  [drawMap, drawAudit, drawOnlyHere] = [values.length <= mostMapValues ? buildValueMap() : buildHeatMap(), buildAudit(), buildOnlyHere()];
  draw();
}
