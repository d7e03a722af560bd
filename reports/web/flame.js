// The flame graph of one profile; or for two, their difference, with a switch to see them side by side.
/* global html, formatValue, formatChange, formatShare, formatCount, textWidth, whenResized, button, searchBox, switchOf, matcher, table,
   onKeys, keyHelp, FIND, CallTree, LabelMenus, timeStrip */
/* exported FlameGraph */

/** @typedef {{style: string, kinds: string[], profiles: Profile[]}} FlameData */
/** @typedef {{call: Call, depth: number, left: number, width: number}} Box */

const FLAME_ROW = 20;
const FLAME_NARROWEST = 0.001;
const FLAME_MOST_BOXES = 8000;
/** So many matches are drawn however narrow they are, with the calls that lead to them. */
const FLAME_SURE_MATCHES = 100;

/** From the root down. @param {Call} call */
function pathTo(call) {
  const path = [call];
  for (let above = call.caller; above; above = above.caller) path.push(above);
  return path.reverse();
}

/** Where a name does not fit, its outer scopes go first. @param {string} label @param {number} room In pixels. */
function fitLabel(label, room) {
  let [rest, depth] = [label, 0];
  for (const { 0: mark, index } of label.matchAll(/[<(]|[>)]|::(?=.)/g)) {
    if (mark !== "::") depth += "<(".includes(mark) ? 1 : -1;
    else if (depth === 0 && textWidth(rest) > room) rest = `…${label.slice(index + 2)}`;
  }
  return textWidth(rest) > room ? rest.replace(/^…/, "") : rest;
}

class FlameGraph {
  /** @param {Address} address @param {FlameData} data @param {boolean} waiting Whether to open with time off the CPU. */
  constructor(address, { style, kinds, profiles }, waiting = false) {
    if (!document.getElementById("flame-style")) document.head.append(html("style", { id: "flame-style" }, style));
    this.address = address;
    this.profiles = profiles;
    this.kinds = kinds;
    this.isPair = profiles.length > 1;
    this.mustShare = profiles.some(({ unit, iterations }) => unit !== profiles[0].unit || !iterations !== !profiles[0].iterations);
    this.usualCpu = waiting || profiles.every(({ costs }) => costs.length && costs.every((cost) => cost[3] > 0)) ? "off" : "on";
    this.menus = new LabelMenus(address, profiles);
    this.tree = new CallTree([], this.counted, kinds, false);
    /** The call that fills the width, and the one that the readout is of. */
    this.focus = this.pointed = this.tree.root;
    /** @type {Call[]} The largest first. */
    this.matches = [];
    /** @type {Map<Call, HTMLElement[]>} Each row from left to right. */
    this.boxes = new Map();

    this.summary = html("p", { class: "flame-summary", role: "status" });
    this.readout = html("div", { class: "flame-readout", role: "status" });
    this.graphs = html("div", { class: "flame-graphs", tabindex: 0, role: "group", "aria-label": "Flame graph. The arrow keys choose a function, and Enter zooms to it." });
    this.table = html("div", "inside");
    const counting = ["cpu", "scale", "time", ...this.menus.fields];
    const help = this.listen();
    this.element = html("div", "flame", this.controls(),
      html("div", "card", timeStrip(address, profiles, counting, () => this.counted), this.summary, this.readout, this.graphs, this.table), keyHelp(help));
    onKeys(this.element, this.shortcuts);
    address.watch(this.element, counting, () => this.count());
    address.watch(this.element, [...counting, "view", "zoom", "search"], () => this.draw());
    whenResized(this.graphs, () => this.draw());
  }

  /** @returns {Counted} */
  get counted() {
    const [from, to] = this.address.range("time") ?? [0, Infinity];
    return { waiting: (this.address.get("cpu") || this.usualCpu) === "off", from, to, ...this.menus.chosen };
  }

  get inShares() {
    return this.mustShare || (this.isPair && this.address.get("scale") === "shares");
  }

  get isApart() {
    return this.isPair && this.address.get("view") === "apart";
  }

  /** @returns {Shortcut[]} */
  get shortcuts() {
    return [
      [["n", "N"], "Go to the next match, or the one before", ({ key }) => this.visitMatch(key === "n" ? 1 : -1)],
      [["Escape"], "Undo the last step. In the search box, clear the search and then the zoom", () => this.address.undo(["zoom", "search", "time", ...this.menus.fields])],
    ];
  }

  /** @param {number} amount */
  amount(amount) {
    const { unit } = this.profiles[0];
    if (this.inShares) return formatShare(amount, 1);
    return unit === "count" && Number.isInteger(amount) && amount < 1e6 ? String(amount) : formatValue(amount, unit);
  }

  /** @param {number[]} amounts */
  change([base, head]) {
    return (head < base ? "-" : "+") + this.amount(Math.abs(head - base));
  }

  controls() {
    const { address } = this;
    const search = searchBox(address, "search", "Search functions");
    search.addEventListener("input", () => this.showMatch());
    search.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.visitMatch(event.shiftKey ? -1 : 1);
      // To undo here would bring back the search that the last Escape cleared.
      if (event.key !== "Escape" || event.defaultPrevented) return;
      event.preventDefault();
      this.zoom(this.tree.root);
    });
    const steps = html("span", "switch", button("↑", { "aria-label": "Previous match" }, () => this.visitMatch(-1)),
      button("↓", { "aria-label": "Next match" }, () => this.visitMatch(1)));
    return html("div", "controls",
      this.profiles.some(({ costs }) => costs.some((cost) => cost[3] > 0)) &&
        switchOf(address, "cpu", [{ value: "on", label: "On the CPU" }, { value: "off", label: "Off the CPU" }], this.usualCpu),
      this.isPair && switchOf(address, "view", [{ value: "", label: "Difference" }, { value: "apart", label: "Side by side" }]),
      this.isPair && !this.mustShare && switchOf(address, "scale", [{ value: "", label: "Amounts" }, { value: "shares", label: "Shares" }]),
      ...this.menus.elements, search, address.watch(steps, ["search"], () => (steps.hidden = !address.get("search"))));
  }

  /** Gives all the keys, for their help. @returns {Shortcut[]} */
  listen() {
    /** @param {number} step */
    const beside = (step) => {
      const row = [...this.boxes.keys()].filter((call) => pathTo(call).length === pathTo(this.pointed).length);
      return row[row.indexOf(this.pointed) + step];
    };
    /** @type {Shortcut[]} */
    const moves = [
      [["ArrowUp"], "In the graph, go to the caller", () => this.move(this.pointed.caller)],
      [["ArrowDown"], "Go to the largest callee", () => this.move([...this.pointed.callees.values()].filter((call) => this.boxes.has(call)).sort((a, b) => b.span - a.span)[0])],
      [["ArrowLeft", "ArrowRight"], "Go along the row", ({ key }) => this.move(beside(key === "ArrowLeft" ? -1 : 1))],
      [["Enter"], "Zoom to the function", () => this.zoom(this.pointed)],
    ];
    onKeys(this.graphs, moves);
    return [...moves, [["+", "-", "ArrowLeft", "ArrowRight", "0"], "On the strip of time: narrow, widen, move and clear the range", () => {}], FIND, ...this.shortcuts];
  }

  /** @param {Call} call @param {string} gesture */
  zoom(call, gesture = "") {
    this.address.set({ zoom: call.caller ? call.id.toString(36) : "" }, gesture);
  }

  /** @param {number} step */
  visitMatch(step) {
    const at = this.matches.indexOf(this.focus);
    const match = this.matches.at(at < 0 ? Math.min(step, 0) : (at + step) % this.matches.length);
    if (match) this.zoom(match, "match");
    this.move(match);
  }

  /** Points at the call, and scrolls to it. @param {?Call | undefined} call */
  move(call) {
    if (!call) return;
    this.point(call);
    this.boxes.get(call)?.[0].scrollIntoView({ block: "nearest" });
  }

  /** As the table has it, where a wait is your innermost function's. @param {Call} call */
  describeOwn(call) {
    if (call.kind.startsWith("wait")) return "";
    const spell = (/** @type {number[]} */ self) => (this.isPair ? this.change(self) : this.amount(self[0]));
    const parts = this.tree.ownTimes(call).map(({ wait, self }) => spell(self) + (wait && ` (${wait})`));
    return `, of which itself ${parts.join(" and ") || spell([0, 0])}`;
  }

  /** @param {Call} call */
  point(call) {
    for (const box of this.boxes.get(this.pointed) ?? []) box.classList.remove("pointed");
    for (const box of this.boxes.get(call) ?? []) box.classList.add("pointed");
    this.pointed = call;
    const [base, head] = call.total;
    const figures = this.isPair
      ? `${this.amount(base)} → ${this.amount(head)}: ${this.change(call.total)} (${base ? formatChange(head / base - 1) : "new"})`
      : `${this.amount(base)} (${formatShare(base, this.tree.root.total[0])})`;
    this.readout.replaceChildren(
      html("div", "", html("span", "name", call.label), html("span", "faint", ` ${this.tree.placeOf(call)}`)), html("div", "", figures, this.describeOwn(call)),
      html("div", "faint", call.caller ? call.label !== call.name && call.name : "Point at a function for its figures. Click to zoom in, and press Escape to undo."));
  }

  count() {
    this.tree = new CallTree(this.profiles, this.counted, this.kinds, this.inShares);
    const weight = (/** @type {FunctionSum} */ { self }) => Math.abs(self[1] - self[0]);
    /** @type {(title: string, side: number) => Column<FunctionSum>} */
    const figure = (title, side) => ({ title, isNumber: true, key: ({ self }) => self[side], cell: ({ self }) => this.amount(self[side]) });
    /** @type {Column<FunctionSum>[]} */
    const columns = this.isPair
      ? [{ title: "Change", isNumber: true, key: ({ self }) => self[1] - self[0], cell: ({ self }) => html("span", "toned", this.change(self)) }, figure("Base", 0), figure("Head", 1)]
      : [figure("Itself", 0), { title: "Share", isNumber: true, cell: ({ self }) => formatShare(self[0], this.tree.root.total[0]) }];
    if (this.counted.waiting) columns.push({ title: "Kind", key: ({ wait }) => wait, cell: ({ wait }) => wait });
    columns.push({ title: "Function", key: ({ label }) => label, cell: ({ name, label, place }) => html("span", "",
      button(label, { class: "plain name", title: name }, () => {
        this.address.set({ search: `"${name}"`, zoom: "" });
        this.summary.scrollIntoView({ block: "nearest" });
        this.showMatch();
      }), html("span", "faint", ` ${place}`)) });
    const functions = this.tree.functions().filter(weight).sort((a, b) => weight(b) - weight(a));
    const classOf = (/** @type {FunctionSum} */ { self }) => (!this.isPair ? "" : self[1] > self[0] ? "regressed" : "improved");
    this.table.replaceChildren(table(this.address, "functions", columns, functions, { most: 10, classOf }) ?? "");
  }

  /** A text in quotes is a whole name. Arguments that a label leaves out are searched only for a text that has some. */
  findMatches() {
    const text = this.address.get("search");
    const whole = /^\s*"(.+)"\s*$/s.exec(text)?.[1];
    const fits = matcher(text);
    const calls = text.trim() ? this.tree.calls.filter((call) => call.caller && call.span > 0) : [];
    return calls.filter(({ name, label }) => (whole ? name === whole || label === whole : name === text || fits(label) || (text.includes("<") && name.includes(text))))
      .sort((a, b) => b.span - a.span);
  }

  /** Those that the zoom takes in. */
  get matchesInView() {
    const inside = this.matches.length ? this.tree.under([this.focus]) : new Set();
    for (const call of pathTo(this.focus)) inside.add(call);
    return this.matches.filter((call) => inside.has(call));
  }

  /** Brings the largest match into sight, and leaves a zoom that has none. */
  showMatch() {
    if (this.matches.length && !this.matchesInView.length) this.zoom(this.tree.root, "search");
    this.move(this.matches.find((call) => this.boxes.has(call)));
  }

  describeAll() {
    const { profiles, matches, tree } = this;
    const last = profiles.length - 1;
    const at = matches.indexOf(this.focus) + 1;
    const outside = matches.length - this.matchesInView.length;
    const found = `${at ? `Match ${at} of ${formatCount(matches.length)}` : `Matches: ${formatCount(matches.length)}`}, with ` +
      `${formatShare(tree.sumUnder(matches, last), tree.root.total[last])} in all.`;
    return [
      `${profiles.map((_, side) => this.amount(tree.root.total[side])).join(" → ")} ${this.counted.waiting ? "off" : "on"} the CPU` +
        (!this.inShares && profiles.every((profile) => profile.iterations) ? ", for each iteration." : "."),
      this.isPair && !this.isApart && "Red grew, and blue shrank.",
      this.address.get("search") && (matches.length ? found : "No function matches."),
      outside > 0 && !at && `${formatCount(outside)} ${outside > 1 ? "are" : "is"} outside this zoom.`,
    ].filter(Boolean).join(" ");
  }

  /** @param {Call} call @param {?number} side With none, by how it changed. */
  colour(call, side) {
    if (side === null) {
      const change = call.total[1] - call.total[0];
      const strength = Math.abs(change) / Math.max(...call.total, 0.05 * this.tree.root.span);
      return `color-mix(in srgb, var(--flame-${change > 0 ? "more" : "less"}) ${Math.round(100 * Math.min(1, 1.5 * strength) ** 0.75)}%, var(--flame-same))`;
    }
    return call.kind.startsWith("wait") ? `var(--flame-${call.kind})`
      : `color-mix(in srgb, var(--flame-${call.kind}-a) ${(this.tree.hashes.get(call.name) ?? 0) % 101}%, var(--flame-${call.kind}-b))`;
  }

  /** Row by row. Side by side, both have one scale. @param {?number} side @returns {Box[]} */
  layOut(side) {
    const { focus } = this;
    const size = (/** @type {Call} */ call) => (side === null ? call.span : call.total[side]);
    const whole = side === null ? focus.span : Math.max(...focus.total);
    if (!size(focus)) return [];
    const boxes = pathTo(focus).map((call, depth) => ({ call, depth, left: 0, width: size(focus) / whole }));
    const sure = new Set(this.matchesInView.slice(0, FLAME_SURE_MATCHES).flatMap(pathTo));
    for (let next = boxes.length - 1; next < boxes.length; next++) {
      const isFull = boxes.length >= FLAME_MOST_BOXES;
      let { left } = boxes[next];
      for (const call of [...boxes[next].call.callees.values()].sort((a, b) => (a.label < b.label ? -1 : 1))) {
        const width = size(call) / whole;
        if (sure.has(call) ? width > 0 : width >= FLAME_NARROWEST && !isFull) boxes.push({ call, depth: boxes[next].depth + 1, left, width });
        left += width;
      }
    }
    return boxes;
  }

  /** @param {?number} side @param {number} pixels Across. */
  drawSide(side, pixels) {
    const boxes = this.layOut(side);
    if (!boxes.length) return html("p", "faint padded", "No samples here.");
    const graph = html("div", { class: "flame-graph", style: `height:${FLAME_ROW * (boxes[boxes.length - 1].depth + 1)}px` });
    const [top, matches] = [pathTo(this.focus).length - 1, new Set(this.matches)];
    for (const { call, depth, left, width } of boxes) {
      const classes = ["flame-box", depth < top && "above", call.inlined && "inlined", matches.has(call) && "found"];
      const box = html("div", classes.filter(Boolean).join(" "), width * pixels > 26 && html("span", "", fitLabel(call.label, width * pixels - 8)));
      box.style.cssText = `--left:${100 * left}%;width:${100 * width}%;top:${FLAME_ROW * depth}px;--fill:${this.colour(call, side)}`;
      // A box that comes to lie under a resting pointer must not take the readout from the keys.
      box.onpointermove = () => call !== this.pointed && this.point(call);
      box.onclick = () => this.zoom(call);
      this.boxes.set(call, [...(this.boxes.get(call) ?? []), box]);
      graph.append(box);
    }
    return graph;
  }

  draw() {
    const id = parseInt(this.address.get("zoom"), 36);
    const wanted = this.tree.calls.find((call) => call.id === id) ?? this.tree.root;
    this.focus = pathTo(wanted).filter((call) => call.span > 0).pop() ?? this.tree.root;
    this.matches = this.findMatches();
    this.summary.textContent = this.describeAll();
    this.boxes.clear();
    const pixels = this.graphs.clientWidth || document.body.clientWidth;
    const isStacked = getComputedStyle(this.graphs).gridAutoFlow === "row";
    this.graphs.replaceChildren(...(this.isApart
      ? this.profiles.map(({ title }, side) => html("div", "", html("div", "faint", title), this.drawSide(side, isStacked ? pixels : pixels / 2)))
      : [this.drawSide(this.isPair ? null : 0, pixels)]));
    const first = (!this.focus.caller && this.matches.find((call) => this.boxes.has(call))) || this.focus;
    this.graphs.scrollTop = FLAME_ROW * (pathTo(first).length - 6);
    this.point(first);
  }
}
