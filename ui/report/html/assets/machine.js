const tests = $$(".test"), transitions = $$("[data-t]"), drawings = $(".drawings");
const stepsOf = (test) => $$("[data-step]", test).map((step) => step.dataset.step);
const isRemoved = (test) => test.classList.contains("removed");

function light(steps, line) {
  const lit = new Set(steps);
  for (const t of transitions) t.classList.toggle("lit", lit.has(t.dataset.t));
  $(".test .lit")?.classList.remove("lit");
  line?.classList.add("lit");
}

// showArrow scrolls the diagram, and not the page, to the label of the arrow that is lit.
function showArrow() {
  const arrow = $(".arrow.lit rect") ?? $(".arrow.lit");
  if (!arrow) return;
  const at = arrow.getBoundingClientRect(), frame = drawings.getBoundingClientRect();
  const across = at.left < frame.left || at.right > frame.right, down = at.top < frame.top || at.bottom > frame.bottom;
  drawings.scrollBy(across ? (at.left + at.right - frame.left - frame.right) / 2 : 0,
    down ? (at.top + at.bottom - frame.top - frame.bottom) / 2 : 0);
}

// lightFor lights the arrow of a step, or all those of a test if its title is meant.
function lightFor(target) {
  const test = target.closest(".test"), step = target.closest("[data-step]");
  if (!test || isRemoved(test)) return light([]);
  light(step ? [step.dataset.step] : stepsOf(test), step);
  if (step) showArrow();
}

// A page that scrolls under a resting pointer sends no pointermove, so the keyboard keeps its step.
$(".workspace .tests").onpointermove = (event) => lightFor(event.target);
$(".workspace .tests").onpointerleave = () => lightFor(document.activeElement);
for (const test of tests) {
  test.addEventListener("focusin", (event) => {
    lightFor(event.target);
    if (event.target.matches(":focus-visible")) $(".workspace").scrollIntoView({ block: "nearest" });
  });
  // Scrolling waits for the end of a click, or the pointer would be let go over another step.
  test.onclick = (event) => event.target.closest("[data-step]") && $(".workspace").scrollIntoView({ block: "nearest" });
  test.onkeydown = (event) => {
    const steps = $$("[data-step]", test), at = steps.indexOf(event.target);
    const next = steps[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: steps.length - 1 }[event.key]];
    if (at < 0 || !next) return;
    event.preventDefault();
    next.focus();
  };
  test.onchange = recount;
}

// holdersOf counts, for each item of a level that any test holds, the tests that still do.
function holdersOf(level) {
  const holders = new Map();
  level.holds.forEach((items, i) => items.forEach((item) => holders.set(item, (holders.get(item) ?? 0) + !isRemoved(tests[i]))));
  return holders;
}

function coveredIn(level) {
  const holders = holdersOf(level);
  level.stranded.forEach((item) => holders.delete(item));
  return [...holders.values()].filter(Boolean).length;
}

const levelLines = $$("#levels tbody tr").map(({ cells: [, ratio, share] }) => [ratio, share, ratio.textContent, share.textContent]);
// An unreachable transition is in neither set, and so is never missing.
const missingAtFirst = new Set(transitions.filter((t) => t.classList.contains("missing")));
const everTaken = new Set(tests.flatMap(stepsOf));

function recount() {
  for (const test of tests) test.classList.toggle("removed", !test.querySelector("input").checked);
  const staying = tests.filter((test) => !isRemoved(test) && !test.classList.contains("invalid"));
  const taken = new Set(staying.flatMap(stepsOf));
  for (const t of transitions) {
    t.classList.toggle("missing", !taken.has(t.dataset.t) && (missingAtFirst.has(t) || everTaken.has(t.dataset.t)));
  }

  levelLines.forEach(([ratio, share, firstRatio, firstShare], i) => {
    const level = tour.levels[i], covered = level.holds && coveredIn(level);
    [ratio.textContent, share.textContent] = level.holds ? [`${comma(covered)}/${comma(level.total)}`, percent(covered, level.total)]
      : tests.some(isRemoved) ? ["?", "too many to count again"] : [firstRatio, firstShare];
  });

  const asked = tour.levels[tour.asked], holders = holdersOf(asked);
  tests.forEach((test, i) => {
    const only = test.querySelector(".only");
    if (only) only.textContent = isRemoved(test) ? 0 : asked.holds[i].filter((item) => holders.get(item) === 1).length;
  });
  const lost = [...holders.keys()].filter((item) => !holders.get(item)).sort((a, b) => a - b), gaps = asked.gaps + lost.length;
  showList($("#lost"), lost.length, lost.map((item) => element("li", "", tour.names[item])).values());
  $("#missing-count").textContent = gaps ? `${plural(gaps, tour.noun)} missing` : `✓ No ${tour.noun} is missing.`;
  $("#missing-count").className = gaps ? "bad" : "good";
  setFigure("covered", `${comma(coveredIn(asked))}/${comma(asked.total)}`, `${comma(gaps)} missing`, gaps ? "bad" : "good");
  setFigure("size", comma(staying.reduce((sum, test) => sum + Number(test.dataset.steps), 0)),
    $("#size small").textContent.replace(/^in [^;]*/, `in ${plural(staying.length, "test")}`));
  light([]);
}
