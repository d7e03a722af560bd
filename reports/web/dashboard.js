// The overview of all series, and the page of one. The address holds the view, so that it can be shared.
// Every figure comes from reports/history/dashboard.c, and is only formatted here.
/* global Address, Chart, pageData, showPage, html, svg, formatValue, formatChange, plural, prose, button, searchBox, switchOf, chips, menuOf,
   matcher, sortedBy, listHeading, keyHelp */
/* exported receive */

/**
 * @typedef {[string, ?string, ?string, string]} Commit Its short name, id, day and subject.
 * @typedef {{setup: number, whose: ?string, status: string, change: ?string, remarks: string[]}} Standing Of one set-up.
 * @typedef {{benchmark: string, metric: string, unit: string, better: string, title: string, file: string, latest: string,
 *   outline: string, harm: ?number, setupCount: number, standings: Standing[]}} Series The worst standing comes first,
 *   and the figures are its. The outline has a letter for each height, from a to z.
 * @typedef {{title: string, commitUrl: ?string, date: string, rows: Series[], commits: number, last: Commit}} Site
 * @typedef {[number, number, number, number?, number?, number?, number?]} Reading Position and set-up; the value
 *   and its margin; where ratios gave those, the same as measured; and the change from the commit before.
 * @typedef {Series & {setups: {name: string, key: string}[], changes: Change[], chained: boolean, keys: string,
 *   pages: string[], pageSize: number, points: Reading[]}} Trend
 */

const site = /** @type {Site} */ (pageData());
const siteAddress = new Address();
/** Each status's words, the class that gives its tone, and its meaning. What needs attention most comes first. */
const STATUSES = new Map([
  ["failing", ["failing", "failed", "It fails, and has had no result since."]],
  ["regressed", ["regressed", "regressed", "It got worse lately, and has not come back to its best."]],
  ["suspect", ["worse lately", "inconclusive", "Its last results are worse, but too few to be sure. More commits will tell, or perfward compare."]],
  ["earlier", ["regressed earlier", "earlier", "It got worse a while ago, and has not come back to its best."]],
  ["improved", ["improved", "improved", "It got better lately."]],
  ["new", ["new", "added", "It has one result on this set-up, so nothing can be said yet."]],
  ["steady", ["steady", "steady", "It has not changed lately, and no regression stands."]],
  ["gone", ["not measured lately", "gone", "It has not been measured lately."]],
]);
/** @type {Column<Series>[]} */
const SERIES_COLUMNS = [
  { title: "Benchmark", key: ({ title }) => title },
  { title: "History" },
  { title: "Latest", isNumber: true },
  { title: "Change", isNumber: true, key: ({ harm }) => harm ?? Infinity },
  { title: "Status", isNumber: true, key: (series) => -[...STATUSES.keys()].indexOf(statusOf(series)) },
];
const STALE = "A file in data/ is missing. If the dashboard has been written again, reload this page. Otherwise, copy its whole folder.";

/** @type {Map<string, {loaded: Promise<unknown>, resolve: (contents: unknown) => void}>} */
const files = new Map();

/** Each file in data/ calls this. @param {string} name @param {unknown} contents */
function receive(name, contents) {
  files.get(name)?.resolve(contents);
}

/** Gives null for a file that is missing. @param {string} name */
function load(name) {
  const known = files.get(name);
  if (known) return known.loaded;
  /** @type {(contents: unknown) => void} */
  let resolve = () => {};
  const loaded = new Promise((settle) => (resolve = settle));
  files.set(name, { loaded, resolve });
  // The date keeps a browser from using what it cached of an older site.
  const script = html("script", { src: `data/${name}.js?${site.date}` });
  for (const event of ["load", "error"]) {
    script.addEventListener(event, () => {
      script.remove();
      resolve(null);
    });
  }
  document.head.append(script);
  return loaded;
}

/** @param {Series} series */
function statusOf({ standings }) {
  return standings[0].status;
}

/** @param {Commit} commit */
function commitLink([short, id]) {
  const name = html("code", "", short);
  return id && site.commitUrl?.match(/^https?:\/\//) ? html("a", { href: site.commitUrl + encodeURIComponent(id) }, name) : name;
}

/** @param {Series} series */
function sparkline({ outline }) {
  if (!outline) return html("div", "");
  // A line would claim a steady past.
  if (outline.length < 2) return svg("svg", { height: 32, "aria-hidden": "true" }, svg("circle", { cx: "97%", cy: 16, r: 2.4, class: "dot" }));
  const points = [...outline].map((letter, i) => `${((100 * i) / (outline.length - 1)).toFixed(1)},${28 - (letter.charCodeAt(0) - 97)}`).join(" ");
  return svg("svg", { height: 32, viewBox: "0 0 100 32", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("polygon", { points: `0,32 ${points} 100,32`, class: "mist" }),
    svg("polyline", { points, class: "line", "vector-effect": "non-scaling-stroke" }));
}

/** @param {Series} series */
function overviewRow(series) {
  const [{ whose, status, change, remarks }, ...others] = series.standings;
  const [words, tone] = STATUSES.get(status) ?? [];
  const rest = others.map((other) => [`on ${other.whose}:`, STATUSES.get(other.status)?.[0], other.change].filter(Boolean).join(" "));
  const untold = series.setupCount - series.standings.length;
  return html("a", `row trend ${tone}`,
    html("div", "", html("div", "name", series.title), whose && html("div", "faint whose", html("span", "toned", `on ${whose}`)),
      ...remarks.map((remark) => html("div", "faint remark", ...prose(remark))),
      ...rest.map((line) => html("div", "faint others", line)), untold > 0 && html("div", "faint", `and ${plural(untold, "more set-up")}`)),
    sparkline(series),
    html("div", "number", series.latest),
    html("div", "number toned", change),
    html("div", "number", html("span", "badge", words)));
}

/** To the overview as it was left. */
function wayBack() {
  return html("a", { href: `#${siteAddress.get("from")}` }, `← ${site.title}`);
}

/** The one that was open last, whose row gets the focus. @type {Series | undefined} */
let visited;

function showOverview() {
  const metrics = [...new Set(site.rows.map(({ metric }) => metric))].sort();
  const wanted = siteAddress.get("benchmark");
  const rows = site.rows.filter(({ metric }) => wanted || [metric, ""].includes(siteAddress.get("metric")));
  const elements = new Map(rows.map((series) => [series, overviewRow(series)]));
  const statuses = [...STATUSES].map(([value, [label, tone]]) => ({ value, label, tone, count: rows.filter((series) => statusOf(series) === value).length }));
  const list = html("div", "rows");
  siteAddress.watch(list, ["filter", "status", "sort"], () => {
    const [matches, chosen] = [matcher(siteAddress.get("filter")), siteAddress.all("status")];
    const passing = rows.filter((series) => (matches(series.benchmark) || matches(series.title)) && (!chosen.length || chosen.includes(statusOf(series))));
    const from = wanted ? "" : String(Address.fields);
    list.replaceChildren();
    for (const series of sortedBy(siteAddress, "sort", SERIES_COLUMNS, passing)) {
      const { benchmark, metric, unit } = series;
      elements.get(series)?.setAttribute("href", `#${new URLSearchParams({ benchmark, metric, unit, ...(from ? { from } : {}) })}`);
      list.append(elements.get(series) ?? "");
    }
    if (!passing.length) list.append(html("div", "row faint", "No series matches."));
  });
  showPage(site.title,
    html("div", "brand", "perfward"),
    html("h1", "", site.title),
    html("p", "faint", `${site.rows.length} series over ${plural(site.commits, "commit")}, up to `, commitLink(site.last), `. Written on ${site.date.slice(0, 10)}.`),
    wanted && html("div", "card padded warning", `This dashboard has no ${siteAddress.get("metric") || "series"} of ${wanted}.`),
    html("div", "controls", searchBox(siteAddress, "filter", "Filter by words or a glob"),
      metrics.length > 1 && !wanted && menuOf(siteAddress, "metric", "All metrics", metrics),
      ...chips(siteAddress, "status", statuses.filter(({ value, count }) => count || siteAddress.all("status").includes(value)))),
    html("details", "help", html("summary", "", "What the statuses mean"), html("dl", "", ...[...STATUSES.values()].flatMap(([words, tone, meaning]) =>
      [html("dt", tone, html("span", "badge", words)), html("dd", "", meaning)]))),
    html("div", "card", listHeading(siteAddress, "trend", SERIES_COLUMNS), list));
  if (visited) elements.get(visited)?.focus();
  visited = undefined;
}

/** @param {Change} change @param {Chart} chart */
function changeRow(change, chart) {
  const show = () => {
    const reach = 12 + (change.last - change.before) / 4;
    chart.show(change.first, change.setup, [change.before - reach, change.last + reach]);
    chart.plot.focus();
  };
  return html("div", `row change ${change.worse ? "regressed" : "improved"}`,
    html("div", "toned", change.change),
    html("div", "", commitLink(change.commit), ` ${change.commit[3]}`,
      html("div", "faint", `${change.kind}, ${change.paired ? "measured side by side" : "seen in stored values"}`, change.whose && `, on ${change.whose}`)),
    html("div", "", button("Show", {}, show)));
}

/** The benchmark's metrics, which share the zoom and the pin. @param {Trend} trend */
function metricSwitch(trend) {
  const siblings = site.rows.filter(({ benchmark }) => benchmark === trend.benchmark).sort((a, b) => (a.title < b.title ? -1 : 1));
  return siblings.length > 1 && html("span", "switch", ...siblings.map(({ metric, unit, file }) => button(
    siblings.some((other) => other.metric === metric && other.unit !== unit) ? `${metric} (${unit})` : metric,
    { name: "metric", value: file, "aria-pressed": String(file === trend.file) }, () => siteAddress.set({ metric, unit }))));
}

/** Looks commits up by position, and calls back when one that was lacking has come. @param {Trend} trend @param {() => void} onLoad */
function commitFinder(trend, onLoad) {
  /** @type {Map<number, ?Commit[] | undefined>} */
  const pages = new Map();
  /** @param {number} position @returns {Commit} */
  return (position) => {
    const number = Math.floor(position / trend.pageSize);
    if (!pages.has(number)) {
      pages.set(number, undefined);
      load(trend.pages[number]).then((page) => {
        pages.set(number, /** @type {?Commit[]} */ (page));
        onLoad();
      });
    }
    return pages.get(number)?.[position % trend.pageSize] ?? ["", null, null, pages.get(number) === null ? STALE : ""];
  };
}

/** The chosen commit, with its value on each set-up. @param {Trend} trend @param {Chart} chart @param {Commit} commit */
function describePoint(trend, chart, commit) {
  const [position] = chart.points[chart.chosen];
  const values = chart.points.flatMap(([at, setup, value, margin], index) => {
    if (at !== position) return [];
    const change = trend.points[index][6];
    return html("div", `setup-${setup % 4} ${index === chart.chosen ? "" : "other"}`, html("span", "toned", formatValue(value, trend.unit, 4)),
      html("span", "faint", margin !== undefined && ` ± ${formatValue(margin, trend.unit, 2)}`,
        change !== undefined && `, ${formatChange(change)} side by side`, trend.setups.length > 1 && `, on set-up ${setup + 1}: ${trend.setups[setup].name}`));
  });
  return [html("div", "", commitLink(commit), ` ${commit[3]}`, html("span", "faint", commit[2] && ` ${commit[2]}`, chart.isPinned && ", pinned")), ...values];
}

/** The chart, and what goes with it. @param {Trend} trend @param {string[]} keys */
function trendParts(trend, keys) {
  const isRaw = () => trend.chained && Boolean(siteAddress.get("raw"));
  const measured = trend.points.map((each) => /** @type {Point} */ ([each[0], each[1], each[4], each[5]]));
  const drawn = trend.points.map((each) => /** @type {Point} */ (each.slice(0, 4)));
  const commitAt = commitFinder(trend, () => chart.draw());
  const readout = html("div", { class: "padded readout", role: "status" });
  const chart = new Chart(siteAddress, {
    points: () => (isRaw() ? measured : drawn), changes: trend.changes, unit: trend.unit, keys, setups: trend.setups.map(({ key }) => key),
    onPoint: (position) => readout.replaceChildren(...describePoint(trend, chart, commitAt(position))),
  });
  const method = html("p", "faint");
  siteAddress.watch(method, ["raw"], () => {
    const source = isRaw() || !trend.chained ? "These values are from different moments, so the machine's drift is in them."
      : "The line follows the ratios of commits that were measured side by side.";
    method.textContent = `The ${trend.better} the better. ${source} The band is the 95% interval. Drag across the chart to zoom in, and click to pin a point.`;
    chart.draw();
  });
  const unknown = html("div", "card padded warning");
  siteAddress.watch(unknown, ["pin", "zoom"], () => {
    const absent = [...siteAddress.all("pin"), ...siteAddress.all("zoom")].find((key) => !keys.includes(key));
    unknown.hidden = absent === undefined;
    unknown.textContent = unknown.hidden ? "" : `The link names the commit ${absent}, which this dashboard does not have.`;
  });
  const parts = [unknown,
    html("div", "controls", metricSwitch(trend), chart.zoom.buttons(() => chart.centre),
      trend.chained && switchOf(siteAddress, "raw", [{ value: "", label: "From ratios" }, { value: "1", label: "As measured" }])),
    html("div", "card", chart.element, readout),
    method,
    ...trend.standings.map(({ setup }) => setup).sort((a, b) => a - b).map((i) =>
      html("p", `faint setup-${i % 4}`, html("span", "toned", `● Set-up ${i + 1} `), trend.setups[i].name)),
    keyHelp(chart.shortcuts, "Keys, once the chart has the focus"),
    html("h2", "", trend.changes.length ? "Changes, latest first" : "No change was found"),
    trend.changes.length > 0 && html("div", "card", ...trend.changes.map((change) => changeRow(change, chart)).reverse())];
  return { chart, parts };
}

/** @param {Trend} trend @param {Standing} standing */
function standingLine(trend, { setup, whose, status, change, remarks }) {
  const [words, tone, meaning] = STATUSES.get(status) ?? [];
  return html("div", `standing ${tone}`, html("span", "badge", words), change && html("span", "toned", ` ${change}`),
    whose && ` on set-up ${setup + 1}, ${whose}`, html("span", "faint", " ", ...prose(remarks.join("; "))),
    trend.standings.length === 1 && html("div", "faint", meaning));
}

/** @param {Trend} trend @param {string[]} keys */
function showTrend(trend, keys) {
  const plotted = trend.points.length ? trendParts(trend, keys) : null;
  showPage(trend.title, wayBack(), html("h1", "", trend.title), ...trend.standings.map((standing) => standingLine(trend, standing)),
    ...(plotted?.parts ?? [html("p", "faint", "It has never had a result.")]));
  plotted?.chart.draw();
}

/** The series that the address names, if any. A typed one may leave out the metric and the unit. */
function chosenSeries() {
  const [benchmark, metric, unit] = ["benchmark", "metric", "unit"].map((name) => siteAddress.get(name));
  const named = site.rows.filter((each) => each.benchmark === benchmark && [each.metric, ""].includes(metric));
  return named.find((each) => each.unit === unit) ?? (unit ? undefined : named[0]);
}

async function route() {
  const series = chosenSeries();
  if (!series) {
    showOverview();
    return;
  }
  const trend = /** @type {?Trend} */ (await load(series.file));
  const keys = trend && /** @type {?string[]} */ (await load(trend.keys));
  if (series !== chosenSeries()) return;
  visited = series;
  if (trend && keys) showTrend(trend, keys);
  else showPage(site.title, wayBack(), html("p", "", STALE));
  scrollTo(0, 0);
}

siteAddress.watch(document.body, ["benchmark", "metric", "unit"], route);
