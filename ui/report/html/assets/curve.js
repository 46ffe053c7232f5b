// buildCurve draws how a measure's coverage grows, and returns the function that draws it for other rows.
// That function takes what is covered after each row, or null if that is not known, and the rows' names.
function buildCurve(box, measure) {
  const left = 44, width = 420, top = 12, height = 170, bottom = top + height;
  const reachable = measure.Covered + measure.Missing;
  const text = (x, y, anchor, words) => svgElement("text", { x, y, "text-anchor": anchor }, words);
  const [random, designed] = ["random", "designed"].map((name) => svgElement("polyline", { class: name }));
  const marker = svgElement("path", { class: "marker" }), last = text(left + width, 200, "end", "");
  const title = `Coverage of ${measure.noun}s as rows are run`;
  const picture = svgElement("svg", { viewBox: "0 0 480 222", role: "img", "aria-label": title },
    svgElement("path", { class: "grid", d: [0, .5, 1].map((share) => `M${left} ${bottom - share * height}h${width}`).join("") }),
    ...[0, 50, 100].map((share) => text(left - 6, bottom + 4 - (share * height) / 100, "end", `${share}%`)),
    last, random, designed, marker,
    svgElement("path", { class: "designed", d: "M44 210h24" }), text(74, 214, "start", `${measure.noun}s, this suite`),
    svgElement("path", { class: "random", d: "M220 210h24" }), text(250, 214, "start", "random rows"));
  const slider = Object.assign(element("input", "on-screen"), { type: "range", min: 1, ariaLabel: `Rows run, for ${measure.noun}s` });
  const caption = element("figcaption");
  box.append(element("figure", "", picture, slider, caption));

  let counts = measure.curve, names;
  const x = (rows) => left + (width * rows) / counts.length, y = (covered) => bottom - (height * covered) / Math.max(reachable, 1);
  const read = () => {
    const rows = Number(slider.value), covered = counts[rows - 1];
    marker.setAttribute("d", `M${x(rows)} ${bottom}V${y(covered)}${disc(3.5)}`);
    const upTo = names[rows - 1] === `row ${rows}` ? "" : ` (up to ${names[rows - 1]})`;
    caption.textContent = slider.ariaValueText = `After ${plural(rows, "row")}${upTo}: ` +
      `${percent(covered, reachable)}, or ${comma(covered)} of ${plural(reachable, measure.noun)}. ` +
      `The same number of random rows covers ${percent(measure.random[rows - 1], reachable)} on average.`;
  };
  slider.oninput = read;
  picture.onpointermove = picture.onclick = (event) => {
    const frame = picture.getBoundingClientRect();
    slider.value = Math.round(((((event.clientX - frame.left) * 480) / frame.width - left) / width) * counts.length);
    if (!slider.disabled) read();
  };
  slider.max = counts.length;
  slider.value = counts.findIndex((covered) => covered >= .8 * reachable) + 1 || counts.length;

  return (newCounts, newNames) => {
    [counts, names] = [newCounts ?? [], newNames];
    const points = (series) => [0, ...series].map((covered, rows) => `${rows ? x(rows) : left},${y(covered)}`).join(" ");
    designed.setAttribute("points", points(counts));
    random.setAttribute("points", points(measure.random.slice(0, counts.length)));
    last.textContent = plural(names.length, "row");
    slider.disabled = counts.length === 0;
    if (slider.disabled) {
      marker.removeAttribute("d");
      caption.textContent = newCounts ? "No row is left." : `There are too many ${measure.noun}s to count again on this page.`;
      return;
    }
    slider.max = counts.length;
    read();
  };
}
