// The viewer of timelines. All traces share one view, and the address keeps the user's bookmarks.
/* global pageData, showPage, html, formatValue, plural, KIND, STATES, Trace, LOOKS, AXIS, TICKS, LANE, REGION, Painter,
   chartsOf, layOut, formatTime, describeEvent, summarise, listEvents */

const viewer = /** @type {{ style: string, range: number[], byThread: boolean, traces: TraceData[] }} */ (pageData());
const LONGEST = Math.max(...viewer.traces.map((trace) => trace.duration), 100);
const CHART_GAP = 6;

/** @type {View} */
const view = { from: 0, to: LONGEST, selection: null, bookmarks: readBookmarks(), byThread: viewer.byThread };
/** The time under the pointer. @type {number | null} */
let pointed = null;
let frameIsDue = false;
let settling = 0;

const tip = html("div", { class: "tip", hidden: "" });
const bookmarkList = html("div", "bookmarks");
const bookmarkName = html("input", { id: "bookmark-name", placeholder: "Name of a bookmark", "aria-label": "Name of a bookmark" });
const threadFilter = html("input", { id: "filter", type: "search", placeholder: "Filter threads", "aria-label": "Filter threads" });

/** @returns {Bookmark[]} */
function readBookmarks() {
  return new URLSearchParams(location.hash.slice(1)).getAll("mark").flatMap((entry) => {
    const [, time, text] = /^(\d+):(.*)$/s.exec(entry) ?? [];
    return time ? [{ time: Number(time), text }] : [];
  });
}

/** @param {Bookmark[]} bookmarks */
function setBookmarks(bookmarks) {
  view.bookmarks = bookmarks.sort((a, b) => a.time - b.time);
  const hash = new URLSearchParams(bookmarks.map(({ time, text }) => ["mark", `${time}:${text}`]));
  globalThis.history.replaceState(null, "", `#${hash}`);
  showBookmarks();
  redraw();
}

/** At the pointer, or else in the middle of the selection or the view. @param {number | null} at */
function addBookmark(at) {
  const [from, to] = view.selection ?? [view.from, view.to];
  const text = bookmarkName.value.trim() || `bookmark ${view.bookmarks.length + 1}`;
  bookmarkName.value = "";
  setBookmarks([...view.bookmarks, { time: Math.round(at ?? (from + to) / 2), text }]);
}

/** @param {string} text @param {Attributes} attributes @param {() => void} act */
function button(text, attributes, act) {
  const element = html("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", act);
  return element;
}

function showBookmarks() {
  const marks = panels.flatMap(({ trace }) => Array.from(trace.kinds[KIND.mark].events.subarray(0, 12), (event) =>
    button(trace.textOf(event).slice(0, 60), { class: "mark", title: "A mark of the program's" }, () => centre(trace.start[event]))));
  bookmarkList.replaceChildren(...marks, ...view.bookmarks.map((bookmark) => html("span", "bookmark",
    button(bookmark.text, { title: formatTime(bookmark.time, 1) }, () => centre(bookmark.time)),
    button("×", { "aria-label": `Remove ${bookmark.text}` }, () => setBookmarks(view.bookmarks.filter((each) => each !== bookmark))))));
}

/** Kept within the traces. @param {number} from @param {number} to */
function show(from, to) {
  const length = Math.min(Math.max(to - from, 100), LONGEST);
  view.from = Math.min(Math.max((from + to - length) / 2, 0), LONGEST - length);
  view.to = view.from + length;
  tip.hidden = true;
  redraw();
}

/** @param {number} time */
function centre(time) {
  const half = Math.min(view.to - view.from, LONGEST / 4) / 2;
  show(time - half, time + half);
}

/** @param {number} factor Above 1 zooms out. @param {number} around */
function zoom(factor, around = pointed ?? (view.from + view.to) / 2) {
  const bounded = Math.max(factor, 100 / (view.to - view.from));
  show(around - (around - view.from) * bounded, around + (view.to - around) * bounded);
}

/** @param {number} screens */
function pan(screens) {
  const shift = screens * (view.to - view.from);
  show(view.from + shift, view.to + shift);
}

/** @param {number[] | null} selection */
function select(selection) {
  view.selection = selection;
  redraw();
}

function zoomToSelection() {
  if (view.selection) show(view.selection[0], view.selection[1]);
}

/** @param {boolean} byThread */
function setLanes(byThread) {
  view.byThread = byThread;
  for (const panel of panels) panel.arrange();
  redraw();
}

function drawAll() {
  frameIsDue = false;
  controls.cpu.setAttribute("aria-pressed", String(!view.byThread));
  controls.thread.setAttribute("aria-pressed", String(view.byThread));
  controls.selection.disabled = !view.selection;
  for (const panel of panels) panel.draw();
}

/** A summary goes through every event, so it waits until the view has come to rest. */
function redraw() {
  if (!frameIsDue) requestAnimationFrame(drawAll);
  frameIsDue = true;
  globalThis.clearTimeout(settling);
  settling = globalThis.setTimeout(() => panels.forEach((panel) => panel.summarise()), 200);
}

/** One trace: its profile, its lanes, of which only those in sight are drawn, and its summary. */
class Panel {
  /** @param {TraceData} data */
  constructor(data) {
    this.trace = new Trace(data);
    this.charts = chartsOf(this.trace);
    /** @type {Place[]} */
    this.places = [];
    /** @type {Painter | null} */
    this.painter = null;
    this.summarised = "";
    this.listed = "";
    this.profile = html("canvas", { class: "profile", role: "img", "aria-label": "Total activity" });
    this.canvas = html("canvas", { role: "img", "aria-label": "Lanes" });
    this.spacer = html("div", "", this.canvas);
    this.scroller = html("div", "lanes", this.spacer);
    this.figures = html("div", "");
    this.list = html("div", "scrolls");
    this.details = html("details", "", html("summary", "", "Events"), this.list);
    this.element = html("section", "card trace", html("h2", "name", data.title),
      ...data.warnings.map((text) => html("p", "caution", text)), ...data.notes.map((text) => html("p", "faint", text)),
      this.profile, this.scroller);
    this.summary = html("section", "card summary", viewer.traces.length > 1 && html("h2", "name", data.title), this.figures, this.details);
    this.scroller.addEventListener("scroll", redraw);
    this.details.addEventListener("toggle", () => this.summarise());
    for (const canvas of [this.profile, this.canvas]) this.listen(canvas);
    this.arrange();
  }

  arrange() {
    this.places = layOut(this.trace, view.byThread, threadFilter.value.toLowerCase());
    const last = this.places.at(-1);
    this.spacer.style.height = `${last ? last.y + last.height + 2 : 0}px`;
  }

  draw() {
    const width = this.scroller.clientWidth;
    const top = new Painter(this.profile, width, this.charts.reduce((sum, chart) => sum + chart.height + CHART_GAP, AXIS), this.trace, view);
    top.axis();
    this.charts.reduce((y, chart) => (top.chart(chart, y), y + chart.height + CHART_GAP), AXIS);
    top.overlay(true);
    const { scrollTop, clientHeight } = this.scroller;
    const painter = (this.painter = new Painter(this.canvas, width, clientHeight, this.trace, view));
    for (const place of this.places) {
      if (place.y > scrollTop + clientHeight) break;
      if (place.y + place.height > scrollTop) painter.lane(place, place.y - Math.round(scrollTop));
    }
    painter.overlay(false);
  }

  summarise() {
    const [from, to] = view.selection ?? [view.from, view.to];
    const step = (to - from) / 1000;
    const title = `${view.selection ? "Selected" : "In view"}: ${formatTime(from, step, to)} to ${formatTime(to, step)}`;
    if (title !== this.summarised) this.figures.replaceChildren(html("b", "interval", title), summarise(this.trace, from, to));
    this.summarised = title;
    if (!this.details.open || title === this.listed) return;
    this.listed = title;
    this.list.replaceChildren(...listEvents(this.trace, from, to, (event) => {
      const margin = Math.max(this.trace.end(event) - this.trace.start[event], (view.to - view.from) / 20);
      show(this.trace.start[event] - margin, this.trace.end(event) + margin);
    }));
  }

  /** The moment nearest to the time, within a few pixels, or -1. @param {Row} row @param {number} time @param {number} perPixel */
  momentAt(row, time, perPixel) {
    const after = row.upTo(time);
    const nearest = !(time - row.starts[after - 1] <= (row.starts[after] ?? Infinity) - time) ? after : after - 1;
    return Math.abs(row.starts[nearest] - time) <= 4 * perPixel ? row.events[nearest] : -1;
  }

  /** @param {number} time @param {number} y @param {number} perPixel */
  describeProfile(time, y, perPixel) {
    let top = AXIS;
    const chart = this.charts.find((each) => y >= top && y < (top += each.height + CHART_GAP));
    if (!chart) {
      const event = Math.max(...[KIND.mark, KIND.lost].map((kind) => this.momentAt(this.trace.kinds[kind], time, perPixel)));
      return event < 0 ? [] : describeEvent(this.trace, event);
    }
    const span = perPixel * (chart.most ? 1 : Painter.BIN);
    const from = view.from + span * Math.floor((time - view.from) / span);
    return [`${chart.label} at ${formatTime(time, perPixel)}`, ...chart.layers.map((layer) => {
      const value = layer.mean(from, from + span);
      return `${LOOKS[layer.kind].name}: ${chart.unit === "bytes" ? formatValue(value, "bytes") : Number(value.toFixed(2))}`;
    })];
  }

  /** @param {number} time @param {number} y @param {number} perPixel */
  describeLane(time, y, perPixel) {
    const place = this.places.find((each) => y < each.y + each.height);
    if (!place) return [];
    const { states, moments, regions } = place.lane.rows;
    const below = y - place.y - TICKS - (place.hasStates ? LANE : 0);
    const row = below >= 0 ? regions[Math.floor(below / REGION)] : states;
    const event = y - place.y < TICKS ? this.momentAt(moments, time, perPixel) : row.spanAt(time);
    if (event >= 0) return describeEvent(this.trace, event);
    const isIdle = place.lane.isCpu && y - place.y >= TICKS && this.trace.records(KIND.running);
    return isIdle ? ["idle", place.lane.label, `at ${formatTime(time, perPixel)}`] : [];
  }

  /** @param {HTMLCanvasElement} canvas @param {PointerEvent} event */
  hover(canvas, event) {
    pointed = this.timeOf(event);
    const { perPixel } = this;
    const lines = pointed === null || pointed > this.trace.data.duration ? []
      : canvas === this.profile ? this.describeProfile(pointed, event.offsetY, perPixel)
        : this.describeLane(pointed, event.offsetY + this.scroller.scrollTop, perPixel);
    tip.hidden = !lines.length;
    tip.replaceChildren(...lines.map((line) => html("div", "", line.slice(0, 600))));
    const { clientWidth, clientHeight } = document.documentElement;
    tip.style.left = `${Math.max(Math.min(event.clientX + 14, clientWidth - tip.offsetWidth - 4), 0)}px`;
    tip.style.top = `${event.clientY + (event.clientY + tip.offsetHeight + 20 > clientHeight ? -tip.offsetHeight - 10 : 16)}px`;
  }

  /** Of the view as it is now, which can change several times between two frames. */
  get perPixel() {
    return (view.to - view.from) / (this.painter?.width ?? 1);
  }

  /** Null beside the plot. @param {MouseEvent} event */
  timeOf({ offsetX }) {
    const { painter } = this;
    if (!painter || offsetX < painter.left || offsetX > painter.left + painter.width) return null;
    return view.from + (offsetX - painter.left) * this.perPixel;
  }

  /** @param {HTMLCanvasElement} canvas */
  listen(canvas) {
    /** @type {{ x: number, time: number, selects: boolean } | null} */
    let drag = null;
    canvas.addEventListener("pointerdown", (event) => {
      const time = this.timeOf(event);
      if (time === null || event.button) return;
      drag = { x: event.clientX, time, selects: event.shiftKey || canvas === this.profile };
      canvas.setPointerCapture(event.pointerId);
      if (drag.selects) select(null);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!drag || !this.painter) return this.hover(canvas, event);
      const moved = event.clientX - drag.x;
      if (drag.selects) {
        const time = Math.min(Math.max(drag.time + moved * this.perPixel, view.from), view.to);
        select(Math.abs(moved) > 2 ? [drag.time, time].sort((a, b) => a - b) : null);
      } else {
        drag.x = event.clientX;
        pan(-moved / this.painter.width);
      }
      tip.hidden = true;
    });
    canvas.addEventListener("lostpointercapture", () => (drag = null));
    canvas.addEventListener("pointerleave", () => ([tip.hidden, pointed] = [true, null]));
    canvas.addEventListener("dblclick", (event) => addBookmark(this.timeOf(event)));
    // Over the labels, the wheel is left to scroll.
    canvas.addEventListener("wheel", (event) => {
      const time = this.timeOf(event);
      if (time === null) return;
      event.preventDefault();
      const [dx, dy] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? 30 : 1));
      if (event.shiftKey || Math.abs(dx) > Math.abs(dy)) pan((dx || dy) / 1000);
      else zoom(2 ** (dy / 300), time);
    }, { passive: false });
  }
}

/** @type {Map<string, () => void>} */
const KEYS = new Map(/** @type {[string[], () => void][]} */ ([
  [["+", "=", "w"], () => zoom(0.5)],
  [["-", "s"], () => zoom(2)],
  [["ArrowLeft", "a"], () => pan(-0.2)],
  [["ArrowRight", "d"], () => pan(0.2)],
  [["0"], () => show(0, LONGEST)],
  [["z"], zoomToSelection],
  [["t"], () => setLanes(!view.byThread)],
  [["b"], () => addBookmark(pointed)],
  [["Escape"], () => select(null)],
]).flatMap(([keys, act]) => keys.map((key) => [key, act])));

const panels = viewer.traces.map((data) => new Panel(data));
const controls = {
  cpu: button(`By ${viewer.traces[0].cpuWord}`, { id: "by-cpu" }, () => setLanes(false)),
  thread: button("By thread", { id: "by-thread", title: "t" }, () => setLanes(true)),
  zoomIn: button("+", { id: "zoom-in", "aria-label": "Zoom in" }, () => zoom(0.5)),
  zoomOut: button("−", { id: "zoom-out", "aria-label": "Zoom out" }, () => zoom(2)),
  all: button("All", { id: "zoom-all", title: "0" }, () => show(0, LONGEST)),
  selection: button("Selection", { id: "zoom-selection", title: "z" }, zoomToSelection),
};

function legend() {
  const kinds = [...STATES, ...LOOKS.map((_, kind) => kind).filter((kind) => kind >= KIND.region && kind < KIND.allocated)];
  return html("div", "legend faint", ...kinds.filter((kind) => panels.some(({ trace }) => trace.has(kind))).map((kind) =>
    html("span", "", html("i", { class: kind > KIND.region ? "tick" : "", style: `background: var(--${LOOKS[kind].colour})` }), LOOKS[kind].name)));
}

document.head.append(html("style", "", viewer.style, panels.length > 1 && ":root { --lanes: 230px; }"));
showPage(viewer.traces.map(({ title }) => title).join(" and "),
  html("div", "brand", `perfward trace · ${plural(panels.reduce((sum, { trace }) => sum + trace.count, 0), "event")}`),
  html("div", "controls", ...Object.values(controls), threadFilter, html("span", "gap"), bookmarkName,
    button("Add bookmark", { id: "add-bookmark", title: "b" }, () => addBookmark(null))),
  legend(), bookmarkList, ...panels.map(({ element }) => element), ...panels.map(({ summary }) => summary),
  html("p", "faint", "Zoom with the wheel, + or −, and pan by dragging the lanes or with ← and →. Drag across the activity, or with Shift, " +
    "to select; z zooms to that, and 0 shows all. A double click or b adds a bookmark, which the page's address keeps."),
  tip);
threadFilter.addEventListener("input", () => setLanes(true));
bookmarkName.addEventListener("keydown", (event) => event.key === "Enter" && addBookmark(null));
addEventListener("keydown", (event) => {
  const act = KEYS.get(event.key);
  if (!act || event.ctrlKey || event.metaKey || event.altKey || event.target === bookmarkName || event.target === threadFilter) return;
  event.preventDefault();
  act();
});
addEventListener("hashchange", () => setBookmarks(readBookmarks()));
globalThis.matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
new ResizeObserver(redraw).observe(document.body);
showBookmarks();
show(viewer.range[0], viewer.range[1]);
drawAll();
for (const panel of panels) panel.summarise();
