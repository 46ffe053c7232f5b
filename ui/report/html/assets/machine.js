const tests = [...document.querySelectorAll(".test")];
const transitions = [...document.querySelectorAll("[data-t]")];
const stepsOf = test => [...test.querySelectorAll("[data-step]")].map(row => row.dataset.step);

function light(steps) {
  const lit = new Set(steps);
  for (const t of transitions) t.classList.toggle("lit", lit.has(t.dataset.t));
}

function listItem(mark, tone, text) {
  const item = document.createElement("li"), glyph = document.createElement("span");
  glyph.className = tone;
  glyph.textContent = mark;
  item.append(glyph, " " + text);
  return item;
}

function recount() {
  const holders = tour.items.map(() => 0), taken = new Set();
  let steps = 0, count = 0;
  tests.forEach((test, i) => {
    const removed = test.classList.toggle("removed", !test.querySelector("input").checked);
    if (removed || test.classList.contains("invalid")) return;
    for (const item of tour.holds[i]) holders[item]++;
    for (const step of stepsOf(test)) taken.add(step), steps++;
    count++;
  });
  tests.forEach((test, i) => {
    const only = test.querySelector(".only");
    if (only) only.textContent = test.classList.contains("removed") ? 0 : tour.holds[i].filter(item => holders[item] === 1).length;
  });
  for (const t of transitions) t.classList.toggle("missing", !taken.has(t.dataset.t) && (missingAtFirst.has(t) || everTaken.has(t.dataset.t)));

  const missing = tour.items.filter((_, item) => holders[item] === 0);
  const covered = holders.slice(0, tour.total).filter(n => n > 0).length;
  const figure = document.getElementById("covered"), size = document.getElementById("size");
  figure.className = "figure " + (missing.length ? "bad" : "good");
  figure.querySelector("b").textContent = `${covered.toLocaleString("en")}/${tour.total.toLocaleString("en")}`;
  figure.querySelector("small").textContent = `${missing.length} missing`;
  size.querySelector("b").textContent = steps;
  size.querySelector("small").textContent = size.querySelector("small").textContent.replace(/^in [^;]*/, "in " + plural(count, "test"));
  const items = missing.map(text => listItem("✗", "bad", text));
  document.getElementById("missing").replaceChildren(...(items.length ? items : [listItem("✓", "good", `No ${tour.noun} is missing.`)]));
  light([]);
}

// An unreachable transition is in neither set, and so is never missing.
const missingAtFirst = new Set(transitions.filter(t => t.classList.contains("missing")));
const everTaken = new Set(tests.flatMap(stepsOf));

for (const test of tests) {
  const lightUp = event => {
    const step = event.target.closest("[data-step]");
    light(test.classList.contains("removed") ? [] : step ? [step.dataset.step] : stepsOf(test));
  };
  test.addEventListener("mouseover", lightUp);
  test.addEventListener("focusin", lightUp);
  test.addEventListener("change", recount);
}
