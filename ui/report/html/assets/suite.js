// Draws the suite's coverage, and draws it again when a row is removed.
const mostMapItems = 250, mostMapValues = 130, mostPairsAtOnce = 1200;
const glyphs = { several: "●", once: "○", missing: "✗", impossible: "·" };
const stateWords = { several: "covered", once: "only once", missing: "missing", impossible: "impossible" };

const lines = $$("#suite tbody tr");
const rowName = (r) => lines[r].cells[0].textContent.trim();
const tests = lines.flatMap((line, r) => (line.classList.contains("heading") ? [] : [r]));
let staying = tests, removed = [];

for (const measure of data.measures) measure.coverage = measure.audit && new Coverage(measure.audit);
const asked = data.measures[0];
const pairs = data.measures.find((measure) => measure.id === "pair-count").coverage;
const inputs = data.factors.flatMap((factor, f) => (factor.isInput ? [f] : []));

const tupleName = (coverage, tuple, scope) => coverage.choicesOf(tuple, scope).map(([f, v]) => data.factors[f].brief[v]).join(" + ");
const namesOf = (rows) => rows.map(rowName).join(", ");

// holdersText names the rows that hold a tuple, or the removed ones that did.
function holdersText(coverage, tuple, scope) {
  const now = coverage.rowsHolding(tuple, scope, staying), before = coverage.rowsHolding(tuple, scope, removed);
  return now.length ? namesOf(now) : before.length ? `was in ${namesOf(before)}` : "";
}

function buildFigures() {
  const first = new Map($$(".figure").map((figure) => [figure.id, $$("b, small", figure).map((part) => part.textContent)]));
  return () => {
    setFigure("row-count", comma(staying.length), removed.length ? `${comma(removed.length)} removed` : first.get("row-count")[1]);
    for (const { id, coverage, asked, remark, Covered, Missing, Impossible } of data.measures) {
      if (!coverage) {
        setFigure(id, ...(removed.length ? ["?", "too many to count again"] : first.get(id)));
        continue;
      }
      const reachable = Covered + Missing, missing = reachable - coverage.covered, share = percent(coverage.covered, reachable);
      const note = asked ? `${share}: ${comma(missing)} missing, ${comma(Impossible)} impossible` : share + remark;
      setFigure(id, `${comma(coverage.covered)}/${comma(reachable)}`, note, asked && (missing ? "bad" : "good"));
    }
  };
}

function buildBanner() {
  const hint = $("#banner span").textContent, mostNamed = 3;
  return () => {
    const { coverage, noun } = asked, lost = coverage.lost;
    $("#banner").classList.toggle("lost", lost.length > 0);
    $("#banner button").disabled = !removed.length;
    if (!removed.length) return $("#banner span").replaceChildren(hint);
    const named = Array.from(coverage.withScopes(lost.slice(0, mostNamed)), (found) => tupleName(coverage, ...found));
    const all = Object.assign(element("a", "", `all ${comma(lost.length)}`), { href: "#missing-section" });
    $("#banner span").replaceChildren(
      element("b", "", `Without ${removed.length > mostNamed ? plural(removed.length, "row") : namesOf(removed)}: ` +
        `${noun}s ${comma(coverage.covered)}/${comma(asked.Covered + asked.Missing)}. `),
      lost.length ? `Lost: ${named.join("; ")}. ` : `No ${noun} is lost.`, ...(lost.length > mostNamed ? ["See ", all, "."] : []));
  };
}

function drawMissing() {
  const { coverage, noun } = asked, total = asked.Missing + (coverage?.lost.length ?? 0);
  $("#missing-count").className = total ? "bad" : "good";
  setText($("#missing-count"), !total ? `✓ No ${noun} is missing.`
    : `${plural(total, noun)} missing${coverage ? "" : "; pairlab audit lists them"}`);
  function* items() {
    for (const tuples of [coverage.lost, coverage.neverCovered]) {
      for (const found of coverage.withScopes(tuples)) {
        yield element("li", "", element("span", "bad", "✗ "), tupleName(coverage, ...found), " ",
          element("span", "muted", holdersText(coverage, ...found)));
      }
    }
  }
  if (coverage) showList($("#missing"), total, items());
}

function drawOnlyHere() {
  for (const r of tests) {
    const count = lines[r].querySelector(".count");
    if (count) setText(count, lines[r].classList.contains("removed") ? "removed" : comma(asked.coverage.onlyHere[r]));
  }
}

// pairScopes[f][g] is the scope of the factors f and g, where f comes first.
const pairScopes = data.factors.map(() => []);
const tuplesOf = (scope) => Array.from({ length: scope.size }, (_, i) => scope.first + i);

function buildValueMap() {
  const items = inputs.flatMap((f, group) => data.factors[f].values.map((label, v) =>
    ({ label, group, f, v, heading: v === 0 ? data.factors[f].name : null })));
  const find = (a, b) => [pairScopes[a.f][b.f].first + a.v * pairs.audit.sizes[b.f] + b.v, pairScopes[a.f][b.f]];
  const stateOf = (a, b) => pairs.stateOf(find(a, b)[0]);
  const describe = (a, b) => `${glyphs[stateOf(a, b)]} ${tupleName(pairs, ...find(a, b))}: ` +
    [stateWords[stateOf(a, b)], holdersText(pairs, ...find(a, b))].filter(Boolean).join(", ");
  return buildStaircase($("#map"), items, { stateOf, describe, choose() {} });
}

function buildFactorMap() {
  const items = inputs.map((f, group) => ({ label: data.factors[f].name, group, f }));
  const missing = (a, b) => {
    const { first, size } = pairScopes[a.f][b.f];
    let count = 0;
    for (let tuple = first; tuple < first + size; tuple++) count += pairs.stateOf(tuple) === "missing";
    return count;
  };
  $("#legend").textContent = "The model has too many values to draw each, so a cell stands for two factors: " +
    "● all their pairs are covered, ✗ some are missing. Click one for its pairs.";
  $("#map").classList.add("large");
  return buildStaircase($("#map"), items, {
    stateOf: (a, b) => (missing(a, b) ? "missing" : "several"),
    describe: (a, b) => `${a.label} × ${b.label}: ${plural(missing(a, b), "pair")} missing`,
    choose(...chosen) {
      $$("#audit-choice select").forEach((choice, k) => { choice.selectedIndex = chosen[k].group; });
      $("#audit-choice").onchange();
      $("#audit-choice").scrollIntoView();
    },
  });
}

function buildPairList() {
  const choices = $$("#audit-choice select");
  let shown;
  const update = () => shown.forEach(({ tuple, scope, line }) => {
    const state = pairs.stateOf(tuple);
    line.cells[1].className = state;
    setText(line.cells[1], `${glyphs[state]} ${stateWords[state]}`);
    setText(line.cells[2], holdersText(pairs, tuple, scope));
  });
  const list = () => {
    const [f, g] = choices.map((choice) => inputs[choice.selectedIndex]).sort((a, b) => a - b);
    const scopes = $("#audit-choice").hidden ? pairScopes.flat() : [pairScopes[f][g]].filter(Boolean);
    shown = scopes.flatMap((scope) => tuplesOf(scope).map((tuple) =>
      ({ tuple, scope, line: element("tr", "", element("td", "", tupleName(pairs, tuple, scope)), element("td"), element("td")) })));
    $("#audit tbody").replaceChildren();
    for (const { line } of shown) $("#audit tbody").append(line);
  };
  choices.forEach((choice, k) => {
    choice.append(...inputs.map((f) => element("option", "", data.factors[f].name)));
    choice.selectedIndex = k;
  });
  $("#audit-choice").hidden = pairs.tuples <= mostPairsAtOnce;
  $("#audit-choice").onchange = () => { list(); update(); };
  list();
  return update;
}

function buildPairViews() {
  if (!pairs || inputs.length < 2) {
    for (const section of $$("#map-section, #audit-section")) section.remove();
    return [];
  }
  for (const scope of pairs.scopes()) pairScopes[scope.factors[0]][scope.factors[1]] = { ...scope, factors: [...scope.factors] };
  if (inputs.length > mostMapItems) {
    $("#map-section").remove();
    return [buildPairList()];
  }
  const values = inputs.reduce((sum, f) => sum + data.factors[f].values.length, 0);
  return [values <= mostMapValues ? buildValueMap() : buildFactorMap(), buildPairList()];
}

function buildCurves() {
  const curved = data.measures.filter((measure) => measure.curve?.length);
  if (!curved.length) $("#curves-section").remove();
  return curved.map((measure) => {
    const drawCurve = buildCurve($("#curves"), measure);
    return () => {
      let covered = 0;
      const counts = measure.coverage && staying.map((r) => (covered += measure.coverage.gains[r]));
      drawCurve(removed.length ? counts : measure.curve, staying.map(rowName));
    };
  });
}

const views = [buildFigures(), drawMissing, ...buildPairViews(), ...buildCurves()];
if (data.removable) views.push(buildBanner(), drawOnlyHere);

function draw() {
  const isRemoved = (r) => lines[r].classList.toggle("removed", lines[r].querySelector("input")?.checked === false);
  [staying, removed] = [tests.filter((r) => !isRemoved(r)), tests.filter(isRemoved)];
  for (const { coverage } of data.measures) coverage?.count(staying, removed);
  for (const view of views) view();
}

if (data.removable) {
  $("#suite").onchange = draw;
  $("#suite").onclick = (event) => {
    const box = event.target.closest("tr")?.querySelector("input");
    // Selecting text removes nothing: a drag is ignored, and a double click undoes its own first click.
    const selects = event.detail > 2 || (event.detail === 1 && !getSelection().isCollapsed);
    if (box && event.target !== box && !selects) box.click();
  };
  $("#banner button").onclick = () => {
    for (const box of $$("#suite input")) box.checked = true;
    draw();
  };
}
draw();
