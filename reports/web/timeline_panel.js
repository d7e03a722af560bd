// One trace on the page: its graphs, its lanes, of which only those in sight are drawn, and its summary.
/* global Address, html, formatValue, formatCount, clamp, extent, matcher, KIND, STATES, Trace, LOOKS, AXIS, TICKS, LANE, REGION, Painter,
   chartsOf, layOut, headroom, formatTime, describeEvent, summarise, EventList */
/* exported Panel */

const CHART_GAP = 6;
/** For lanes. With the graphs, it is within the 32,767 pixels past which some browsers refuse a canvas. */
const TALLEST_PICTURE = 30000;

class Panel {
  /** @param {Viewer} viewer @param {TraceData} data @param {number} number Among the traces, from 0. */
  constructor(viewer, data, number) {
    this.viewer = viewer;
    this.address = new Address(number ? `${number + 1}.` : "");
    this.trace = new Trace(data);
    this.charts = chartsOf(this.trace);
    /** @type {Place[]} */
    this.places = [];
    this.arranged = this.summarised = "";
    /** @type {?Painter} */
    this.painter = null;
    this.profile = html("canvas", { class: "profile", role: "img", "aria-label": "Total activity" });
    this.canvas = html("canvas", { role: "img", "aria-label": "Lanes" });
    this.spacer = html("div", "", this.canvas);
    this.scroller = html("div", { class: "lanes", tabindex: 0, role: "group", "aria-label": "Lanes" }, this.spacer);
    this.element = html("section", "card trace", html("h2", "name", data.title),
      ...data.warnings.map((text) => html("p", "caution", text)), ...data.notes.map((text) => html("p", "faint", text)),
      this.profile, this.scroller);
    this.figures = html("div", "");
    this.events = new EventList(this.address, this.trace, (event) => this.visit(event));
    this.address.watch(this.element, ["event"], () => viewer.redraw());
    this.summary = html("section", "card summary", viewer.data.traces.length > 1 && html("h2", "name", data.title), this.figures, this.events.element);
    this.scroller.addEventListener("scroll", () => viewer.redraw());
    for (const canvas of [this.profile, this.canvas]) this.listen(canvas);
  }

  get width() {
    return this.scroller.clientWidth;
  }

  /** The kinds of event that need a key. */
  get kinds() {
    const others = Object.values(KIND).filter((kind) => kind >= KIND.region && kind !== KIND.allocated && kind !== KIND.record);
    return [...STATES, ...others].filter((kind) => this.trace.has(kind));
  }

  /** Where each graph begins, and last where they end. */
  get chartTops() {
    const above = headroom(this.width);
    return this.charts.reduce((tops, chart, i) => [...tops, tops[i] + chart.height + CHART_GAP + (i + 1 < this.charts.length ? above : 0)], [AXIS + above]);
  }

  get lanesHeight() {
    const last = this.places.at(-1);
    return last ? last.y + last.height + 2 : 0;
  }

  /** @param {HTMLCanvasElement} canvas */
  drawCharts(canvas) {
    const tops = this.chartTops;
    const painter = new Painter(canvas, this.width, tops[tops.length - 1], this.trace, this.viewer.view);
    painter.axis();
    this.charts.forEach((chart, i) => painter.chart(chart, tops[i]));
    painter.overlay(true);
    if (this.visited >= 0 && !this.placeOf(this.visited)) painter.outline(this.visited, AXIS, painter.height - AXIS);
  }

  /** @param {HTMLCanvasElement} canvas @param {number} top @param {number} height */
  drawLanes(canvas, top, height) {
    const painter = new Painter(canvas, this.width, height, this.trace, this.viewer.view);
    for (const place of this.places) {
      if (place.y - painter.headroom > top + height) break;
      if (place.y + place.height > top) painter.lane(place, place.y - Math.round(top));
    }
    painter.overlay(false);
    const visited = this.placeOf(this.visited);
    if (visited) painter.outline(this.visited, visited.y - Math.round(top), visited.height + 2);
    return painter;
  }

  arrange() {
    const { byThread, address } = this.viewer;
    const arrangement = JSON.stringify([byThread, address.get("filter"), headroom(this.width)]);
    if (arrangement === this.arranged) return;
    this.arranged = arrangement;
    this.places = layOut(this.trace, byThread, matcher(address.get("filter")), this.width);
    this.spacer.style.height = `${this.lanesHeight}px`;
  }

  draw() {
    this.arrange();
    this.drawCharts(this.profile);
    this.painter = this.drawLanes(this.canvas, this.scroller.scrollTop, this.scroller.clientHeight);
  }

  /** Zooms to the event, and brings its lane into sight. @param {number} event */
  visit(event) {
    const { trace, viewer } = this;
    const [start, end] = [trace.start[event], trace.end(event)];
    const zoom = end > start ? viewer.zoom.spell([2 * start - end, 2 * end - start]) : viewer.around(start);
    const lanes = this.lanesOf(event);
    const isHidden = lanes.length > 0 && !this.placeOf(event);
    this.address.set({ event: String(event) }, "visit");
    viewer.address.set({ zoom, select: "", ...(isHidden && { lanes: lanes[0].isCpu ? "cpu" : "thread", filter: "" }) }, "visit");
    this.arrange();
    this.summarise();
    const place = this.placeOf(event);
    if (place) this.scroller.scrollTop = place.y - (this.scroller.clientHeight - place.height) / 2;
    this.profile.scrollIntoView({ block: "nearest" });
    if (place) this.scroller.scrollIntoView({ block: "nearest" });
  }

  /** Those that can show the event. @param {number} event */
  lanesOf(event) {
    const { trace } = this;
    return [trace.threads[trace.thread[event]], trace.kind[event] !== KIND.region && trace.cpus[trace.cpu[event]]].flatMap((lane) => lane || []);
  }

  /** @param {number} event */
  placeOf(event) {
    const lanes = this.lanesOf(event);
    return this.places.find(({ lane, hasStates }) => lanes.includes(lane) && hasStates) ??
      this.places.find(({ lane }) => lanes.includes(lane) && this.trace.kind[event] === KIND.region);
  }

  /** The event that was last chosen in the list, or -1. */
  get visited() {
    const event = parseInt(this.address.get("event"));
    return event >= 0 && event < this.trace.count ? event : -1;
  }

  /** From the top down: the title, the graphs, the lanes and the key. `cut` says which lanes those are, if not all fit. */
  pictures() {
    const [title, charts, lanes, key] = [0, 1, 2, 3].map(() => html("canvas", ""));
    const { trace, width, viewer, places } = this;
    const room = Math.floor(TALLEST_PICTURE / viewer.panels.length / globalThis.devicePixelRatio);
    const start = clamp(this.lanesHeight - room, 0, this.scroller.scrollTop);
    const shown = places.filter(({ y, height }) => y + height > start && y + height <= start + room);
    const [first, last] = [shown[0], shown[shown.length - 1]];
    const cut = shown.length === places.length ? ""
      : `The image has lanes ${formatCount(places.indexOf(first) + 1)} to ${formatCount(places.indexOf(last) + 1)} of ${formatCount(places.length)}.`;
    const heading = new Painter(title, width, cut ? 46 : 30, trace, viewer.view);
    heading.write("text", trace.data.title, 14, 17, width - 28);
    heading.write("unsure", cut, 14, 35, width - 28);
    this.drawCharts(charts);
    const top = first ? first.y - headroom(width) : 0;
    this.drawLanes(lanes, top, last ? last.y + last.height + 2 - top : 0);
    const height = new Painter(key, width, 1, trace, viewer.view).legend(this.kinds, 6);
    new Painter(key, width, height + 12, trace, viewer.view).legend(this.kinds, 6);
    return { parts: [title, charts, lanes, key].filter((canvas) => canvas.height), cut };
  }

  /** The selection, or else the view, in whole ns. */
  get interval() {
    const { selection, from, to } = this.viewer.view;
    const [low, high] = (selection ?? [from, to]).map(Math.round);
    return { low, high, key: `${Boolean(selection)} ${low} ${high}` };
  }

  /** Until the view comes to rest, the figures show that they are no longer its own. */
  markStale() {
    this.figures.setAttribute("aria-busy", String(this.interval.key !== this.summarised));
  }

  summarise() {
    const { low, high, key } = this.interval;
    if (key === this.summarised) return;
    this.summarised = key;
    const step = (high - low) / 1000;
    const title = `${this.viewer.view.selection ? "Selected" : "In view"}: ${formatTime(low, step, high)} to ${formatTime(high, step)}`;
    this.figures.replaceChildren(html("b", "interval", title), summarise(this.address, this.trace, low, high));
    this.events.follow(low, high);
    this.markStale();
  }

  /** The moment nearest to the time, within a few pixels, or -1. @param {Row} row @param {number} time @param {number} perPixel */
  momentAt(row, time, perPixel) {
    const after = row.upTo(time);
    const nearest = !(time - row.starts[after - 1] <= (row.starts[after] ?? Infinity) - time) ? after : after - 1;
    return Math.abs(row.starts[nearest] - time) <= 4 * perPixel ? row.events[nearest] : -1;
  }

  /** @param {number} time @param {number} y @param {number} perPixel */
  describeProfile(time, y, perPixel) {
    const tops = this.chartTops;
    const chart = this.charts.find((_, i) => y >= tops[i] && y < tops[i + 1]);
    if (!chart) {
      const event = Math.max(...[KIND.mark, KIND.lost].map((kind) => this.momentAt(this.trace.kinds[kind], time, perPixel)));
      return event < 0 ? [] : describeEvent(this.trace, event);
    }
    const span = perPixel * (chart.most ? 1 : Painter.BIN);
    const from = time - ((time - this.viewer.view.from) % span);
    return [`${chart.label} at ${formatTime(time, perPixel)}`, ...chart.layers.map((layer) => {
      const value = layer.mean(from, from + span);
      return `${LOOKS[layer.kind].name}: ${chart.unit === "bytes" ? formatValue(value, "bytes") : Number(value.toFixed(2))}`;
    })];
  }

  /** @param {number} time @param {number} y @param {number} perPixel */
  describeLane(time, y, perPixel) {
    const place = this.places.find((each) => y < each.y + each.height);
    if (!place || y < place.y) return [];
    const { states, moments, regions } = place.lane.rows;
    const below = y - place.y - TICKS - (place.hasStates ? LANE : 0);
    const row = below >= 0 ? regions[Math.floor(below / REGION)] : states;
    const event = y - place.y < TICKS ? this.momentAt(moments, time, perPixel) : row.spanAt(time);
    if (event >= 0) return describeEvent(this.trace, event);
    const isIdle = place.lane.isCpu && y - place.y >= TICKS && this.trace.records(KIND.running);
    return isIdle ? ["idle", place.lane.label, `at ${formatTime(time, perPixel)}`] : [];
  }

  /** What lies at that point of the window, as the view is now. @param {{clientX: number, clientY: number}} point */
  describe(point) {
    const canvas = document.elementFromPoint(point.clientX, point.clientY);
    const time = this.timeOf(point);
    if (time === null || time > this.trace.data.duration || (canvas !== this.profile && canvas !== this.canvas)) return [];
    const y = point.clientY - canvas.getBoundingClientRect().top;
    return canvas === this.profile ? this.describeProfile(time, y, this.perPixel) : this.describeLane(time, y + this.scroller.scrollTop, this.perPixel);
  }

  /** Of the view as it is now, which can change several times between two frames. */
  get perPixel() {
    return (this.viewer.view.to - this.viewer.view.from) / (this.painter?.width ?? 1);
  }

  /** From the left of the plot. @param {number} clientX */
  pixelOf(clientX) {
    return clientX - this.canvas.getBoundingClientRect().left - (this.painter?.left ?? 0);
  }

  /** Null beside the plot. @param {{clientX: number}} point */
  timeOf({ clientX }) {
    const x = this.pixelOf(clientX);
    return this.painter && x >= 0 && x <= this.painter.width ? this.viewer.view.from + x * this.perPixel : null;
  }

  /** Keeps each finger's time under it, so that one pans and two zoom. @param {{time: number, x: number}[]} fingers */
  grip([one, other]) {
    const perPixel = other ? Math.abs(other.time - one.time) / Math.max(Math.abs(other.x - one.x), 1) : this.perPixel;
    const from = one.time - this.pixelOf(one.x) * perPixel;
    this.viewer.zoom.show([from, from + perPixel * (this.painter?.width ?? 1)], "drag");
  }

  /** @param {HTMLCanvasElement} canvas */
  listen(canvas) {
    const { viewer } = this;
    /** @type {Map<number, {time: number, x: number, start: number}>} */
    const fingers = new Map();
    let selects = false;
    /** @type {(?number[])[]} The selections before the last two presses. A click drops one, and a double click gives it back. */
    let before = [null, null];
    canvas.addEventListener("pointerdown", (event) => {
      const time = this.timeOf(event);
      if (time === null || event.button) return;
      fingers.set(event.pointerId, { time, x: event.clientX, start: event.clientX });
      canvas.setPointerCapture(event.pointerId);
      selects = fingers.size === 1 && (event.shiftKey || canvas === this.profile);
      before = [before[1], viewer.view.selection];
      if (selects) viewer.select(null, "drag");
      viewer.point(event);
    });
    canvas.addEventListener("pointermove", (event) => {
      const finger = fingers.get(event.pointerId);
      viewer.point(finger ? null : event);
      if (!finger) return;
      finger.x = event.clientX;
      const time = clamp(finger.time + (finger.x - finger.start) * this.perPixel, viewer.view.from, viewer.view.to);
      if (!selects) this.grip([...fingers.values()]);
      else viewer.select(Math.abs(finger.x - finger.start) > 2 ? extent([finger.time, time]) : null, "drag");
    });
    canvas.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
    // A finger leaves as soon as it has tapped, and its readout is to stay.
    canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && viewer.point(null));
    canvas.addEventListener("dblclick", (event) => {
      const time = this.timeOf(event);
      if (selects && time !== null) viewer.select(before[0], "drag");
      viewer.addBookmark(time);
    });
    // Over the labels, the wheel is left to scroll.
    canvas.addEventListener("wheel", (event) => {
      const time = this.timeOf(event);
      if (time === null) return;
      event.preventDefault();
      const [dx, dy] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? 30 : 1));
      if (event.shiftKey || Math.abs(dx) > Math.abs(dy)) viewer.zoom.pan((dx || dy) / 1000, "wheel");
      else viewer.zoom.by(2 ** (dy / 300), time, "wheel");
    }, { passive: false });
  }
}
