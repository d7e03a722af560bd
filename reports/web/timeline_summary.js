// A timeline in words: one event, and the summary of an interval.
/* global KIND, LOOKS, html, formatValue, formatTime, plural */
/* exported describeEvent, summarise, listEvents */

const MOST_ROWS = 8;
const MOST_LISTED = 100;

/** @param {number} ns */
const formatLength = (ns) => formatValue(ns, "ns");
/** @param {number} count */
const formatCount = (count) => count.toLocaleString("en");

/** What it was, whose and where, and when. @param {Trace} trace @param {number} event */
function describeEvent(trace, event) {
  const kind = trace.kind[event];
  const amount = trace.amount[event];
  const text = trace.textOf(event);
  let what = LOOKS[kind].name;
  if (text) what += kind === KIND.running ? `, until: ${text}` : `: ${text}`;
  else if (kind === KIND.blocked) what += ", cause not known";
  if (kind >= KIND.allocated && kind < KIND.pool) what += `, ${formatValue(amount, "bytes")}${kind === KIND.copied ? " copied" : ""}`;
  else if (kind > KIND.region && (amount !== 1 || kind === KIND.pool)) what += ` (${formatCount(amount)})`;
  const who = [trace.threads[trace.thread[event]]?.label, trace.cpus[trace.cpu[event]]?.label].filter(Boolean).join(" on ");
  const at = formatTime(trace.start[event], 1);
  return [what, who, kind <= KIND.region ? `${formatLength(amount)}, from ${at}` : `at ${at}`];
}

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
  const [threads, cpus] = [new Tally(), new Tally()];
  const pauses = { sum: 0, count: 0, longest: 0, start: 0, end: -1 };
  for (let event = 0, last = trace.upTo(to); event < last; event++) {
    const end = Math.min(trace.end(event), to);
    if (end < from) continue;
    const kind = trace.kind[event];
    const start = Math.max(trace.start[event], from);
    const amount = kind <= KIND.region ? end - start : trace.amount[event];
    totals[kind] = kind >= KIND.heapSize ? Math.max(totals[kind], amount) : totals[kind] + amount;
    if (kind !== KIND.ready) byText[kind].add(trace.text[event], amount);
    if (kind === KIND.running) {
      threads.add(trace.thread[event], amount);
      cpus.add(trace.cpu[event], amount);
    } else if ((kind === KIND.gc || kind === KIND.gcIdle) && end > Math.max(pauses.end, start)) {
      if (start > pauses.end) [pauses.start, pauses.end, pauses.count] = [start, start, pauses.count + 1];
      pauses.sum += end - pauses.end;
      pauses.end = end;
      pauses.longest = Math.max(pauses.longest, end - pauses.start);
    }
  }
  return { totals, byText, threads, cpus, pauses };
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
  return [...sizes.items].sort((a, b) => a[0] - b[0]).map(([power, { sum, count }]) =>
    [`under ${formatTime(10 ** power, 10 ** power)}`, formatCount(count), formatLength(sum)]);
}

/** Null if it has no rows. @param {string[]} heading @param {string[][]} rows @param {number} most */
function summaryTable(heading, rows, most = MOST_ROWS) {
  /** @param {"td" | "th"} tag @param {string[]} cells */
  const line = (tag, cells) => html("tr", "", ...cells.map((cell, i) => html(tag, i ? "number" : "", cell)));
  const more = rows.length > most && html("tr", "faint", html("td", "", `and ${formatCount(rows.length - most)} more`));
  return rows.length ? html("table", "", line("th", heading), ...rows.slice(0, most).map((row) => line("td", row)), more) : null;
}

/** @param {Trace} trace @param {number} from @param {number} limit */
function summarise(trace, from, limit) {
  const to = Math.min(limit, trace.data.duration);
  if (to <= from) return html("div", "faint", "This trace has ended by then.");
  const { totals, byText, threads, cpus, pauses } = addUp(trace, from, to);
  const share = (/** @type {number} */ ns) => `${((100 * ns) / (to - from)).toFixed(1)}%`;
  const figures = [["time", formatLength(to - from)]];
  if (trace.records(KIND.running)) {
    const cpuCount = trace.data.cpus.length || 1;
    figures.push(["utilisation", `${(totals[KIND.running] / (to - from)).toFixed(2)} CPUs (${share(totals[KIND.running] / cpuCount)})`],
      ["ready, not running", formatLength(totals[KIND.ready])], ["blocked time", formatLength(totals[KIND.blocked])],
      ["migrations", formatCount(totals[KIND.migration])]);
  } else figures.push(["utilisation", "no scheduler events"]);
  if (trace.records(KIND.gc)) {
    figures.push(["GC time", `${formatLength(pauses.sum)} (${share(pauses.sum)})`], ["GC pauses", formatCount(pauses.count)],
      ["longest pause", formatLength(pauses.longest)]);
  }
  if (trace.records(KIND.lost)) figures.push(["lost records", formatCount(totals[KIND.lost])]);

  /** @param {number[]} kinds @param {(amount: number) => string} format */
  const totalsOf = (kinds, format) => kinds.filter((kind) => totals[kind] > 0).map((kind) => [LOOKS[kind].name.replace("spark ", ""), format(totals[kind])]);
  /** @param {number} kind @param {string} unit */
  const shares = (kind, unit) => byText[kind].ranked().map(([text, { sum, count }]) => [trace.data.texts[text] || "(not known)", formatValue(sum, unit), formatCount(count)]);
  /** @param {Tally} tally @param {Lane[]} lanes */
  const running = (tally, lanes) => tally.ranked().filter(([key]) => lanes[key]).map(([key, { sum }]) => [lanes[key].label, formatLength(sum), share(sum)]);
  const sparks = [KIND.created, KIND.run, KIND.stolen, KIND.converted, KIND.fizzled, KIND.collected, KIND.dud, KIND.overflowed];
  return html("div", "tables",
    summaryTable(["in all", ""], figures, Infinity),
    summaryTable([trace.data.cpuWord, "running", ""], running(cpus, trace.cpus)),
    summaryTable(["thread", "running", ""], running(threads, trace.threads)),
    summaryTable(["blocked on", "time", "waits"], shares(KIND.blocked, "ns")),
    summaryTable(["region", "time", "visits"], shares(KIND.region, "ns")),
    summaryTable(["ran until", "times"], byText[KIND.running].ranked("count").filter(([text]) => text).map(([text, { count }]) => [trace.data.texts[text], formatCount(count)])),
    summaryTable(["sparks", ""], totalsOf(sparks, formatCount)),
    summaryTable(["spark size", "sparks", "time"], sparkSizes(trace, from, to), Infinity),
    summaryTable(["heap", ""], totalsOf([KIND.allocated, KIND.heapSize, KIND.heapLive], (bytes) => formatValue(bytes, "bytes"))),
    summaryTable(["GC of", "copied", "collections"], shares(KIND.copied, "bytes")));
}

/** The first events that start in the interval. @param {Trace} trace @param {number} from @param {number} to @param {(event: number) => void} visit */
function listEvents(trace, from, to, visit) {
  const first = trace.upTo(from - 0.5);
  const count = trace.upTo(to) - first;
  const rows = Array.from({ length: Math.min(count, MOST_LISTED) }, (_, i) => {
    const [what, who, when] = describeEvent(trace, first + i);
    const row = html("tr", "", html("td", "number", when), html("td", "", who), html("td", "", what));
    row.addEventListener("click", () => visit(first + i));
    return row;
  });
  return [html("table", "", ...rows), html("p", "faint", count > rows.length ? `and ${plural(count - rows.length, "more event")}` : "")];
}
