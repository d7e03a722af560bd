// The summary of an interval of a timeline, with the tables of reports/timeline/text.c.
/* global KIND, LOOKS, html, fixed, formatValue, formatShare, formatCount, formatTime, table */
/* exported formatLength, summarise */

const MOST_ROWS = 8;
const SPARKS = [KIND.created, KIND.run, KIND.stolen, KIND.converted, KIND.fizzled, KIND.collected, KIND.dud, KIND.overflowed];

/** @param {number} ns */
const formatLength = (ns) => (ns ? formatValue(ns, "ns") : "0");
/** @param {number} bytes */
const formatBytes = (bytes) => (bytes ? formatValue(bytes, "bytes") : "0");

/** Adds up amounts under keys. */
class Tally {
  constructor() {
    /** @type {Map<number, { sum: number, count: number }>} */
    this.items = new Map();
  }

  /** @param {number} key @param {number} amount */
  add(key, amount) {
    const item = this.items.get(key);
    if (item) {
      item.sum += amount;
      item.count++;
    } else this.items.set(key, { sum: amount, count: 1 });
  }

  /** @param {"sum" | "count"} by */
  ranked(by = "sum") {
    return [...this.items].sort((a, b) => b[1][by] - a[1][by]);
  }
}

/** As pw_activity_measure() does. @param {Trace} trace @param {number} from @param {number} to */
function addUp(trace, from, to) {
  const totals = new Float64Array(LOOKS.length);
  const byText = LOOKS.map(() => new Tally());
  const [threads, cpus] = [trace.threads, trace.cpus].map((lanes) => lanes.map(({ label }) => ({ label, of: new Float64Array(LOOKS.length) })));
  const pauses = { sum: 0, count: 0, longest: 0, start: 0, end: -1 };
  for (let event = 0, last = trace.upTo(to); event < last; event++) {
    const end = Math.min(trace.end(event), to);
    if (end < from) continue;
    const kind = trace.kind[event];
    const start = Math.max(trace.start[event], from);
    const amount = kind <= KIND.region ? end - start : trace.amount[event];
    totals[kind] = kind >= KIND.heapSize ? Math.max(totals[kind], amount) : totals[kind] + amount;
    if (kind !== KIND.ready) byText[kind].add(trace.text[event], amount);
    if (trace.thread[event] >= 0) threads[trace.thread[event]].of[kind] += amount;
    if (trace.cpu[event] >= 0) cpus[trace.cpu[event]].of[kind] += amount;
    if ((kind === KIND.gc || kind === KIND.gcIdle) && end > Math.max(pauses.end, start)) {
      if (start > pauses.end) [pauses.start, pauses.end, pauses.count] = [start, start, pauses.count + 1];
      pauses.sum += end - pauses.end;
      pauses.end = end;
      pauses.longest = Math.max(pauses.longest, end - pauses.start);
    }
  }
  return { totals, byText, pauses, threads: threads.filter(({ of }) => of.some(Boolean)), cpus: cpus.filter(Boolean) };
}

/**
 * Sparks by the time that they took, in powers of ten. A spark lasts while its thread runs, until that takes the next.
 * @param {Trace} trace @param {number} from @param {number} to
 */
function sparkSizes(trace, from, to) {
  const sizes = new Tally();
  const starts = (/** @type {number} */ event) => trace.kind[event] === KIND.run || trace.kind[event] === KIND.stolen;
  for (const lane of trace.has(KIND.run) || trace.has(KIND.stolen) ? trace.threads : []) {
    const times = lane.moments.filter(starts).map((event) => trace.start[event]);
    times.forEach((time, i) => {
      if (time < from || time > to) return;
      const running = lane.rows.states.cover(KIND.running);
      const ns = running.integral(times[i + 1] ?? trace.data.duration) - running.integral(time);
      sizes.add(Math.floor(Math.log10(Math.max(ns, 1))) + 1, ns);
    });
  }
  return [...sizes.items].sort((a, b) => a[0] - b[0]).map(([power, item]) => ({ label: `under ${formatTime(10 ** power, 10 ** power)}`, ...item }));
}

/** @template T @param {string} title @param {(item: T) => number} key @param {(value: number) => string} format @returns {Column<T>} */
function figureColumn(title, key, format) {
  return { title, isNumber: true, key, cell: (item) => format(key(item)) };
}

/** @template {{label: string}} T @param {Address} address @param {string} name @param {string} title @param {Column<T>[]} figures @param {T[]} items */
function summaryTable(address, name, title, figures, items, most = MOST_ROWS) {
  return table(address, name, [{ title, cell: ({ label }) => label }, ...figures], items, { most });
}

/** @param {Trace} trace @param {ReturnType<typeof addUp>} sums @param {number} elapsed */
function totalFigures(trace, { totals, pauses }, elapsed) {
  const figures = [["time", formatLength(elapsed)]];
  if (trace.records(KIND.running)) {
    const share = formatShare(totals[KIND.running] / (trace.data.cpus.length || 1), elapsed);
    figures.push(["utilisation", `${fixed(totals[KIND.running] / elapsed, 2)} CPUs (${share})`],
      ["ready, not running", formatLength(totals[KIND.ready])], ["blocked time", formatLength(totals[KIND.blocked])],
      ["migrations", formatCount(totals[KIND.migration])]);
  } else figures.push(["utilisation", "no scheduler events"]);
  if (trace.records(KIND.gc)) {
    figures.push(["GC time", `${formatLength(pauses.sum)} (${formatShare(pauses.sum, elapsed)})`], ["GC pauses", formatCount(pauses.count)],
      ["longest pause", formatLength(pauses.longest)]);
  }
  /** @type {[string, number][]} */
  const heap = [["allocated", KIND.allocated], ["copied by GC", KIND.copied], ["largest heap", KIND.heapSize], ["most live data", KIND.heapLive]];
  for (const [label, kind] of heap) if (totals[kind] > 0) figures.push([label, formatBytes(totals[kind])]);
  if (trace.records(KIND.lost)) figures.push(["lost records", formatCount(totals[KIND.lost])]);
  return figures.map(([label, text]) => ({ label, text }));
}

/** @param {Address} address @param {Trace} trace @param {ReturnType<typeof addUp>} sums @param {number} elapsed */
function laneTables(address, trace, { totals, threads, cpus }, elapsed) {
  /** @type {(title: string, kinds: number[], format: (value: number) => string) => Column<typeof cpus[0]>} */
  const sum = (title, kinds, format) => figureColumn(title, ({ of }) => kinds.reduce((all, kind) => all + of[kind], 0), format);
  const share = (/** @type {number} */ ns) => formatShare(ns, elapsed);
  const hasRuns = trace.records(KIND.running);
  const collecting = [KIND.gc, KIND.gcIdle];
  const cpuFigures = [
    hasRuns && [sum("running", [KIND.running], share), sum("unused by it", [KIND.running, ...collecting], (ns) => share(Math.max(elapsed - ns, 0)))],
    trace.records(KIND.gc) && [sum("GC", collecting, share), sum("GC time", collecting, formatLength), sum("of it idle", [KIND.gcIdle], formatLength)],
    trace.has(KIND.allocated) && [sum("allocated", [KIND.allocated], formatBytes)],
  ].flatMap((columns) => columns || []);
  const sparks = SPARKS.filter((kind) => trace.records(kind)).map((kind) => sum(LOOKS[kind].name.replace("spark ", ""), [kind], formatCount));
  return [
    cpuFigures.length > 0 && summaryTable(address, "cpus", trace.data.cpuWord, cpuFigures, cpus),
    SPARKS.some((kind) => trace.has(kind)) && summaryTable(address, "sparks", "sparks", sparks, [{ label: "all", of: totals }, ...cpus], MOST_ROWS + 1),
    hasRuns && summaryTable(address, "threads", "thread", [sum("running", [KIND.running], formatLength), sum("ready", [KIND.ready], formatLength),
      sum("blocked", [KIND.blocked], formatLength), ...(trace.has(KIND.foreign) ? [sum("foreign calls", [KIND.foreign], formatLength)] : []),
      sum("migrations", [KIND.migration], formatCount)], threads.sort((a, b) => b.of[KIND.running] - a.of[KIND.running])),
  ];
}

/** @param {Address} address @param {Trace} trace @param {number} from @param {number} limit */
function summarise(address, trace, from, limit) {
  const to = Math.min(limit, trace.data.duration);
  if (to <= from) return html("div", "faint", "This trace has ended by then.");
  const sums = addUp(trace, from, to);
  /** @typedef {{label: string, sum: number, count: number}} Share */
  const amount = (/** @type {string} */ title, format = formatLength) => figureColumn(title, (/** @type {Share} */ { sum }) => sum, format);
  const times = (/** @type {string} */ title) => figureColumn(title, (/** @type {Share} */ { count }) => count, formatCount);
  /** @param {number} kind @param {"sum" | "count"} by */
  const shares = (kind, by = "sum") => sums.byText[kind].ranked(by).map(([text, item]) => ({ label: trace.data.texts[text] || "(not known)", ...item }));
  return html("div", "tables",
    summaryTable(address, "totals", "in all", [{ title: "", isNumber: true, cell: ({ text }) => text }], totalFigures(trace, sums, to - from), Infinity),
    ...laneTables(address, trace, sums, to - from),
    summaryTable(address, "waits", "blocked on", [amount("time"), times("waits")], shares(KIND.blocked)),
    summaryTable(address, "regions", "region", [amount("time"), times("visits")], shares(KIND.region)),
    summaryTable(address, "stops", "ran until", [times("times")], shares(KIND.running, "count")),
    summaryTable(address, "sizes", "spark size", [times("sparks"), amount("time")], sparkSizes(trace, from, to), Infinity),
    summaryTable(address, "collections", "GC of", [amount("copied", formatBytes), times("collections")], shares(KIND.copied)));
}
