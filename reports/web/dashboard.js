// The overview of all series, and the page of one. The address says which, so that it can be shared.
/* global Chart, pageData, showPage, html, svg, formatValue, formatChange, plural, scale, extent */
/* exported receiveTrend */

/**
 * @typedef {{benchmark: string, metric: string, unit: string, better: string, status: string,
 *   change: ?number, since: ?number, creep: boolean, latest: number, threshold: number,
 *   outline: number[]}} Row
 * @typedef {{title: string, commitUrl: ?string, date: string, rows: Row[],
 *   commits: [?string, ?string, ?string][]}} Site
 * @typedef {{setups: string[], changes: Change[]}} Trend
 */

const site = /** @type {Site} */ (pageData());
/** What needs attention most comes first. */
const STATUSES = new Map([
  ["regressed", "regressed"],
  ["earlier", "regressed earlier"],
  ["improved", "improved"],
  ["steady", "steady"],
  ["gone", "no recent results"],
]);
const chosen = { text: "", status: "" };

/** @param {Row} row */
function titleOf(row) {
  return row.metric === "time" ? row.benchmark : `${row.benchmark}: ${row.metric}`;
}

/** @param {Row} row */
function addressOf(row) {
  return `#${new URLSearchParams({ benchmark: row.benchmark, metric: row.metric, unit: row.unit })}`;
}

/** @param {number} position */
function commitName(position) {
  const [id, date] = site.commits[position];
  if (!id) return date?.slice(0, 10) ?? `run ${position + 1}`;
  return /^[0-9a-f]{40,}$/.test(id) ? id.slice(0, 8) : id;
}

/** @param {number} position */
function commitLink(position) {
  const [id] = site.commits[position];
  const name = html("code", "", commitName(position));
  return id && site.commitUrl?.match(/^https?:\/\//) ? html("a", { href: site.commitUrl + encodeURIComponent(id) }, name) : name;
}

/** Spans at least a few thresholds, so that noise which does not matter looks flat. @param {Row} row */
function sparkline(row) {
  const [low, high] = extent(row.outline);
  const slack = Math.max(3 * row.threshold * Math.abs(low) - (high - low), 0) / 2;
  const y = scale([low - slack, high + slack], [28, 4]);
  // A line would claim a steady past.
  if (row.outline.length < 2) return svg("svg", { height: 32, "aria-hidden": "true" }, svg("circle", { cx: "97%", cy: 16, r: 2.4, class: "dot" }));
  const points = row.outline.map((value, i) => `${((100 * i) / (row.outline.length - 1)).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
  return svg("svg", { height: 32, viewBox: "0 0 100 32", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("polygon", { points: `0,32 ${points} 100,32`, class: "mist" }),
    svg("polyline", { points, class: "line", "vector-effect": "non-scaling-stroke" }));
}

/** @param {Row} row */
function overviewRow(row) {
  const since = row.status === "steady" ? null : row.since;
  const cause = since !== null && `${row.creep ? "creeping since" : "since"} ${commitName(since)} ${site.commits[since][2] ?? ""}`;
  return html("a", { class: `row trend ${row.status}`, href: addressOf(row) },
    html("div", "", html("div", "name", titleOf(row)), cause && html("div", "faint", cause)),
    sparkline(row),
    html("div", "number", formatValue(row.latest, row.unit)),
    html("div", "number toned", since !== null && (formatChange(row.change) || "from 0")),
    html("div", "number", html("span", "badge", STATUSES.get(row.status))));
}

/** @param {Row} a @param {Row} b */
function byAttention(a, b) {
  const order = [...STATUSES.keys()];
  /** @param {Row} row */
  const size = (row) => (row.status === "steady" || row.since === null ? 0 : Math.abs(row.change ?? 1e9));
  return order.indexOf(a.status) - order.indexOf(b.status) || size(b) - size(a) || titleOf(a).localeCompare(titleOf(b), "en", { numeric: true });
}

function showOverview() {
  const rows = [...site.rows].sort(byAttention);
  const elements = rows.map(overviewRow);
  const nothing = html("div", "row faint", "No series matches.");
  const filter = html("input", { type: "search", placeholder: "Filter benchmarks", "aria-label": "Filter benchmarks", value: chosen.text });
  const buttons = [...STATUSES].flatMap(([status, name]) => {
    const count = rows.filter((row) => row.status === status).length;
    return count ? html("button", { class: status, value: status }, html("b", "", String(count)), ` ${name}`) : [];
  });
  const update = () => {
    chosen.text = filter.value;
    const words = chosen.text.toLowerCase().split(/[\s*]+/);
    rows.forEach((row, i) => {
      elements[i].hidden = !words.every((word) => titleOf(row).toLowerCase().includes(word)) || ![row.status, ""].includes(chosen.status);
    });
    nothing.hidden = elements.some((element) => !element.hidden);
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.value === chosen.status));
  };
  filter.addEventListener("input", update);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      chosen.status = chosen.status === button.value ? "" : button.value;
      update();
    });
  }
  update();

  const titles = ["Benchmark", "History", "Latest", "Change", "Status"];
  const last = site.commits.length - 1;
  showPage(site.title,
    html("div", "brand", "perfward"),
    html("h1", "", site.title),
    html("p", "faint", `${rows.length} series over ${plural(last + 1, "commit")}, up to `, commitLink(last), `. Written on ${site.date.slice(0, 10)}.`),
    html("div", "controls", filter, ...buttons),
    html("div", "card", html("div", "row trend heading", ...titles.map((title, i) => html("div", i > 1 ? "number" : "", title))), ...elements, nothing));
}

/** @param {Change} change @param {Chart} chart */
function changeRow(change, chart) {
  const creep = change.first !== change.last;
  const kind = creep ? `Creep over ${change.commits} commits, up to ${commitName(change.last)}`
    : change.commits > 1 ? `A step in one of ${change.commits} commits after ${commitName(change.before)}` : "A step";
  const show = html("button", "", "Show");
  show.addEventListener("click", () => {
    const reach = 12 + (change.last - change.before) / 4;
    chart.chooseNear(change.first);
    chart.zoom(change.before - reach, change.last + reach);
    chart.element.scrollIntoView({ block: "nearest" });
  });
  return html("div", `row change ${change.worse ? "regressed" : "improved"}`,
    html("div", "toned", formatChange(change.change) || "from 0"),
    html("div", "", commitLink(change.first), ` ${site.commits[change.first][2] ?? ""}`,
      html("div", "faint", `${kind}, ${change.paired ? "measured side by side; the points are from different moments, and drift can hide it" : "seen in stored values"}`)),
    html("div", "", show));
}

/** @param {Chart} chart */
function zoomControls(chart) {
  /** @type {[string, string, () => void][]} */
  const actions = [
    ["+", "Zoom in", () => chart.zoomBy(0.5)],
    ["−", "Zoom out", () => chart.zoomBy(2)],
    ["←", "Earlier", () => chart.pan(-0.5)],
    ["→", "Later", () => chart.pan(0.5)],
    ["All", "Show all", () => chart.zoom(chart.whole[0], chart.whole[1])],
  ];
  return html("div", "controls", ...actions.map(([text, name, act]) => {
    const button = html("button", { "aria-label": name, title: name }, text);
    button.addEventListener("click", act);
    return button;
  }), html("span", "faint", "Drag across the chart to zoom in."));
}

/** Each file in data/ calls this. @param {number} number @param {Trend} trend @param {Point[]} points */
function receiveTrend(number, trend, points) {
  const row = site.rows[number];
  if (addressOf(row) !== location.hash) return;
  const readout = html("div", "padded readout");
  /** @param {Point} point */
  const onPoint = ([position, setup, value, margin]) => {
    const [, date, subject] = site.commits[position];
    readout.replaceChildren(
      html("div", `setup-${setup % 4}`, html("span", "toned", formatValue(value, row.unit, 4)),
        html("span", "faint", margin !== undefined && ` ± ${formatValue(margin, row.unit, 2)}`, date && `, ${date.slice(0, 10)}`)),
      html("div", "", commitLink(position), ` ${subject ?? ""}`));
  };
  const chart = new Chart({ points, changes: trend.changes, unit: row.unit, label: commitName, onPoint });
  showPage(titleOf(row),
    html("a", { href: "#" }, `← ${site.title}`),
    html("h1", "", titleOf(row)),
    html("p", row.status, html("span", "badge", STATUSES.get(row.status)), html("span", "faint", ` The ${row.better} the better. The band is the 95% interval.`)),
    zoomControls(chart),
    html("div", "card", chart.element, readout),
    ...trend.setups.map((setup, i) => html("p", `faint setup-${i % 4}`, html("span", "toned", "● "), setup)),
    html("h2", "", trend.changes.length ? "Changes, latest first" : "No change was found"),
    trend.changes.length > 0 && html("div", "card", ...trend.changes.map((change) => changeRow(change, chart)).reverse()));
  chart.draw();
  scrollTo(0, 0);
}

function route() {
  const number = site.rows.findIndex((row) => addressOf(row) === location.hash);
  if (number < 0) {
    showOverview();
    return;
  }
  // The date keeps a browser from using what it cached of an older site.
  const script = html("script", { src: `data/${number}.js?${site.date}` });
  script.addEventListener("load", () => script.remove());
  script.addEventListener("error", () => showPage(site.title, html("a", { href: "#" }, `← ${site.title}`),
    html("p", "", `The file data/${number}.js is missing. Copy the dashboard's whole folder.`)));
  document.head.append(script);
}

addEventListener("hashchange", route);
route();
