// Draws a timeline's profile and lanes. Where spans are narrower than pixels, a column shows their shares.
/* global KIND, STATES, formatValue, formatCount, ticks */
/* exported LOOKS, AXIS, TICKS, LANE, REGION, Painter, chartsOf, layOut, headroom, formatTime */

/** @typedef {{ time: number, text: string, fields: string }} Bookmark With the fields of the address that give its view. */
/** @typedef {{ from: number, to: number, selection: number[] | null, bookmarks: Bookmark[] }} View */
/** @typedef {{ kind: number, mean: (from: number, to: number) => number }} Layer */
/** @typedef {{ label: string, unit: string, height: number, most: number, layers: Layer[], stacked: boolean }} Graph */
/** @typedef {{ lane: Lane, y: number, hasStates: boolean, height: number }} Place */

const AXIS = 36;
const TICKS = 7;
const LANE = 20;
const REGION = 16;
/** Their colours take dark text, on a dark page too. */
const BRIGHT = [KIND.running, KIND.ready, KIND.gc];

/** For each kind of event, its name, the variable that has its colour, and whether it is drawn as a tick. */
const LOOKS = [
  ["running", "running"], ["ready", "ready"], ["blocked", "blocked"], ["foreign call", "foreign"], ["GC", "gc"],
  ["GC idle", "gc-idle"], ["region", "region"], ["migration", "migration"], ["wake-up", "moment"], ["mark", "accent"],
  ["message", "accent"], ["GC event", "gc"], ["lost records", "bad"], ["spark created", "created"],
  ["spark dud", "moment"], ["spark overflowed", "bad"], ["spark run", "text"], ["spark stolen", "stolen"],
  ["spark run or stolen", "text"], ["spark fizzled", "moment"], ["spark collected", "gc"], ["allocated", "created"],
  ["collection", "gc"], ["heap size", "region"], ["live data", "accent"], ["sparks in the pool", "created"],
  ["record", "moment"],
].map(([name, colour], kind) => ({ name, colour, isTick: kind > KIND.region && kind < KIND.heapSize }));

/** With the digits that tell times `step` apart. @param {number} time @param {number} step @param {number} largest */
function formatTime(time, step, largest = time) {
  const power = Math.min(3, Math.max(0, Math.floor(Math.log10(largest) / 3)));
  const digits = Math.min(3 * power, Math.max(0, 3 * power - Math.floor(Math.log10(step) + 1e-9)));
  return `${(time / 1000 ** power).toFixed(digits)} ${["ns", "us", "ms", "s"][power]}`;
}

/** @param {number} kind @param {Steps} steps @returns {Layer} */
function layerOf(kind, steps) {
  return { kind, mean: (from, to) => (steps.integral(to) - steps.integral(from)) / (to - from) };
}

/** What is drawn above the lanes. A `most` of 0 fits the view. @param {Trace} trace @returns {Graph[]} */
function chartsOf(trace) {
  /** @param {number[]} kinds */
  const present = (...kinds) => kinds.filter((kind) => trace.has(kind));
  /** @param {string} label @param {string} unit @param {number[]} kinds @returns {Graph} */
  const levels = (label, unit, kinds) => {
    const steps = kinds.map((kind) => trace.levels(kind));
    const most = Math.max(0, ...steps.map((each) => each.most));
    return { label, unit, height: 28, most, stacked: false, layers: most ? kinds.map((kind, i) => layerOf(kind, steps[i])) : [] };
  };
  /** @param {string} label @param {number[]} kinds @returns {Graph} */
  const counts = (label, kinds) => ({
    label, unit: "count", height: 28, most: 0, stacked: true,
    layers: kinds.map((kind) => ({ kind, mean: (from, to) => trace.kinds[kind].sum(to) - trace.kinds[kind].sum(from) })),
  });
  const active = present(KIND.running, KIND.gc, KIND.gcIdle, KIND.ready).map((kind) => layerOf(kind, trace.kinds[kind].cover(kind)));
  return [
    { label: "activity", unit: "", height: 64, most: Math.max(trace.data.cpus.length, 1), stacked: true, layers: active },
    levels("heap", "bytes", present(KIND.heapSize, KIND.heapLive)),
    counts("sparks made", present(KIND.created, KIND.dud, KIND.overflowed)),
    counts("sparks used", present(KIND.run, KIND.converted, KIND.stolen, KIND.fizzled, KIND.collected)),
    levels("spark pool", "count", present(KIND.pool)),
  ].filter((chart, i) => i === 0 || chart.layers.length);
}

/** A narrow page has each label above its lane or graph, where it fits whole. @param {number} width */
function headroom(width) {
  return width < 600 ? 15 : 0;
}

/**
 * Below lanes by CPU come the threads' regions.
 * @param {Trace} trace @param {boolean} byThread @param {(label: string) => boolean} matches @param {number} width @returns {Place[]}
 */
function layOut(trace, byThread, matches, width) {
  const threads = trace.threads.filter((lane) => (byThread || lane.regions.length) && matches(lane.label));
  let end = 0;
  return [...(byThread ? [] : trace.cpus.filter(Boolean)), ...threads].map((lane) => {
    const hasStates = byThread || lane.isCpu;
    const height = TICKS + (hasStates ? LANE : 0) + REGION * lane.regions.length;
    end += headroom(width) + height;
    return { lane, y: end - height, hasStates, height };
  });
}

/** One frame of one canvas. */
class Painter {
  /** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height @param {Trace} trace @param {View} view */
  constructor(canvas, width, height, trace, view) {
    const ratio = globalThis.devicePixelRatio;
    const size = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.setTransform(ratio, 0, 0, ratio, 0, 0);
    this.context.font = "11.5px system-ui, sans-serif";
    this.context.textBaseline = "middle";
    this.context.imageSmoothingEnabled = false;
    this.trace = trace;
    this.view = view;
    this.height = height;
    this.headroom = headroom(width);
    this.left = this.headroom ? 10 : 170;
    this.width = Math.max(Math.floor(width - this.left - 10), 1);
    this.perPixel = (view.to - view.from) / this.width;
    this.style = getComputedStyle(document.documentElement);
    /** @type {Map<string, string>} */
    this.colours = new Map();
    this.context.clearRect(0, 0, width, height);
  }

  /** @param {string} name */
  colour(name) {
    const colour = this.colours.get(name) ?? this.style.getPropertyValue(`--${name}`).trim();
    this.colours.set(name, colour);
    return colour;
  }

  /** Kept within the plot. @param {number} time */
  x(time) {
    return this.left + Math.min(Math.max((time - this.view.from) / this.perPixel, 0), this.width);
  }

  /** @param {number} x */
  time(x) {
    return this.view.from + (x - this.left) * this.perPixel;
  }

  /** @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height */
  fill(colour, x, y, width, height) {
    this.context.fillStyle = this.colour(colour);
    this.context.fillRect(x, y, width, height);
  }

  /** Cut to `room` in the middle, since threads often differ only at the end.
   * @param {string} colour @param {string} text @param {number} x @param {number} y @param {number} room */
  write(colour, text, x, y, room) {
    let shown = text.slice(0, 200);
    let { width } = this.context.measureText(shown);
    for (let length = shown.length; width > room; width = this.context.measureText(shown).width) {
      length = Math.floor((length * room) / width) - 1;
      if (length < 7) return;
      shown = `${text.slice(0, Math.floor(length / 2))}…${text.slice(-Math.ceil(length / 2))}`;
    }
    this.context.fillStyle = this.colour(colour);
    this.context.fillText(shown, x, y);
  }

  /**
   * Columns `step` pixels wide, set pixel by pixel, since thousands of rectangles are slow. Returns the scale.
   * @param {Omit<Graph, "label" | "unit">} chart @param {number} y @param {number} step
   */
  columns({ layers, height, most, stacked }, y, step = 1) {
    const count = Math.ceil(this.width / step);
    const span = step * this.perPixel;
    const sums = new Float64Array(count);
    const tops = layers.map((layer) => sums.map((_, i) => {
      const from = this.view.from + i * span;
      const value = from < this.trace.data.duration ? layer.mean(from, from + span) : 0;
      return stacked ? (sums[i] += value) : value;
    }));
    const full = most || sums.reduce((a, b) => Math.max(a, b), 1);
    const image = this.context.createImageData(count, height);
    const pixels = new Uint32Array(image.data.buffer);
    layers.forEach((layer, k) => {
      const [red, green, blue] = [1, 3, 5].map((at) => parseInt(this.colour(LOOKS[layer.kind].colour).slice(at, at + 2), 16));
      const [pixel] = new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer);
      for (let i = 0; i < count; i++) {
        const floor = stacked && k ? Math.round((height * tops[k - 1][i]) / full) : 0;
        const top = Math.min(Math.round((height * tops[k][i]) / full), height);
        for (let level = floor; level < top; level++) pixels[(height - 1 - level) * count + i] = pixel;
      }
    });
    const { sheet } = Painter;
    if (sheet.width < count || sheet.height < height) [sheet.width, sheet.height] = [Math.max(count, sheet.width), Math.max(height, sheet.height)];
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    this.context.drawImage(sheet, 0, 0, this.width / step, height, this.left, y, this.width, height);
    return full;
  }

  /** The trace's extent. @param {number} y @param {number} height */
  band(y, height) {
    this.fill("band", this.left, y, this.x(this.trace.data.duration) - this.left, height);
  }

  axis() {
    const times = ticks(this.view.from, this.view.to, Math.max(this.width / 110, 3));
    for (const time of times) {
      const x = Math.round(this.x(time));
      this.fill("line", x, 2, 1, 16);
      const text = formatTime(time, times[1] - times[0] || this.perPixel, this.view.to);
      if (x + this.context.measureText(text).width < this.left + this.width) this.write("faint", text, x + 4, 10, Infinity);
    }
  }

  /** @param {Graph} chart @param {number} y */
  chart(chart, y) {
    this.band(y, chart.height);
    const full = this.columns(chart, y, chart.most ? 1 : Painter.BIN);
    const range = `0 to ${chart.unit === "bytes" ? formatValue(full, chart.unit) : formatCount(full)}`;
    if (this.headroom) {
      this.write("text", `${chart.label}, ${range}`, this.left, y - 7, this.width);
      return;
    }
    this.write("text", chart.label, 14, y + 8, this.left - 20);
    this.write("faint", range, 14, y + 21, this.left - 20);
  }

  /** In lines across the plot. Gives the height that it took. @param {number[]} kinds @param {number} top */
  legend(kinds, top) {
    let [x, y] = [this.left, top + 9];
    for (const kind of kinds) {
      const width = this.context.measureText(LOOKS[kind].name).width + 28;
      if (x + width > this.left + this.width) [x, y] = [this.left, y + 18];
      this.fill(LOOKS[kind].colour, x, y - 5, LOOKS[kind].isTick ? 2 : 10, 10);
      this.write("faint", LOOKS[kind].name, x + 14, y, Infinity);
      x += width;
    }
    return y + 9 - top;
  }

  /** @param {number} event @param {boolean} onCpu */
  caption(event, onCpu) {
    const { trace } = this;
    const kind = trace.kind[event];
    if (kind === KIND.running) {
      const lane = onCpu ? trace.threads[trace.thread[event]] : trace.cpus[trace.cpu[event]];
      if (lane) return lane.label;
    }
    return ((kind === KIND.blocked || kind === KIND.region) && trace.textOf(event)) || LOOKS[kind].name;
  }

  /** Spans that do not overlap. @param {Row} row @param {number[]} kinds @param {number} y @param {number} height @param {boolean} onCpu */
  spans(row, kinds, y, height, onCpu) {
    const { trace, view } = this;
    const first = Math.max(row.upTo(view.from) - 1, 0);
    const last = row.upTo(view.to);
    const isDense = last - first > this.width / 3;
    if (isDense) {
      const layers = kinds.filter((kind) => row.cover(kind).most).map((kind) => layerOf(kind, row.cover(kind)));
      this.columns({ layers, height, most: 1, stacked: true }, y);
    }
    // Among many, only spans with room for a name are drawn one by one, and each of those holds a probe.
    const probes = Array.from({ length: isDense ? Math.ceil(this.width / 24) : 0 }, (_, i) => row.spanAt(this.time(this.left + 24 * i)));
    for (const event of isDense ? new Set(probes) : row.events.subarray(first, last)) {
      if (event < 0 || trace.end(event) < view.from) continue;
      const x = this.x(trace.start[event]);
      const width = this.x(trace.end(event)) - x;
      const kind = trace.kind[event];
      if (!isDense) this.fill(LOOKS[kind].colour, x, y, Math.max(width - (width > 4 ? 0.6 : 0), 0.4), height);
      if (width > 28) this.write(BRIGHT.includes(kind) ? "on-bright" : "text", this.caption(event, onCpu), x + 4, y + height / 2 + 0.5, width - 7);
    }
  }

  /** At most one in each `gap` pixels. @param {Row} row @param {number} gap @param {(event: number, x: number) => void} draw */
  moments(row, gap, draw) {
    for (let i = row.upTo(this.view.from - 0.5); row.starts[i] <= this.view.to; i = Math.max(i + 1, row.upTo(row.starts[i] + gap * this.perPixel)))
      draw(row.events[i], Math.round(this.x(row.starts[i])));
  }

  /** @param {Place} place @param {number} top */
  lane({ lane, hasStates }, top) {
    const { states, moments, regions } = lane.rows;
    let y = top + TICKS;
    if (this.headroom) this.write("text", lane.label, this.left, top - 5, this.width);
    else this.write("text", lane.label, 14, y + (hasStates ? LANE : REGION) / 2, this.left - 20);
    if (hasStates) {
      this.band(y, LANE);
      this.spans(states, STATES, y, LANE, lane.isCpu);
      this.moments(moments, 3, (event, x) => this.fill(LOOKS[this.trace.kind[event]].colour, x - 1, top + 2, 2, TICKS - 2));
      y += LANE;
    }
    regions.forEach((row, i) => this.spans(row, [KIND.region], y + 1 + i * REGION, REGION - 1, false));
  }

  /** Marks, losses, bookmarks and the selection, across all else. @param {boolean} withNames */
  overlay(withNames) {
    const { trace, view } = this;
    /** @type {{ x: number, colour: string, text: string }[]} */
    const lines = view.bookmarks.filter(({ time }) => time >= view.from && time <= view.to).map(({ time, text }) => ({ x: Math.round(this.x(time)), colour: "stolen", text }));
    this.moments(trace.kinds[KIND.mark], 12, (event, x) => lines.push({ x, colour: "accent", text: trace.textOf(event) }));
    this.moments(trace.kinds[KIND.lost], 12, (event, x) => lines.push({ x, colour: "bad", text: `${trace.amount[event]} lost` }));
    lines.sort((a, b) => a.x - b.x).forEach(({ x, colour, text }, i) => {
      this.fill(colour, x, withNames ? 20 : 0, 1, this.height);
      if (withNames) this.write(colour, text, x + 4, 27, (lines[i + 1]?.x ?? this.left + this.width) - x - 6);
    });
    if (!view.selection) return;
    const [from, to] = view.selection.map((time) => this.x(time));
    this.context.globalAlpha = 0.18;
    this.fill("accent", from, 0, to - from, this.height);
    this.context.globalAlpha = 1;
    for (const x of [from, to]) if (x > this.left && x < this.left + this.width) this.fill("accent", x, 0, 1, this.height);
  }

  /** Points an event out. @param {number} event @param {number} y @param {number} height */
  outline(event, y, height) {
    const [start, end] = [this.trace.start[event], this.trace.end(event)];
    if (end < this.view.from || start > this.view.to) return;
    this.context.strokeStyle = this.colour("text");
    this.context.lineWidth = 2;
    this.context.strokeRect(this.x(start) - 3, y + 1, this.x(end) - this.x(start) + 6, height - 2);
  }

  static sheet = document.createElement("canvas");
  /** The pixels that moments are counted over. */
  static BIN = 6;
}
