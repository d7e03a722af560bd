// A ranking: a plot for each sweep, and a table for each group and each of its regions.
/* global Address, pageData, showPage, html, svg, formatValue, plural, prose, scale, ticks, extent, gather, matcher, searchBox, switchOf, table */

/**
 * @typedef {{name: string, time: ?number, time_interval: ?number[], ratio: ?number, interval: ?number[], rank: ?number,
 *   tied_with: string[], series: string, value: ?number, speedup?: ?number, speedup_interval?: ?number[],
 *   efficiency?: ?number, efficiency_interval?: ?number[], reason?: string, output?: string}} Entry
 * @typedef {{name: string, entries: Entry[]}} Region
 * @typedef {Region & {family: string, regions: Region[]}} Group
 * @typedef {{groups: Group[], parameter: ?string, machine: {name: string}, settings: {threshold: number},
 *   notes: string[], warnings: string[]}} Ranking
 * @typedef {object} Measure
 * @property {string} title
 * @property {(entry: Entry) => ?number | undefined} of
 * @property {(entry: Entry) => ?number[] | undefined} interval
 * @property {(value: number) => string} text
 * @property {number} [par] What the first value has, which gets a line.
 */

const PLOT = { height: 280, top: 18, bottom: 232, left: 16, right: 96 };
/** Over a wider span of values, a linear axis crowds the first ones together. */
const WIDE_SPAN = 64;

/** @param {?number | undefined} ratio */
function formatRatio(ratio) {
  if (typeof ratio !== "number") return "";
  return ratio >= 1000 ? ratio.toFixed(0) : ratio.toPrecision(ratio < 1 ? 3 : 4);
}

/** @type {Measure[]} */
const MEASURES = [
  { title: "Time", of: (entry) => entry.time, interval: (entry) => entry.time_interval, text: (value) => formatValue(value, "ns") },
  { title: "Speed-up", of: (entry) => entry.speedup, interval: (entry) => entry.speedup_interval, text: (value) => `${formatRatio(value)}×`, par: 1 },
  { title: "Efficiency", of: (entry) => entry.efficiency, interval: (entry) => entry.efficiency_interval,
    text: (value) => `${Number((100 * value).toPrecision(3))}%`, par: 1 },
];

/** A linear one starts at 0. @param {number[]} values @param {number[]} range @param {boolean} isLogarithmic */
function sweepAxis(values, range, isLogarithmic) {
  const [low, high] = extent(values);
  if (!isLogarithmic) return { place: scale([Math.min(low, 0), high], range), marks: ticks(Math.min(low, 0), high, 5) };
  const place = scale([Math.log(low), Math.log(high)], range);
  const decades = ticks(Math.log10(low), Math.log10(high), 5).filter(Number.isInteger).map((power) => 10 ** power);
  return { place: (/** @type {number} */ value) => place(Math.log(value)), marks: decades.length > 1 ? decades : [low, Math.sqrt(low * high), high] };
}

/** @param {Entry} entry */
function describeStep(entry) {
  return `${entry.series} at ${entry.value}: ${MEASURES.flatMap(({ title, of, interval, text }) => {
    const [value, [low, high] = []] = [of(entry), interval(entry) ?? undefined];
    return typeof value === "number" ? `${title.toLowerCase()} ${text(value)}${low < high ? ` (${text(low)} to ${text(high)})` : ""}` : [];
  }).join(", ")}`;
}

/**
 * Both axes are of one kind, so that growth in proportion is always a straight line.
 * @param {Entry[]} entries @param {Measure} measure @param {{parameter: string, isLogarithmic: boolean, readout: HTMLElement}} view
 */
function sweepPlot(entries, measure, { parameter, isLogarithmic, readout }) {
  const points = entries.flatMap((entry) => {
    const y = measure.of(entry);
    return typeof y === "number" && entry.value !== null ? [{ entry, x: entry.value, y, ends: measure.interval(entry) ?? [y, y] }] : [];
  }).sort((a, b) => a.x - b.x);
  const pars = measure.par ? [measure.par] : [];
  const across = sweepAxis(points.map((point) => point.x), [PLOT.left, PLOT.right], isLogarithmic);
  const up = sweepAxis([...points.flatMap((point) => point.ends), ...pars], [PLOT.bottom, PLOT.top], isLogarithmic);
  const kind = isLogarithmic ? " (logarithmic)" : "";
  const plot = svg("svg", { height: PLOT.height, role: "group", "aria-label": `${measure.title} against ${parameter}${kind}` },
    svg("text", { x: "56%", y: PLOT.height - 4, "text-anchor": "middle", class: "axis" }, parameter + kind));
  for (const mark of [...up.marks.filter((each) => pars.every((par) => Math.abs(up.place(each) - up.place(par)) > 14)), ...pars]) {
    plot.append(svg("line", { x1: 0, x2: "100%", y1: up.place(mark), y2: up.place(mark), class: mark === measure.par ? "zero" : "grid" }),
      svg("text", { x: 0, y: up.place(mark) - 3 }, measure.text(mark).replace(/\.0+(?!\d)/, "")));
  }
  let taken = -Infinity;
  for (const { x } of points) {
    if (across.place(x) < taken + 8) continue;
    taken = across.place(x);
    plot.append(svg("text", { x: `${taken}%`, y: PLOT.bottom + 20, "text-anchor": "middle" }, String(x)));
  }
  gather(entries, (entry) => entry.series).forEach(([name], number) => {
    const series = svg("g", { class: `series setup-${number % 4}` });
    points.filter((point) => point.entry.series === name).forEach(({ entry, x, y, ends }, i, all) => {
      const [cx, cy] = [`${across.place(x)}%`, up.place(y)];
      if (i > 0) {
        const dashes = number < 4 ? "none" : "5 4";
        series.append(svg("line", { x1: `${across.place(all[i - 1].x)}%`, y1: up.place(all[i - 1].y), x2: cx, y2: cy, class: "line", "stroke-dasharray": dashes }));
      }
      const dot = svg("circle", { cx, cy, r: 4.5, class: "dot", tabindex: 0, role: "img", "aria-label": describeStep(entry) });
      for (const event of ["focus", "pointerenter"]) dot.addEventListener(event, () => readout.replaceChildren(describeStep(entry)));
      series.append(svg("line", { x1: cx, x2: cx, y1: up.place(ends[0]), y2: up.place(ends[1]), class: "thick" }), dot);
    });
    plot.append(series);
  });
  return [html("div", "faint axis", measure.title + kind), plot];
}

/** Its entries, and those of each region as series of their own. @param {Group} group */
function stepsOf({ entries, regions }) {
  const isOne = entries.every(({ series }) => series === entries[0].series);
  return [...entries, ...regions.flatMap(({ name, entries: parts }) => parts.map((part) => ({ ...part, series: `${isOne ? "" : part.series}::${name}` })))];
}

/** @param {Address} address @param {string} family @param {Entry[]} entries @param {string} parameter */
function sweepCard(address, family, entries, parameter) {
  const points = entries.filter((entry) => entry.value !== null && entry.time !== null);
  if (new Set(points.map((entry) => entry.value)).size < 2) return null;
  const measures = MEASURES.filter((measure) => points.some((entry) => typeof measure.of(entry) === "number"));
  const [least, most] = extent(points.map((entry) => entry.value ?? 0));
  const isPositive = least > 0 && points.every((entry) => entry.time);
  const usual = most >= WIDE_SPAN * least ? "log" : "linear";
  const readout = html("p", { class: "faint", role: "status" }, "A bar is the 95% interval against the first entry. Point at a dot, or reach it with Tab, for its figures.");
  const chart = html("div", "plot");
  address.watch(chart, ["plot", "axes"], () => chart.replaceChildren(...sweepPlot(points, measures.find(({ title }) => title === address.get("plot")) ?? measures[0],
    { parameter, isLogarithmic: isPositive && (address.get("axes") || usual) === "log", readout })));
  const choices = measures.map(({ title }) => ({ value: title, label: title }));
  const series = gather(points, (entry) => entry.series);
  const keys = series.map(([name], i) => html("span", `key setup-${i % 4}`, html("span", "toned", `${i < 4 ? "━" : "╍"} ${name}`)));
  return html("section", "card padded sweep", html("div", "name", family),
    html("div", "controls", isPositive && switchOf(address, "axes", [{ value: "linear", label: "Linear" }, { value: "log", label: "Logarithmic" }], usual),
      choices.length > 1 && switchOf(address, "plot", choices), ...(series.length > 1 ? keys : [])), html("p", ""), chart, readout);
}

/** @param {Entry} entry @param {number} longest */
function ratioBar({ ratio, interval }, longest) {
  const bar = svg("svg", { height: 14, "aria-hidden": "true", style: "width: max(90px, 16vw)" });
  if (ratio === null || !interval) return bar;
  const [low, end, high] = [interval[0], ratio, interval[1]].map((value) => `${Math.min((100 * value) / longest, 100)}%`);
  bar.append(svg("rect", { width: end, height: 14, rx: 2, class: "cloud" }), svg("line", { x1: low, x2: high, y1: 7, y2: 7, class: "line" }));
  return bar;
}

/** A sweep keeps the order of its steps. Others go fastest first. @param {Address} address @param {Region} group */
function groupCard(address, { name, entries }) {
  const isSweep = entries.every((entry) => entry.series === entries[0].series);
  const sorted = isSweep ? entries : [...entries].sort((a, b) => (a.ratio ?? Number.MAX_VALUE) - (b.ratio ?? Number.MAX_VALUE));
  const more = MEASURES.slice(1).filter((measure) => entries.some((entry) => typeof measure.of(entry) === "number"));
  const longest = 1.05 * extent(entries.map((entry) => entry.ratio ?? 0))[1];
  /** @type {Column<Entry>[]} */
  const columns = [
    { title: "Rank", key: (entry) => entry.rank, cell: (entry) => entry.rank !== null && html("span", "toned rank", `${entry.tied_with.length ? "=" : ""}${entry.rank}`) },
    { title: "Entry", key: (entry) => entry.name, cell: (entry) => html("div", "", html("div", "name entry", entry.name),
      entry.tied_with.length > 0 && html("div", "faint tie", `tied with ${entry.tied_with.join(", ")}`),
      entry.reason && html("div", "toned", ...prose(entry.reason)), entry.output && html("pre", "", entry.output)) },
    { title: "Time", isNumber: true, key: (entry) => entry.time, cell: (entry) => formatValue(entry.time, "ns") },
    { title: "Ratio", isNumber: true, key: (entry) => entry.ratio, cell: (entry) => formatRatio(entry.ratio) },
    { title: "95% interval", isNumber: true, cell: (entry) => entry !== entries.find(({ ratio }) => ratio !== null) && entry.interval?.map(formatRatio).join(" to ") },
    ...more.map(({ title, of, text }) => ({ title, isNumber: true, key: of, cell: (/** @type {Entry} */ entry) => {
      const value = of(entry);
      return typeof value === "number" && text(value);
    } })),
    { title: "", cell: (entry) => ratioBar(entry, longest) },
  ];
  const classOf = (/** @type {Entry} */ { rank }) => (rank === null ? "failed" : rank === 1 ? "improved" : "unchanged");
  return html("section", "card padded group", html("div", "name", name), table(address, "entries", columns, sorted, { classOf }));
}

/** @param {Ranking} ranking */
function showRanking(ranking) {
  const address = new Address();
  const cards = gather(ranking.groups, (group) => group.family).flatMap(([family, groups]) => [
    sweepCard(address, family, groups.flatMap(stepsOf), ranking.parameter ?? "The benchmark's argument") ?? [],
    groups.flatMap((group) => [group, ...group.regions.map(({ name, entries }) => ({ name: `${group.name}::${name}`, entries }))])
      .map((group) => groupCard(address, group))].flat());
  const nothing = html("p", "faint", "No group matches.");
  address.watch(nothing, ["filter"], () => {
    const matches = matcher(address.get("filter"));
    for (const card of cards) card.hidden = ![...card.querySelectorAll(".name")].some((name) => matches(name.textContent ?? ""));
    nothing.hidden = cards.some((card) => !card.hidden);
  });
  showPage("Ranking",
    html("div", "brand", "perfward"),
    html("h1", "", "Ranking"),
    html("p", "", `${plural(ranking.groups.length, "group")}, on ${ranking.machine.name}.`),
    ...ranking.warnings.map((warning) => html("div", "card padded warning", ...prose(warning))),
    ranking.groups.length > 1 && html("div", "controls", searchBox(address, "filter", "Filter by words or a glob")),
    ...cards, nothing,
    html("p", "faint", "A ratio is the time over that of the first entry that ran. Entries are tied (=) if they are within "
      + `${Number((100 * ranking.settings.threshold).toPrecision(6))}%, or the noise hides their order.`),
    ...ranking.notes.map((note) => html("p", "faint", ...prose(note))));
}

showRanking(/** @type {Ranking} */ (pageData()));
