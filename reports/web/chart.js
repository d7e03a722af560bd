// The zoomable chart of one series. Positions are commits, in order. The address names commits and set-ups by their
// keys, since a backfill moves positions.
/* global html, svg, scale, ticks, extent, clamp, textWidth, valueAxis, whenResized, onKeys, gather, Zoom */
/* exported Chart */

/**
 * @typedef {[number, number, number, number?]} Point Position, set-up, value, and half the interval.
 * @typedef {{before: number, first: number, last: number, commit: Commit, kind: string, change: string,
 *   worse: boolean, paired: boolean, setup: number, whose: ?string}} Change
 * @typedef {{points: () => Point[], changes: Change[], unit: string, keys: string[], setups: string[],
 *   onPoint: (position: number) => void}} ChartSource
 */

const MARGIN = { right: 14, top: 24, bottom: 26 };
const FEWEST_COMMITS = 4;
/** So many points make a level, as in harness/stats/history/steps.h. */
const SHORTEST_LEVEL = 3;

/** Its field holds the keys of the first and the last commit in view. */
class CommitZoom extends Zoom {
  /** @param {Address} address @param {number[]} whole @param {string[]} keys */
  constructor(address, whole, keys) {
    super(address, "zoom", whole, FEWEST_COMMITS);
    this.keys = keys;
  }

  get view() {
    const [low, high] = this.address.all(this.field).map((key) => this.keys.indexOf(key));
    return low >= 0 && high > low ? this.fit([low, high]) : this.usual;
  }

  /** A view that grows is rounded outwards, or a short one could never grow. @param {number[]} range */
  spell(range) {
    const [[low, high], [first, last]] = [this.fit(range), this.view];
    const ends = high - low > last - first + 1e-6 ? [Math.floor(low), Math.ceil(high)] : [low, high].map(Math.round);
    return String(ends) === String(this.usual) ? "" : ends.map((position) => this.keys[position]);
  }
}

class Chart {
  /** @param {Address} address @param {ChartSource} source */
  constructor(address, source) {
    this.address = address;
    this.source = source;
    this.chosen = this.points.length - 1;
    this.zoom = new CommitZoom(address, [this.points[0][0], this.points[this.chosen][0]], source.keys);
    this.plot = svg("svg", { role: "img", tabindex: 0, "aria-label": "The series along the branch. The arrow keys pin a point." });
    this.cursor = svg("g", {});
    this.unit = html("div", "faint");
    this.element = html("div", "chart", this.unit, this.plot);
    /** @type {?number} Where a drag began. */
    this.anchor = null;
    this.x = this.y = this.positionAt = scale([0, 1], [0, 1]);
    this.height = this.left = 0;
    /** @type {Shortcut[]} */
    this.shortcuts = [
      [["ArrowLeft", "ArrowRight"], "Pin the point before or after", ({ key }) => this.pin(this.chosen + (key === "ArrowLeft" ? -1 : 1), "step")],
      [["Escape"], "Let go of the pin", () => this.unpin()],
      ...this.zoom.shortcuts(() => this.centre).map(([keys, ...rest]) => /** @type {Shortcut} */ ([keys.filter((key) => key.length === 1), ...rest])),
    ];
    this.listen();
    whenResized(this.element, () => this.draw());
    address.watch(this.element, ["zoom", "pin", "setup"], () => this.draw());
  }

  get points() {
    return this.source.points();
  }

  /** The pointer then no longer moves the choice, so that its commit's link can be reached. */
  get isPinned() {
    return this.source.keys.includes(this.address.get("pin"));
  }

  get centre() {
    return this.points[this.chosen][0];
  }

  /** The view follows it. @param {number} index @param {string} gesture */
  pin(index, gesture = "") {
    const [position, setup] = this.points[clamp(index, 0, this.points.length - 1)];
    const { view } = this.zoom;
    const shift = position - clamp(position, view[0], view[1]);
    this.show(position, setup, view.map((end) => end + shift), gesture);
  }

  /** @param {number} position To pin. @param {number} setup @param {number[]} view @param {string} gesture */
  show(position, setup, view, gesture = "") {
    const { keys, setups } = this.source;
    this.address.set({ pin: keys[position], setup: setups[setup], zoom: this.zoom.spell(view) }, gesture);
  }

  unpin() {
    this.address.set({ pin: "", setup: "" });
  }

  /** Of a commit's points on several set-ups, the one with the least `miss`. @param {number} position @param {(point: Point) => number} miss */
  nearest(position, miss) {
    const distances = this.points.map((point) => Math.abs(point[0] - position) + 1e-6 * Math.abs(miss(point)));
    return distances.indexOf(extent(distances)[0]);
  }

  /** @param {number} index */
  choose(index) {
    this.chosen = index;
    const [position, setup, value] = this.points[index];
    const x = this.x(position);
    this.cursor.replaceChildren(
      svg("line", { x1: x, x2: x, y1: MARGIN.top, y2: this.height - MARGIN.bottom, class: "grid" }),
      svg("circle", { cx: x, cy: this.y(value), r: this.isPinned ? 6 : 4.5, class: `dot setup-${setup % 4}` }));
    this.source.onPoint(position);
  }

  listen() {
    const at = (/** @type {MouseEvent} */ event) => this.positionAt(event.clientX - this.plot.getBoundingClientRect().left);
    const under = (/** @type {MouseEvent} */ event) => {
      const height = event.clientY - this.plot.getBoundingClientRect().top;
      return this.nearest(at(event), (point) => this.y(point[2]) - height);
    };
    this.plot.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      this.anchor = at(event);
      this.plot.setPointerCapture(event.pointerId);
    });
    this.plot.addEventListener("pointermove", (event) => {
      this.choose(this.isPinned ? this.chosen : under(event));
      if (this.anchor === null) return;
      const [left, right] = extent([this.anchor, at(event)].map(this.x));
      this.cursor.append(svg("rect", { x: left, width: right - left, y: 0, height: this.height, class: "haze accepted" }));
    });
    this.plot.addEventListener("pointerup", (event) => {
      if (this.anchor === null) return;
      const [low, high] = extent([this.anchor, at(event)]);
      this.anchor = null;
      if (this.x(high) - this.x(low) > 12) this.zoom.show([low, high]);
      else if (this.isPinned && under(event) === this.chosen) this.unpin();
      else this.pin(under(event));
    });
    this.plot.addEventListener("pointercancel", () => (this.anchor = null));
    this.plot.addEventListener("dblclick", () => this.zoom.show(this.zoom.whole));
    this.plot.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom.by(event.deltaY > 0 ? 1.2 : 1 / 1.2, at(event), "wheel");
    });
    onKeys(this.plot, this.shortcuts);
  }

  /** Values that the series stays under and over for a whole level, or that it ends on. These are no outliers. @param {Point[]} points */
  static lasting(points) {
    return gather(points, ([, setup]) => String(setup)).flatMap(([, own]) => own.map((point, i) => {
      const next = own.slice(i, i + SHORTEST_LEVEL).map(([, , value]) => value);
      if (next.length < SHORTEST_LEVEL) return [point[2], point[2]];
      return extent(next).reverse();
    }));
  }

  /** A few wild values among many are left off the scale. @param {Point[]} points */
  static valueRange(points) {
    const sorted = points.map((point) => point[2]).sort((a, b) => a - b);
    const skip = Math.floor(sorted.length / 100);
    const lasting = Chart.lasting(points);
    const low = lasting.reduce((least, [under]) => Math.min(least, under), sorted[skip]);
    const high = lasting.reduce((most, [, over]) => Math.max(most, over), sorted[sorted.length - 1 - skip]);
    const reach = Math.max(high - low, Math.abs(high) * 0.02) || 1;
    const [least, most] = extent(points.flatMap(([, , value, margin = 0]) => [value - margin, value + margin]));
    return [Math.max(least, low - reach) - 0.08 * reach, Math.min(most, high + reach) + 0.08 * reach];
  }

  /** @param {Point[]} points @param {number} setup @param {boolean} dotted */
  drawSetup(points, setup, dotted) {
    const own = points.filter((point) => point[1] === setup);
    /** @param {number} sign */
    const edge = (sign) => own.map(([position, , value, margin = 0]) => `${this.x(position).toFixed(1)},${this.y(value + sign * margin).toFixed(1)}`);
    return svg("g", { class: `series setup-${setup % 4}` },
      svg("polygon", { points: [...edge(1), ...edge(-1).reverse()].join(" "), class: "haze" }),
      svg("polyline", { points: edge(0).join(" "), class: "line" }),
      ...(dotted || own.length < 20 ? own : []).map((point) => svg("circle", { cx: this.x(point[0]), cy: this.y(point[2]), r: 2.4, class: "dot" })));
  }

  /** Values before and after one do not compare. @param {number} width */
  drawBreaks(width) {
    const seen = new Set(this.points.filter(([position]) => position === this.points[0][0]).map(([, setup]) => setup));
    let taken = -Infinity;
    return this.points.filter(([, setup]) => !seen.has(setup) && seen.add(setup)).map(([position, setup]) => {
      const [x, text] = [this.x(position), `set-up ${setup + 1}`];
      const start = x + 4 + textWidth(text) < width ? x + 4 : x - 4 - textWidth(text);
      const isLabelled = x >= this.left && x <= width && start > taken;
      if (isLabelled) taken = start + textWidth(text);
      return svg("g", { class: `break setup-${setup % 4}` },
        svg("line", { x1: x, x2: x, y1: MARGIN.top, y2: this.height - MARGIN.bottom, class: "marker" }),
        isLabelled && svg("text", { x: start, y: this.height - MARGIN.bottom - 6, class: "toned" }, text));
    });
  }

  /** @param {number} width */
  drawChanges(width) {
    const [first, last] = this.zoom.view;
    let taken = -Infinity;
    const shown = this.source.changes.filter((change) => change.last >= first && change.before <= last);
    return gather(shown, (change) => `${change.before} ${change.last}`).map(([, together]) => {
      const [change] = together;
      const text = together.map((each) => each.change + (this.source.setups.length > 1 ? ` [${each.setup + 1}]` : "")).join(", ");
      const [left, right] = [this.x(change.before), this.x(change.last)];
      const half = textWidth(text) * 0.6;
      const middle = clamp((left + right) / 2, this.left + half, width - half);
      const isLabelled = middle - half > taken;
      if (isLabelled) taken = middle + half;
      const bottom = this.height - MARGIN.bottom;
      return svg("g", { class: `step ${together.some(({ worse }) => worse) ? "regressed" : "improved"}` },
        svg("rect", { x: left, width: right - left, y: MARGIN.top, height: bottom - MARGIN.top, class: "mist" }),
        change.first === change.last && svg("line", { x1: right, x2: right, y1: MARGIN.top, y2: bottom, class: "marker" }),
        isLabelled && svg("text", { x: middle, y: 15, "text-anchor": "middle", class: "toned" }, text));
    });
  }

  /** @param {number} width */
  drawCommits(width) {
    const [first, last] = this.zoom.view;
    return ticks(first, last + 1e-6, Math.max((width - this.left) / 120, 2)).filter(Number.isInteger).flatMap((position) => {
      const [x, text] = [this.x(position), this.source.keys[position]];
      return Math.min(x, width - x) < textWidth(text) / 2 ? [] : svg("text", { x, y: this.height - 7, "text-anchor": "middle" }, text);
    });
  }

  draw() {
    const width = this.plot.getBoundingClientRect().width;
    if (!width) return;
    const { points, zoom: { view } } = this;
    this.height = width < 600 ? 280 : 380;
    // With each set-up's point on either side of the view, so that lines run to its edges.
    const shown = gather(points, ([, setup]) => String(setup)).flatMap(([, own]) =>
      own.filter((point, i) => (own[i + 1] ?? point)[0] >= view[0] && (own[i - 1] ?? point)[0] <= view[1]));
    const [low, high] = Chart.valueRange(shown.length ? shown : points);
    const axis = valueAxis(low, high, 6, this.source.unit);
    this.left = 10 + axis.width;
    this.unit.textContent = axis.title;
    const across = [this.left + 8, width - MARGIN.right];
    this.x = scale(view, across);
    this.positionAt = scale(across, view);
    this.y = scale([low, high], [this.height - MARGIN.bottom, MARGIN.top]);

    const levels = axis.marks.map(({ value, text }) => svg("g", {},
      svg("line", { x1: this.left, x2: width, y1: this.y(value), y2: this.y(value), class: "grid" }),
      svg("text", { x: this.left - 6, y: this.y(value) + 4, "text-anchor": "end" }, text)));
    const series = [...new Set(shown.map((point) => point[1]))].map((setup) => this.drawSetup(shown, setup, shown.length < width / 8));
    const area = svg("rect", { x: this.left, y: 0, width: width - this.left, height: this.height - MARGIN.bottom });
    this.plot.setAttribute("height", String(this.height));
    this.plot.replaceChildren(svg("clipPath", { id: "area" }, area), ...levels, ...this.drawCommits(width),
      svg("g", { "clip-path": "url(#area)" }, ...this.drawChanges(width), ...this.drawBreaks(width), ...series, this.cursor));
    const [position, setup] = [this.source.keys.indexOf(this.address.get("pin")), this.source.setups.indexOf(this.address.get("setup"))];
    this.choose(this.isPinned ? this.nearest(position, (point) => point[1] - setup) : this.chosen);
  }
}
