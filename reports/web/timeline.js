// The viewer of timelines. All traces share one view, which the address holds with the user's bookmarks.
/* global Address, pageData, showPage, html, plural, clamp, extent, button, searchBox, switchOf, onKeys, keyHelp, FIND, gather, Zoom,
   KIND, LOOKS, Panel, formatTime */

/** @typedef {{ style: string, range: number[], byThread: boolean, traces: TraceData[] }} Scene */

/** The fields that a bookmark restores. */
const VIEW_FIELDS = ["zoom", "select", "lanes", "filter"];
const SHORTEST_VIEW_NS = 100;
const MOST_MARKS = 12;
/** A summary goes through every event, so it waits until the view has been at rest this long. */
const REST_MS = 120;

class Viewer {
  /** @param {Scene} data */
  constructor(data) {
    this.data = data;
    this.address = new Address();
    this.zoom = new Zoom(this.address, "zoom", [0, Math.max(...data.traces.map((trace) => trace.duration), SHORTEST_VIEW_NS)], SHORTEST_VIEW_NS, data.range);
    /** @type {View} */
    this.view = { from: 0, to: 1, selection: null, bookmarks: [] };
    /** @type {?{clientX: number, clientY: number}} */
    this.pointer = null;
    this.isFrameDue = false;
    this.resting = 0;
    this.tip = html("div", { class: "tip", hidden: "" });
    this.notice = html("div", { class: "caution", role: "status" });
    this.bookmarkList = html("div", "bookmarks");
    this.bookmarkName = html("input", { id: "bookmark-name", placeholder: "Name of a bookmark", "aria-label": "Name of a bookmark" });
    this.bookmarkName.addEventListener("keydown", (event) => event.key === "Enter" && this.addBookmark(null));
    /** @type {Panel[]} */
    this.panels = data.traces.map((trace, number) => new Panel(this, trace, number));
  }

  get byThread() {
    return (this.address.get("lanes") || (this.data.byThread ? "thread" : "cpu")) === "thread";
  }

  /** The time under the pointer. */
  get pointed() {
    return this.pointer && this.panels[0].timeOf(this.pointer);
  }

  /** @param {?number[]} range @param {string} gesture */
  select(range, gesture = "") {
    this.address.set({ select: range?.map(Math.round).join("_") ?? "" }, gesture);
  }

  deselect() {
    this.select(null, "deselect");
    for (const { address } of this.panels) address.set({ event: "" }, "deselect");
  }

  /** Moves one end of the selection, to the pointer or else the middle of the view. @param {number} end */
  selectEnd(end) {
    const { from, to, selection } = this.view;
    const ends = [...(selection ?? [from, to])];
    ends[end] = this.pointed ?? (from + to) / 2;
    this.select(extent(ends));
  }

  /** @param {number} time */
  around(time) {
    const half = Math.min(this.view.to - this.view.from, this.zoom.whole[1] / 4) / 2;
    return this.zoom.spell([time - half, time + half]);
  }

  /** Each is TIME?FIELDS:NAME, or with no view TIME:NAME. @returns {Bookmark[]} */
  readBookmarks() {
    return this.address.all("mark").flatMap((entry) => {
      const [, time, fields = "", text] = /^(\d+)(\?[^:]*)?:(.*)$/s.exec(entry) ?? [];
      return time ? [{ time: Number(time), text, fields }] : [];
    }).sort((a, b) => a.time - b.time);
  }

  /** @param {Bookmark[]} bookmarks */
  setBookmarks(bookmarks) {
    this.address.set({ mark: bookmarks.map(({ time, text, fields }) => `${time}${fields}:${text}`) });
  }

  /** @param {?number} at With none, it is in the middle of the selection or the view. */
  addBookmark(at) {
    const { bookmarks, selection, from, to } = this.view;
    const given = this.bookmarkName.value.trim();
    let text = given || "bookmark 1";
    for (let number = 2; bookmarks.some((each) => each.text === text); number++) text = `${given || "bookmark"} ${number}`;
    this.bookmarkName.value = "";
    const fields = `?${new URLSearchParams(VIEW_FIELDS.map((field) => [field, this.address.get(field)]).filter(([, value]) => value))}`;
    const [low, high] = selection ?? [from, to];
    this.setBookmarks([...bookmarks, { time: Math.round(at ?? (low + high) / 2), text, fields }]);
  }

  /** @param {Bookmark} bookmark */
  restore({ time, fields }) {
    const saved = new URLSearchParams(fields);
    this.address.set(fields ? Object.fromEntries(VIEW_FIELDS.map((field) => [field, saved.get(field) ?? ""])) : { zoom: this.around(time) });
  }

  /** The program's own. As in a table, those past the first few are behind a button. */
  markList() {
    const rows = this.panels.map(({ trace }) => trace.kinds[KIND.mark]);
    const count = rows.reduce((sum, { events }) => sum + events.length, 0);
    const most = () => Number(this.address.get("marks")) || MOST_MARKS;
    const list = html("div", "marks");
    const more = button("", { class: "more" }, () => this.address.set({ marks: list.childElementCount < count ? String(10 * most()) : "" }));
    more.hidden = rows.every(({ events }) => events.length <= MOST_MARKS);
    return this.address.watch(html("div", "bookmarks", list, more), ["marks"], () => {
      const marks = rows.flatMap(({ trace, events }) => Array.from(events.subarray(0, most()), (event) =>
        ({ time: trace.start[event], text: trace.textOf(event).replace(/^(.{60}).+/su, "$1…"), fields: "" })));
      const namesakes = new Map(gather(marks, ({ text }) => text));
      list.replaceChildren();
      for (const mark of marks) {
        const name = namesakes.get(mark.text)?.length === 1 ? mark.text : `${mark.text} at ${formatTime(mark.time, 1)}`;
        list.append(button(name, { class: "mark", title: "A mark of the program's" }, () => this.restore(mark)));
      }
      more.textContent = marks.length < count ? `Show more of the ${plural(count, "mark")}` : "Show fewer";
    });
  }

  showBookmarks() {
    this.bookmarkList.replaceChildren(...this.view.bookmarks.map((bookmark) => html("span", "bookmark switch",
      button(bookmark.text, { title: formatTime(bookmark.time, 1) }, () => this.restore(bookmark)),
      button("×", { "aria-label": `Remove ${bookmark.text}` }, () => this.setBookmarks(this.view.bookmarks.filter(({ time, text }) => time !== bookmark.time || text !== bookmark.text))))));
  }

  /** @param {?{clientX: number, clientY: number}} pointer */
  point(pointer) {
    this.pointer = pointer;
    const lines = pointer ? this.panels.flatMap((panel) => panel.describe(pointer)) : [];
    const { tip } = this;
    tip.hidden = !lines.length;
    if (!pointer) return;
    tip.replaceChildren(...lines.map((line) => html("div", "", line.slice(0, 600))));
    const { clientWidth, clientHeight } = document.documentElement;
    tip.style.left = `${clamp(pointer.clientX + 14, 0, clientWidth - tip.offsetWidth - 4)}px`;
    tip.style.top = `${pointer.clientY + (pointer.clientY + tip.offsetHeight + 20 > clientHeight ? -tip.offsetHeight - 10 : 16)}px`;
  }

  draw() {
    this.isFrameDue = false;
    for (const panel of this.panels) panel.draw();
    this.point(this.pointer);
  }

  redraw() {
    if (!this.isFrameDue) requestAnimationFrame(() => this.draw());
    this.isFrameDue = true;
  }

  /** After any change of the address. */
  update() {
    const [from, to] = this.zoom.view;
    this.view = { from, to, selection: this.address.range("select"), bookmarks: this.readBookmarks() };
    this.redraw();
    for (const panel of this.panels) panel.markStale();
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.panels.forEach((panel) => panel.summarise()), REST_MS);
  }

  saveImage() {
    const pictures = this.panels.map((panel) => panel.pictures());
    const parts = pictures.flatMap((each) => each.parts);
    const cuts = pictures.flatMap(({ cut }) => cut || []);
    this.notice.textContent = cuts.length ? `${cuts.join(" ")} To save the others, scroll to them or filter the threads.` : "";
    const picture = html("canvas", { width: parts[0].width, height: parts.reduce((sum, { height }) => sum + height, 0) });
    const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
    context.fillStyle = getComputedStyle(this.panels[0].element).backgroundColor;
    context.fillRect(0, 0, picture.width, picture.height);
    parts.reduce((top, part) => (context.drawImage(part, 0, top), top + part.height), 0);
    html("a", { href: picture.toDataURL(), download: "timeline.png" }).click();
  }

  /** @returns {Shortcut[]} */
  get shortcuts() {
    return [
      ...this.zoom.shortcuts(() => this.pointed),
      [["[", "]"], "Start or end the selection at the pointer, or in the middle of the view", ({ key }) => this.selectEnd(Number(key === "]"))],
      [["z"], "Zoom to the selection", () => this.zoom.show(this.view.selection ?? this.zoom.view)],
      [["Escape"], "Drop the selection, and the frame around an event", () => this.deselect()],
      [["t"], "Switch between CPUs and threads", () => this.address.set({ lanes: this.byThread ? "cpu" : "thread" })],
      [["b"], "Add a bookmark", () => this.addBookmark(this.pointed)],
    ];
  }

  toolbar() {
    const { address } = this;
    const toSelection = button("Selection", { title: "Zoom to the selection" }, () => this.zoom.show(this.view.selection ?? this.zoom.view));
    const filter = searchBox(address, "filter", "Filter threads");
    filter.addEventListener("input", () => address.set({ lanes: "thread" }, "filter"));
    return html("div", "controls toolbar",
      switchOf(address, "lanes", [{ value: "cpu", label: `By ${this.data.traces[0].cpuWord}` }, { value: "thread", label: "By thread" }], this.data.byThread ? "thread" : "cpu"),
      this.zoom.buttons(), address.watch(toSelection, ["select"], () => (toSelection.disabled = !address.range("select"))),
      filter, html("span", "gap"), this.bookmarkName, button("Add bookmark", {}, () => this.addBookmark(null)),
      button("Save image", { id: "save-image" }, () => this.saveImage()));
  }

  show() {
    const { data, panels } = this;
    const legend = [...new Set(panels.flatMap((panel) => panel.kinds))].map((kind) =>
      html("span", "", html("i", { class: LOOKS[kind].isTick ? "tick" : "", style: `background: var(--${LOOKS[kind].colour})` }), LOOKS[kind].name));
    document.head.append(html("style", "", data.style, panels.length > 1 && ":root { --lanes: 230px; }"));
    showPage(data.traces.map(({ title }) => title).join(" and "),
      html("div", "brand", `perfward trace · ${plural(panels.reduce((sum, { trace }) => sum + trace.count, 0), "event")}`),
      this.toolbar(), this.notice, html("div", "legend faint", ...legend), this.markList(), this.bookmarkList,
      ...panels.map(({ element }) => element), ...panels.map(({ summary }) => summary),
      html("p", "faint", "Zoom with the wheel or two fingers, and drag the lanes to pan. Drag across the activity, or with Shift, to select. " +
        "A double click adds a bookmark, which keeps the view. The page's address holds it all, so it can be shared."),
      keyHelp([...this.shortcuts, FIND]), this.tip);
    this.address.watch(document.body, [...VIEW_FIELDS, "mark"], () => this.update());
    this.address.watch(this.bookmarkList, ["mark"], () => this.showBookmarks());
    onKeys(globalThis, this.shortcuts);
    addEventListener("scroll", () => this.point(this.pointer));
    globalThis.matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(document.body);
    this.draw();
    for (const panel of panels) panel.summarise();
  }
}

new Viewer(/** @type {Scene} */ (pageData())).show();
