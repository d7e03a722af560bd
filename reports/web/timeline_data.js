// A timeline's events in typed arrays, indexed so that a view costs by its pixels and not by its events.
/* exported KIND, STATES, Trace, countUpTo */

/** The numbers of model/timeline.h. */
const KIND = {
  running: 0, ready: 1, blocked: 2, foreign: 3, gc: 4, gcIdle: 5, region: 6, migration: 7, wakeup: 8, mark: 9,
  message: 10, gcNote: 11, lost: 12, created: 13, dud: 14, overflowed: 15, run: 16, stolen: 17, converted: 18,
  fizzled: 19, collected: 20, allocated: 21, copied: 22, heapSize: 23, heapLive: 24, pool: 25, record: 26,
};
/** From the bottom of a column up. */
const STATES = [KIND.running, KIND.gc, KIND.gcIdle, KIND.ready, KIND.foreign, KIND.blocked];
const MOST_REGION_ROWS = 12;

/**
 * @typedef {{ title: string, cpuWord: string, duration: number, recorded: number, notes: string[],
 *   warnings: string[], texts: string[], cpus: number[], threads: string[], events: string }} TraceData
 */

/** How many of the rising values are at most `limit`. @param {ArrayLike<number>} values @param {number} limit */
function countUpTo(values, limit) {
  let low = 0;
  for (let high = values.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A level that changes in steps, with its integral. */
class Steps {
  /** @param {Float64Array} times @param {Float64Array} levels From each time on. */
  constructor(times, levels) {
    this.times = times;
    this.levels = levels;
    const sums = (this.sums = new Float64Array(times.length));
    let most = levels[0] ?? 0;
    for (let i = 1; i < times.length; i++) {
      sums[i] = sums[i - 1] + levels[i - 1] * (times[i] - times[i - 1]);
      if (levels[i] > most) most = levels[i];
    }
    this.most = most;
  }

  /** @param {number} time */
  at(time) {
    return this.levels[countUpTo(this.times, time) - 1] ?? 0;
  }

  /** @param {number} time */
  integral(time) {
    const i = countUpTo(this.times, time) - 1;
    return i < 0 ? 0 : this.sums[i] + this.levels[i] * (time - this.times[i]);
  }
}

/** Some of a trace's events, by their starts. */
class Row {
  /** @param {Trace} trace @param {number[]} events */
  constructor(trace, events) {
    this.trace = trace;
    this.events = new Uint32Array(events);
    this.starts = new Float64Array(events.length);
    for (let i = 0; i < events.length; i++) this.starts[i] = trace.start[events[i]];
    /** @type {Map<number, Steps>} */
    this.covers = new Map();
    /** @type {Float64Array | undefined} */
    this.sums = undefined;
  }

  /** How many start by then. @param {number} time */
  upTo(time) {
    return countUpTo(this.starts, time);
  }

  /** Of spans that do not overlap: the one at that time, or -1. @param {number} time */
  spanAt(time) {
    const event = this.events[this.upTo(time) - 1];
    return event !== undefined && this.trace.end(event) >= time ? event : -1;
  }

  /** How many spans of that kind there are at each time. @param {number} kind */
  cover(kind) {
    const known = this.covers.get(kind);
    if (known) return known;
    const { events, trace } = this;
    const [starts, ends] = [new Float64Array(events.length), new Float64Array(events.length)];
    let count = 0;
    let rising = true;
    for (let i = 0; i < events.length; i++) {
      if (trace.kind[events[i]] !== kind) continue;
      starts[count] = this.starts[i];
      ends[count] = this.starts[i] + trace.amount[events[i]];
      if (count && ends[count] < ends[count - 1]) rising = false;
      count++;
    }
    if (!rising) ends.subarray(0, count).sort();
    const times = new Float64Array(2 * count);
    const levels = new Float64Array(times.length);
    for (let begun = 0, ended = 0; ended < count;) {
      const i = begun + ended;
      const begins = begun < count && starts[begun] <= ends[ended];
      times[i] = begins ? starts[begun++] : ends[ended++];
      levels[i] = begun - ended;
    }
    const steps = new Steps(times, levels);
    this.covers.set(kind, steps);
    return steps;
  }

  /** The sum of the amounts of the moments up to then. @param {number} time */
  sum(time) {
    if (!this.sums) {
      const sums = (this.sums = new Float64Array(this.events.length + 1));
      this.events.forEach((event, i) => (sums[i + 1] = sums[i] + this.trace.amount[event]));
    }
    return this.sums[this.upTo(time)];
  }
}

/** A CPU's or a thread's events. They are sorted into rows when first drawn. */
class Lane {
  /** @param {Trace} trace @param {string} label @param {boolean} isCpu */
  constructor(trace, label, isCpu) {
    this.trace = trace;
    this.label = label;
    this.isCpu = isCpu;
    /** @type {number[]} */
    this.spans = [];
    /** @type {number[]} */
    this.moments = [];
    /** @type {number[][]} */
    this.regions = [];
    /** @type {{ states: Row, moments: Row, regions: Row[] } | undefined} */
    this.built = undefined;
  }

  /** @param {number} event */
  add(event) {
    const { trace } = this;
    const kind = trace.kind[event];
    if (kind < KIND.region) this.spans.push(event);
    else if (kind > KIND.region) this.moments.push(event);
    else {
      const free = this.regions.find((row) => trace.end(row[row.length - 1]) <= trace.start[event]);
      if (free) free.push(event);
      else if (this.regions.length < MOST_REGION_ROWS) this.regions.push([event]);
    }
  }

  get rows() {
    const row = (/** @type {number[]} */ events) => new Row(this.trace, events);
    return (this.built ??= { states: row(this.spans), moments: row(this.moments), regions: this.regions.map(row) });
  }
}

class Trace {
  /** @param {TraceData} data */
  constructor(data) {
    this.data = data;
    const bytes = globalThis.atob(data.events);
    let at = 0;
    const next = () => {
      for (let number = 0, weight = 1; ; weight *= 128) {
        const byte = bytes.charCodeAt(at++);
        number += (byte & 127) * weight;
        if (!(byte >= 128)) return number;
      }
    };
    const count = (this.count = next());
    this.kind = new Uint8Array(count);
    this.start = new Float64Array(count);
    this.amount = new Float64Array(count);
    /** -1 for none, as for the CPU. */
    this.thread = new Int32Array(count);
    this.cpu = new Int16Array(count);
    this.text = new Uint32Array(count);
    for (let i = 0, time = 0; i < count; i++) {
      this.kind[i] = next();
      this.start[i] = time += next();
      this.amount[i] = next();
      this.thread[i] = next() - 1;
      this.cpu[i] = next() - 1;
      this.text[i] = next();
    }

    /** @type {Lane[]} By number, with holes. */
    this.cpus = [];
    for (const cpu of data.cpus) this.cpus[cpu] = new Lane(this, `${data.cpuWord} ${cpu}`, true);
    this.threads = data.threads.map((label) => new Lane(this, label, false));
    /** @type {number[][]} */
    const byKind = Object.keys(KIND).map(() => []);
    for (let i = 0; i < count; i++) {
      byKind[this.kind[i]].push(i);
      if (this.kind[i] >= KIND.allocated && this.kind[i] !== KIND.copied) continue;
      if (this.cpu[i] >= 0) this.cpus[this.cpu[i]].add(i);
      if (this.thread[i] >= 0) this.threads[this.thread[i]].add(i);
    }
    this.kinds = byKind.map((events) => new Row(this, events));
  }

  /** @param {number} event */
  end(event) {
    return this.start[event] + (this.kind[event] <= KIND.region ? this.amount[event] : 0);
  }

  /** @param {number} event */
  textOf(event) {
    return this.data.texts[this.text[event]];
  }

  /** Whether there is any such event. @param {number} kind */
  has(kind) {
    return this.kinds[kind].events.length > 0;
  }

  /** Whether having none means that there was none. @param {number} kind */
  records(kind) {
    return (this.data.recorded & (1 << kind)) !== 0;
  }

  /** How many start by then. @param {number} time */
  upTo(time) {
    return countUpTo(this.start, time);
  }

  /** The heap's level, or that of all spark pools together. @param {number} kind */
  levels(kind) {
    const row = this.kinds[kind];
    /** @type {Map<number, number>} */
    const parts = new Map();
    let sum = 0;
    return new Steps(row.starts, Float64Array.from(row.events, (event) => {
      const key = kind === KIND.pool ? this.cpu[event] : 0;
      sum += this.amount[event] - (parts.get(key) ?? 0);
      parts.set(key, this.amount[event]);
      return sum;
    }));
  }
}
