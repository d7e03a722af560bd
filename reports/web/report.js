// A comparison. Its figures come in words from reports/comparison/json.c, and numbers serve only to draw and sort.
/* global Address, pageData, showPage, html, formatValue, plural, prose, searchBox, chips, matcher, gather, sortedBy, listHeading, table,
   changeScale, changePlot, allChanges, distributions, FlameGraph */

/**
 * @typedef {{unavailable?: string, unit: string, better: string, base: ?number, head: ?number, change: ?number, n: number[],
 *   interval: ?number[], decision_interval: ?number[], threshold: number, gates: boolean}} Metric
 * @typedef {{metric: string, title: string, base: string, head: string, change: ?string, interval: ?string,
 *   margin: ?string, threshold: string, verdict: string}} Shown
 * @typedef {{name: string, title: string, verdict: string, output?: string, remarks: string,
 *   warnings?: string[], primary?: string, samples?: number[][], metrics: Record<string, Metric>, shown: Shown[],
 *   depth: number, diagnosis?: string, culprits?: Culprit[], culprits_note?: string, same_cause?: string,
 *   blamed: {cost: string, name: string, place: string, remarks: string, kinds: string, path: string}[],
 *   threads?: Thread[][], flames?: FlameData}} Benchmark
 * @typedef {{waiting: boolean, hunk?: string, lines?: string, base_code?: string, head_code?: string}} Culprit
 * @typedef {{benchmark: Benchmark, metric?: Metric, shown?: Shown, plotted?: Metric}} Result With the metric that decided it.
 * @typedef {{rank: ?number, thread: number, metrics: Record<string, number>}} Thread
 * @typedef {{commit: ?string, dirty: boolean, label: string, subject: ?string}} Side
 * @typedef {{headline: string, detail: string, verdict: string, threshold: string, alone: boolean, base: ?Side, head: ?Side,
 *   machine: ?{name: string}, compiler: ?string, notes: string[], warnings: string[], not_run_text?: ?string,
 *   summary: {text: ?string}, time_spent: ?string, benchmarks: Benchmark[], baseline?: Comparison}} Comparison
 */

const report = /** @type {Comparison} */ (pageData());

/** Worst first. */
const MEANINGS = new Map([
  ["failed", "It crashed, hung or could not be measured, so nothing is known of its speed. Its row gives the cause."],
  ["regressed", "It is worse by at least the threshold, and noise does not explain that. Mend it, or if it is meant, record that with perfward accept."],
  ["inconclusive", "The measurements could not show whether it changed by as much as the threshold, so it may have, or may not. " +
    "That fails a job only with --strict. To settle it, do as its row says: most often, run again with a larger --budget, or on a quieter machine."],
  ["accepted", "It is worse, by no more than was accepted on purpose."],
  ["improved", "It is better by at least the threshold, and noise does not explain that."],
  ["unchanged", "Whatever change there is, it is smaller than the threshold."],
  ["measured", "It was measured, and compared with nothing."],
  ["incomparable", "It was skipped, or the two sides were not measured alike, so it was not judged."],
  ["added", "Only the head has it."],
  ["removed", "Only the base has it."],
]);

/** @type {Column<Result>[]} */
const RESULT_COLUMNS = [
  { title: "Benchmark", key: ({ benchmark }) => benchmark.title },
  { title: "Base", isNumber: true, key: ({ metric }) => metric?.base },
  { title: report.alone ? "Value" : "Head", isNumber: true, key: ({ metric }) => metric?.head },
  { title: "Interval and threshold" },
  report.alone ? { title: "Margin", isNumber: true }
    : { title: "Change", isNumber: true, key: harmOf },
  { title: "Verdict", isNumber: true, key: ({ benchmark }) => -[...MEANINGS.keys()].indexOf(benchmark.verdict) },
];

/** Its change, with a rate's turned into that of a time, so that worse is always larger. @param {Result} result */
function harmOf({ metric, shown }) {
  const change = shown?.change === "from 0" ? Infinity : metric?.change;
  return typeof change === "number" && metric?.better === "higher" ? 1 / Math.max(1 + change, 0) - 1 : change;
}

/** @param {Benchmark} benchmark @returns {Result} */
function resultOf(benchmark) {
  const shown = benchmark.shown.find(({ metric }) => metric === benchmark.primary);
  const metric = shown && benchmark.metrics[shown.metric];
  return { benchmark, metric, shown, plotted: metric?.change === null || shown?.change === "identical" ? undefined : metric };
}

/** @param {Address} address @param {Benchmark} benchmark */
function metricTable(address, { shown, metrics }) {
  /** @type {(title: string, cell: (row: Shown) => Child) => Column<Shown>} */
  const figure = (title, cell) => ({ title, isNumber: true, cell });
  return table(address, "metrics", [
    { title: "Metric", cell: (row) => html("span", "", row.title, metrics[row.metric].gates && html("span", "faint", " (gates)")) },
    ...(report.alone ? [figure("Value", (row) => row.head), figure("95% interval", (row) => row.margin && `+/- ${row.margin}`)] : [
      figure("Base", (row) => row.base), figure("Head", (row) => row.head), figure("Change", (row) => row.change),
      figure("95% interval", (row) => row.interval), figure("Threshold", (row) => row.threshold)]),
    { title: "Verdict", cell: (row) => html("span", "toned", row.verdict) },
  ], shown, { classOf: (row) => row.verdict });
}

/** @param {string} title @param {string | undefined} text @param {boolean} [isDiff] */
function listing(title, text, isDiff) {
  const tones = new Map(isDiff ? [["+", "improved"], ["-", "regressed"]] : []);
  return text && html("div", "listing", html("div", "faint", title), html("pre", { tabindex: "0" },
    ...text.trimEnd().split("\n").map((line) => html("div", tones.has(line[0]) ? `toned ${tones.get(line[0])}` : "", line))));
}

/** @param {Address} address @param {Benchmark} benchmark */
function culpritTable(address, { blamed }) {
  return table(address, "culprits", [
    { title: "Each iteration", isNumber: true, cell: ({ cost }) => html("span", "toned", cost) },
    { title: "Function", cell: ({ name, place, remarks, kinds, path }) => html("div", "", html("code", "", name), ` ${place} `,
      html("span", "toned", remarks), kinds && html("div", "", kinds), path && html("div", "faint", path)) },
  ], blamed, { classOf: ({ cost }) => (cost.startsWith("+") ? "regressed" : "improved") });
}

/** @param {Benchmark} benchmark */
function culpritListings({ blamed, culprits }) {
  return (culprits ?? []).slice(0, 3).map((culprit, i) => html("div", "listings",
    listing(`The change to ${blamed[i].name}`, culprit.hunk, true),
    listing(`The lines of ${blamed[i].name}`, culprit.lines),
    listing("Its machine code in the base", culprit.base_code),
    listing("Its machine code in the head", culprit.head_code)));
}

/** @param {Address} address @param {Benchmark} benchmark */
function regionThreadTable(address, benchmark) {
  const rows = (benchmark.threads ?? []).flatMap((threads, side) => threads.map(({ rank, thread, metrics }) =>
    ({ metrics, name: `${side ? "head" : "base"}, ${rank === null ? "" : `rank ${rank}, `}thread ${thread}` })));
  /** @type {(title: string, metric: string, unit?: string) => Column<typeof rows[0]>} */
  const figure = (title, metric, unit = "ns") =>
    ({ title, isNumber: true, key: ({ metrics }) => metrics[metric], cell: ({ metrics }) => formatValue(metrics[metric], unit) });
  return table(address, "threads", [{ title: "Thread", cell: ({ name }) => name },
    figure("Calls", "calls", "count"), figure("Time", "time"), figure("Exclusive", "exclusive_time"), figure("CPU time", "cpu_time")],
  rows, { most: 32, classOf: () => "thread" });
}

/** @param {Address} address @param {Result} result */
function resultDetails(address, { benchmark, metric, shown }) {
  return html("div", "inside",
    benchmark.output && html("pre", "", benchmark.output),
    ...(benchmark.warnings ?? []).map((warning) => html("p", "", ...prose(`Warning: ${warning}.`))),
    benchmark.diagnosis && html("p", "diagnosis", `The counters show ${benchmark.diagnosis}.`),
    benchmark.same_cause && html("p", "", `The same change is behind ${benchmark.same_cause}.`),
    culpritTable(address, benchmark),
    ...culpritListings(benchmark),
    benchmark.culprits_note && html("p", "faint", ...prose(benchmark.culprits_note)),
    benchmark.flames && new FlameGraph(address, benchmark.flames, benchmark.culprits?.[0]?.waiting).element,
    metric && shown && (benchmark.samples?.flat().length
      ? distributions(benchmark.samples, metric, shown)
      : html("p", "faint", "Only a summary of the samples is kept.")),
    metricTable(address, benchmark),
    regionThreadTable(address, benchmark));
}

/** @param {Result} result @param {(change: number) => number} place */
function resultSummary(result, place) {
  const { benchmark, shown } = result;
  const threshold = !report.alone && shown && shown.threshold !== report.threshold && `threshold ${shown.threshold}`;
  return html("summary", "row result",
    html("div", { style: `padding-left: ${Math.min(benchmark.depth, 8)}em` }, html("div", "name", benchmark.title),
      html("div", "faint", ...prose([benchmark.remarks, threshold].filter(Boolean).join("; ")))),
    html("div", "number", shown?.base ?? "-"),
    html("div", "number", shown?.head ?? "-"),
    changePlot(result, place),
    report.alone ? html("div", "number faint", shown?.margin && `+/- ${shown.margin}`) : html("div", "number toned", shown?.change),
    html("div", "number", html("span", "badge", benchmark.verdict)));
}

/** The picture and the rows of all that the filters let through. @param {Address} address @param {Address} own This list's. @param {Benchmark[]} benchmarks */
function resultList(address, own, benchmarks) {
  if (!benchmarks.length) return null;
  const results = benchmarks.map(resultOf);
  const place = changeScale(results);
  const usual = benchmarks.slice(0, 3).filter(({ depth, verdict }, i) =>
    (i === 0 && !benchmarks[1]?.depth) || (!depth && ["failed", "regressed"].includes(verdict))).map(({ name }) => name);
  const opened = () => (own.all("open").length ? own.all("open").filter(Boolean) : usual);
  /** @param {Result} result @param {boolean} isOpen */
  const fold = ({ benchmark }, isOpen) => {
    const others = opened().filter((name) => name !== benchmark.name);
    own.set({ open: isOpen ? [...others, benchmark.name] : others.length ? others : [""] });
  };
  const rows = new Map(results.map((result) => {
    const summary = resultSummary(result, place);
    const row = html("details", result.benchmark.verdict, summary);
    summary.addEventListener("click", (event) => {
      event.preventDefault();
      fold(result, !row.open);
    });
    return [result, { row, summary }];
  }));
  /** @param {Result} result */
  const visit = (result) => {
    fold(result, true);
    rows.get(result)?.summary.focus();
    rows.get(result)?.row.scrollIntoView({ block: "nearest" });
  };

  const [picture, list] = [html("div", ""), html("div", "rows")];
  const passing = () => {
    const [matches, verdicts] = [matcher(address.get("filter")), address.all("verdict")];
    return results.filter(({ benchmark }) => (matches(benchmark.name) || matches(benchmark.title)) && (!verdicts.length || verdicts.includes(benchmark.verdict)));
  };
  address.watch(picture, ["filter", "verdict"], () => picture.replaceChildren(allChanges(passing(), visit) ?? ""));
  address.watch(list, ["filter", "verdict", "sort"], () => {
    list.replaceChildren();
    for (const result of sortedBy(address, "sort", RESULT_COLUMNS, passing())) list.append(rows.get(result)?.row ?? "");
    if (!list.firstChild) list.append(html("div", "row faint", "No benchmark matches."));
  });
  own.watch(list, ["open"], () => {
    const names = opened();
    for (const [result, { row }] of rows) {
      row.open = names.includes(result.benchmark.name);
      if (row.open && row.children.length === 1) row.append(resultDetails(new Address(`${own.prefix}${result.benchmark.name}.`), result));
    }
  });
  return html("div", report.alone ? "alone" : "", picture, html("div", "card", listHeading(address, "result", RESULT_COLUMNS), list));
}

/** @param {string} role @param {?Side | undefined} side */
function sideRow(role, side) {
  if (!side) return [];
  const id = side.commit && html("code", "", side.commit.slice(0, 10) + (side.dirty ? "+ " : " "));
  const label = !side.commit?.startsWith(side.label) && html("span", "faint", ` ${side.label}`);
  return [html("dt", "", role), html("dd", "", id, side.dirty ? "with uncommitted changes" : side.subject, label)];
}

function reportFacts() {
  const machine = report.machine ? [html("dt", "", "Machine"), html("dd", "", report.machine.name, html("span", "faint", ` ${report.compiler ?? ""}`))] : [];
  const threshold = report.alone ? [] : [html("dt", "", "Threshold"),
    html("dd", "threshold", report.threshold, html("span", "faint", " unless a row gives another. A smaller change does not count."))];
  return html("div", "card padded", html("dl", "",
    ...sideRow("Base", report.base), ...sideRow("Head", report.head), ...sideRow("Baseline", report.baseline?.base), ...machine, ...threshold));
}

/** @param {Comparison} comparison */
function geomeanLine({ summary }) {
  return summary.text && html("p", "geomean", summary.text, html("span", "faint", " That is the average change of the times that can fail " +
    "the check, with each counting alike, however long it is. It decides nothing: gains elsewhere do not excuse a regression."));
}

function verdictHelp() {
  return html("details", "help", html("summary", "", "What the verdicts and bars mean"),
    html("dl", "", ...[...MEANINGS].flatMap(([verdict, meaning]) => [html("dt", verdict, html("span", "badge", verdict)), html("dd", "", meaning)])),
    html("p", "", "The thick bar is the 95% interval: the true change lies in it 19 times out of 20. The thin one is the decision interval, " +
      "which is wider since many things are tested at once. A change counts when that one leaves out 0, and the dot is beyond the threshold."));
}

function showReport() {
  const address = new Address();
  const { baseline } = report;
  const [detail, ...log] = report.detail.split("\n");
  const all = [...report.benchmarks, ...(baseline?.benchmarks ?? [])];
  const byVerdict = new Map(gather(all, ({ verdict }) => verdict));
  const verdicts = [...MEANINGS.keys()].map((value) => ({ value, label: value, tone: value, count: byVerdict.get(value)?.length ?? 0 }));
  const unsure = byVerdict.get("inconclusive");
  showPage(report.headline,
    html("div", "brand", "perfward"),
    html("h1", report.verdict === "unchanged" ? "passed" : report.verdict, html("span", "toned", report.headline)),
    html("p", "", ...prose(detail)),
    report.not_run_text && html("p", "", ...prose(report.not_run_text)),
    geomeanLine(report),
    log.length > 0 && html("pre", "", log.join("\n")),
    ...report.warnings.map((warning) => html("div", "card padded warning", ...prose(warning))),
    unsure && html("div", "card padded warning advice", html("b", "", `“Inconclusive” (${plural(unsure.length, "result")}): `), MEANINGS.get("inconclusive")),
    report.head && reportFacts(),
    all.length > 1 && html("div", "controls", searchBox(address, "filter", "Filter by words or a glob"),
      ...chips(address, "verdict", verdicts.filter(({ count }) => count))),
    all.length > 0 && !report.alone && verdictHelp(),
    resultList(address, address, report.benchmarks),
    Boolean(baseline?.benchmarks.length) && html("h2", "", `Since the baseline ${baseline?.base?.label}`),
    baseline && geomeanLine(baseline),
    baseline && resultList(address, new Address("baseline."), baseline.benchmarks),
    ...report.notes.map((note) => html("p", "faint", ...prose(note))),
    report.time_spent && html("p", "faint", report.time_spent));
}

showReport();
