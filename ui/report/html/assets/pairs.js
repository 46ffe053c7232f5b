// Counts how many rows hold each pair. The values of all factors stand in one
// sequence, and a pair is two positions in it.
const values = [];
const firstValue = data.factors.map((factor, f) => {
  const first = values.length;
  factor.values.forEach((name, v) => values.push({ factor: f, name, brief: factor.brief[v] }));
  return first;
});
const pairNumber = (low, high) => (high * (high - 1)) / 2 + low;
const holders = new Uint32Array(pairNumber(0, values.length));
const impossibleBits = Uint8Array.from(atob(data.impossible), (c) => c.charCodeAt(0));
const rows = data.rows.map((row) => ({
  name: row.name,
  cells: (row.values ?? []).map((v, f) => (v < 0 ? -1 : firstValue[f] + v)),
  masked: new Set((row.masked ?? []).map(([i, j]) => pairNumber(i, j))),
  removed: false,
}));

function counts(row, i, j) {
  return row.cells[i] >= 0 && row.cells[j] >= 0 && !(row.masked.size && row.masked.has(pairNumber(i, j)));
}

function addRow(row, step) {
  for (let j = 1; j < row.cells.length; j++) {
    for (let i = 0; i < j; i++) {
      if (counts(row, i, j)) holders[pairNumber(row.cells[i], row.cells[j])] += step;
    }
  }
}

function onlyHere(row) {
  let total = 0;
  for (let j = 1; j < row.cells.length; j++) {
    for (let i = 0; i < j; i++) {
      if (counts(row, i, j) && holders[pairNumber(row.cells[i], row.cells[j])] === 1) total++;
    }
  }
  return total;
}

function stateOf(low, high) {
  const pair = pairNumber(low, high);
  if (holders[pair]) return "covered";
  return (impossibleBits[pair >> 3] >> (pair & 7)) & 1 ? "impossible" : "missing";
}

function rowsHolding(low, high, removed) {
  const i = values[low].factor, j = values[high].factor;
  return rows.filter((row) => row.removed === removed && row.cells[i] === low && row.cells[j] === high && counts(row, i, j));
}

function eachPairOf(i, j, visit) {
  const end = (f) => firstValue[f] + data.factors[f].values.length;
  for (let low = firstValue[i]; low < end(i); low++) {
    for (let high = firstValue[j]; high < end(j); high++) visit(low, high);
  }
}

function eachPair(visit) {
  for (let i = 0; i < data.factors.length; i++) {
    for (let j = i + 1; j < data.factors.length; j++) eachPairOf(i, j, visit);
  }
}

rows.forEach((row) => addRow(row, 1));
const heldByWholeSuite = holders.slice();
