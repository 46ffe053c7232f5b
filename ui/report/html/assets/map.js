// The map of pairs is a staircase, as a road atlas's chart of distances is. Each label
// stands on the diagonal, and names both the line on its left and the column below it.
function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Each mark is a path around the centre of a cell, of radius r.
const disc = (r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const markShapes = {
  gap: (r) => `m${-1.6 * r} ${-1.6 * r}h${3.2 * r}v${3.2 * r}h${-3.2 * r}z`,
  missing: (r) => `m${-r * .8} ${-r * .8}l${1.6 * r} ${1.6 * r}m0 ${-1.6 * r}l${-1.6 * r} ${1.6 * r}`,
  several: disc,
  once: (r) => disc(r - .6),
  impossible: () => disc(1.3),
};

// buildStaircase draws a map into a box, and returns the function that brings its cells up to date.
// Each item has a label and a group, and may have a heading. Items of one group make no cell.
// The functions take two items, the earlier first.
function buildStaircase(box, items, { stateOf, describe, choose }) {
  const side = items.length <= 12 ? 30 : items.length <= 60 ? 18 : 14;
  const gap = items.some((item) => item.heading) ? side / 3 : 0;
  items.forEach((item, i) => { item.at = (i + .5) * side + item.group * gap; });
  const cells = items.flatMap((b) => items.filter((a) => a.group < b.group).map((a) => ({ a, b, place: `M${a.at} ${b.at}` })));

  const labels = items.map((item) => svgElement("text", { x: item.at - side / 4, y: item.at },
    item.label, svgElement("tspan", { dx: 14, class: "heading" }, item.heading ?? "")));
  const guides = items.map((item) => {
    const below = items.find((other) => other.group > item.group), left = items.findLast((other) => other.group < item.group);
    return (below ? `M${item.at} ${item.at + side / 2}V${below.at - side / 2}` : "") +
      (left ? `M${left.at + side / 2} ${item.at}H${item.at - side / 2}` : "");
  });
  const crosshair = svgElement("path", { class: "crosshair", "stroke-width": side });
  const marks = Object.keys(markShapes).map((state) => [state, svgElement("path", { class: state })]);
  const picture = svgElement("svg", { tabindex: 0, role: "img", "aria-label": "Map of pairs. The arrow keys move from cell to cell." },
    crosshair, svgElement("path", { class: "guide", d: guides.join("") }), ...marks.map(([, path]) => path), ...labels);
  picture.style.setProperty("--label", `${Math.min(14, side - 3)}px`);
  box.replaceChildren(picture);
  const width = Math.ceil(Math.max(...labels.map((label) => label.getBBox().x + label.getBBox().width))) + side;
  const height = items.at(-1).at + side / 2;
  for (const [name, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` })) picture.setAttribute(name, value);

  let chosen = null;
  const point = (a, b) => {
    if (!a || !b || a.group >= b.group) return false;
    chosen = [a, b];
    crosshair.setAttribute("d", `M${a.at} ${a.at - side / 2}V${height}M0 ${b.at}H${b.at + side / 2}`);
    labels.forEach((label, i) => label.classList.toggle("chosen", chosen.includes(items[i])));
    setText($("#map-cell"), describe(a, b));
    return true;
  };
  const pointAt = (event) => {
    const frame = picture.getBoundingClientRect();
    const itemAt = (offset) => items.find((item) => Math.abs(item.at - (offset * width) / frame.width) <= (side + gap) / 2);
    return point(itemAt(event.clientX - frame.left), itemAt(event.clientY - frame.top));
  };
  picture.onpointermove = pointAt;
  picture.onclick = (event) => pointAt(event) && choose(...chosen);
  picture.onfocus = () => chosen || point(items[0], items.find((item) => item.group > 0));
  picture.onkeydown = (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (event.key === "Enter") choose(...chosen);
    if (!step) return;
    event.preventDefault();
    point(...chosen.map((item, k) => items[items.indexOf(item) + step[k]]));
    box.scrollTo(chosen[0].at - box.clientWidth / 2, chosen[1].at - box.clientHeight / 2);
  };

  return () => {
    const places = { missing: [], several: [], once: [], impossible: [] };
    for (const { a, b, place } of cells) places[stateOf(a, b)].push(place);
    places.gap = places.missing;
    for (const [state, path] of marks) {
      path.setAttribute("d", places[state].length ? [...places[state], ""].join(markShapes[state](side * .25)) : "");
    }
    if (chosen) point(...chosen);
  };
}
