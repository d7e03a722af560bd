// Flame graphs of one profile or two: the controls, and the drawing.
/* global html, svg, formatValue, formatChange, buildTree, sumByTime, labelsOf, sumMatches, sumByFunction */
/* exported flameGraph */

/**
 * @typedef {{style: string, kinds: string[], profiles: Profile[]}} FlameData
 *
 * @typedef {object} Flame
 * @property {FlameData} data
 * @property {Choice} choice
 * @property {boolean} sideBySide
 * @property {boolean} inShares
 * @property {string} search
 * @property {string[]} zoom The names of the calls down to the one that fills the width.
 * @property {Call[]} calls
 * @property {HTMLElement} readout
 * @property {(recount: boolean) => void} update
 */

const FLAME_ROW = 20;
const FLAME_NARROWEST = 0.001;
const FLAME_MOST_BOXES = 8000;
const FLAME_MOST_CHOICES = 500;

/** @param {Flame} flame @param {number} amount */
function flameAmount(flame, amount) {
  const { unit } = flame.data.profiles[0];
  if (flame.inShares) return flameShare(amount, 1);
  return unit === "count" && Number.isInteger(amount) && amount < 1e6 ? String(amount) : formatValue(amount, unit);
}

/** @param {number} amount @param {number} whole */
function flameShare(amount, whole) {
  return `${(whole ? (100 * amount) / whole : 0).toFixed(1)}%`;
}

/** @param {Flame} flame @param {number[]} amounts */
function flameChange(flame, [base, head]) {
  return (head < base ? "−" : "+") + flameAmount(flame, Math.abs(head - base));
}

/** @param {Flame} flame @param {Call} call */
function flameMatches(flame, call) {
  return Boolean(flame.search && call.caller) && call.name.toLowerCase().includes(flame.search.toLowerCase());
}

/** @param {Flame} flame @param {Call} call */
function flameDescribe(flame, call) {
  const [base, head] = call.total;
  const figures = flame.data.profiles.length > 1
    ? `${flameAmount(flame, base)} → ${flameAmount(flame, head)}: ${flameChange(flame, call.total)} ` +
      `(${base ? formatChange(head / base - 1) : "new"}), of which itself ${flameChange(flame, call.self)}`
    : `${flameAmount(flame, base)} (${flameShare(base, flame.calls[0].total[0])}), ` +
      `of which itself ${flameAmount(flame, call.self[0])}`;
  flame.readout.replaceChildren(
    html("div", "", html("span", "name", call.name), html("span", "faint", ` ${call.place}${call.inlined ? ", inlined" : ""}`)),
    html("div", "", figures));
}

/** @param {Flame} flame @param {Call} call @param {number | null} side With none, by how it changed. */
function flameColour(flame, call, side) {
  if (side === null) {
    const change = call.total[1] - call.total[0];
    const strength = Math.abs(change) / Math.max(...call.total, 0.05 * flame.calls[0].span);
    return `color-mix(in srgb, var(--flame-${change > 0 ? "more" : "less"}) ${Math.round(100 * Math.min(1, 1.5 * strength) ** 0.75)}%, var(--flame-same))`;
  }
  const shade = [...call.name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 101, 7);
  return call.kind.startsWith("wait") ? `var(--flame-${call.kind})`
    : `color-mix(in srgb, var(--flame-${call.kind}-a) ${shade}%, var(--flame-${call.kind}-b))`;
}

/** @param {Call} call @returns {Call[]} From the root down. */
function flamePath(call) {
  const path = [call];
  for (let above = call.caller; above; above = above.caller) path.push(above);
  return path.reverse();
}

/** Side by side, both have one scale. @param {Flame} flame @param {number | null} side */
function flameBoxes(flame, side) {
  const focus = flame.zoom.reduce((call, name) => {
    const callee = call.callees.get(name);
    return callee?.span ? callee : call;
  }, flame.calls[0]);
  const size = (/** @type {Call} */ call) => (side === null ? call.span : call.total[side]);
  const whole = side === null ? focus.span : Math.max(...focus.total);
  if (!size(focus)) return html("p", "faint padded", "No samples here.");

  const graph = html("div", "flame-graph");
  const rows = flamePath(focus).map((call, depth) => ({ call, depth, left: 0, width: size(focus) / whole }));
  for (let next = rows.length - 1; next < rows.length && rows.length < FLAME_MOST_BOXES; next++) {
    let { left } = rows[next];
    for (const call of [...rows[next].call.callees.values()].sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const width = size(call) / whole;
      if (width >= FLAME_NARROWEST) rows.push({ call, depth: rows[next].depth + 1, left, width });
      left += width;
    }
  }
  const top = flamePath(focus).length - 1;
  for (const { call, depth, left, width } of rows) {
    const classes = ["flame-box", depth < top && "above", call.inlined && "inlined", flameMatches(flame, call) && "found"];
    // About 150 letters fit across. Where a name does not, its namespaces go first.
    const label = call.name.length > 150 * width ? call.name.replace(/^(?:[\w() ]+::)+/, "…") : call.name;
    const box = html("div", classes.filter(Boolean).join(" "), width > 0.01 && html("span", "", label));
    box.style.cssText = `left:${100 * left}%;width:${100 * width}%;top:${FLAME_ROW * depth}px;--fill:${flameColour(flame, call, side)}`;
    const zoom = () => {
      flame.zoom = flamePath(call).slice(1).map(({ name }) => name);
      flame.update(false);
      flameDescribe(flame, call);
    };
    if (width > 0.01) box.tabIndex = 0;
    box.onpointerenter = box.onfocus = () => flameDescribe(flame, call);
    box.onclick = zoom;
    box.onkeydown = (event) => void (event.key === "Enter" && zoom());
    graph.append(box);
  }
  graph.style.height = `${FLAME_ROW * (rows[rows.length - 1].depth + 1)}px`;
  return graph;
}

/** @param {Flame} flame */
function flameTable(flame) {
  const two = flame.data.profiles.length > 1;
  const weight = (/** @type {{self: number[]}} */ { self }) => Math.abs(self[1] - self[0]);
  const top = sumByFunction(flame.calls).filter(weight).sort((a, b) => weight(b) - weight(a)).slice(0, 10);
  const titles = two ? ["Change in itself", "Base", "Head"] : ["Itself", "Share"];
  const rows = top.map(({ name, place, self }) => html("tr", two ? (self[1] > self[0] ? "regressed" : "improved") : "",
    two && html("td", "number toned", flameChange(flame, self)),
    html("td", "number", flameAmount(flame, self[0])),
    html("td", "number", two ? flameAmount(flame, self[1]) : flameShare(self[0], flame.calls[0].total[0])),
    html("td", "wide", html("span", "name", name), html("span", "faint", ` ${place}`))));
  return html("table", "flame-table",
    rows.length > 0 && html("tr", "", ...titles.map((title) => html("th", "number", title)), html("th", "", "Function")), ...rows);
}

/** Buttons of which one is pressed. @param {string[]} labels @param {number} first @param {(number: number) => void} choose */
function flameSwitch(labels, first, choose) {
  const buttons = labels.map((label, i) => html("button", { type: "button", "aria-pressed": String(i === first) }, label));
  buttons.forEach((button, i) => {
    button.onclick = () => {
      buttons.forEach((each) => each.setAttribute("aria-pressed", String(each === button)));
      choose(i);
    };
  });
  return html("span", "flame-switch", ...buttons);
}

/** A menu for each tag's key, and one for regions. @param {Flame} flame */
function flameMenus(flame) {
  /** @param {string} title @param {string[]} labels @param {(label: string) => void} choose */
  const menu = (title, labels, choose) => {
    const options = labels.slice(0, FLAME_MOST_CHOICES).map((label) => html("option", { value: label }, label));
    const select = html("select", { "aria-label": title }, html("option", { value: "" }, `Any ${title}`), ...options);
    select.onchange = () => {
      choose(select.value);
      flame.update(true);
    };
    return select;
  };
  const keyOf = (/** @type {string} */ tag) => tag.split("=")[0];
  const tags = labelsOf(flame.data.profiles, "tags");
  const regions = labelsOf(flame.data.profiles, "regions");
  const menus = [...new Set(tags.map(keyOf))].slice(0, 12).map((key) =>
    menu(key, tags.filter((tag) => keyOf(tag) === key), (tag) => {
      flame.choice.tags = [...flame.choice.tags.filter((each) => keyOf(each) !== key), tag].filter(Boolean);
    }));
  return regions.length ? [...menus, menu("region", regions, (region) => (flame.choice.region = region))] : menus;
}

/** The chosen time as it went by, where a drag selects a range. @param {Flame} flame */
function flameStrip(flame) {
  const { data: { profiles }, choice } = flame;
  if (!profiles.every((profile) => profile.slot_ns)) return null;
  const slot = Math.max(...profiles.map((profile) => profile.slot_ns ?? 0));
  const duration = Math.max(...profiles.map((profile) => profile.duration_ns ?? 0));
  const slots = Math.ceil(duration / slot);
  const count = Math.min(slots, 500);
  const picture = svg("svg", { viewBox: `0 0 ${(count * duration) / (slots * slot)} 1`, preserveAspectRatio: "none" });
  const shade = html("div", "flame-range");
  const area = html("div", "flame-strip", picture, shade);
  const caption = html("div", "faint");
  const showRange = () => {
    const to = Math.min(choice.to, duration);
    shade.hidden = choice.to === Infinity;
    shade.style.cssText = `left:${(100 * choice.from) / duration}%;width:${(100 * (to - choice.from)) / duration}%`;
    caption.textContent = `${formatValue(choice.from, "ns")} to ${formatValue(to, "ns")}. ` +
      (shade.hidden ? "Drag to choose a range." : "Click to clear.");
  };
  const timeAt = (/** @type {PointerEvent} */ event) => {
    const { left, width } = area.getBoundingClientRect();
    return duration * Math.max(0, Math.min(1, (event.clientX - left) / width));
  };
  area.onpointerdown = (down) => {
    area.setPointerCapture(down.pointerId);
    area.onpointermove = area.onpointerup = (event) => {
      const ends = Math.abs(event.clientX - down.clientX) < 3 ? [0, Infinity] : [timeAt(down), timeAt(event)];
      [choice.from, choice.to] = [Math.min(...ends), Math.max(...ends)];
      showRange();
      if (event.type !== "pointerup") return;
      area.onpointermove = area.onpointerup = null;
      flame.update(true);
    };
  };
  const draw = () => {
    const sums = sumByTime(profiles, choice, slots * slot, count);
    const highest = Math.max(...sums) || 1;
    picture.replaceChildren(svg("path", { d: `M0 1${sums.map((sum) => `V${1 - sum / highest}h1`).join("")}V1` }));
    showRange();
  };
  return { element: html("div", "flame-time", area, caption), draw };
}

/** @param {Flame} flame @param {boolean} mustShare */
function flameControls(flame, mustShare) {
  const { profiles } = flame.data;
  const search = html("input", { type: "search", placeholder: "Search functions", "aria-label": "Search functions" });
  search.oninput = () => {
    flame.search = search.value;
    flame.update(false);
  };
  /** @param {string[]} labels @param {boolean} first @param {(second: boolean) => void} set */
  const toggle = (labels, first, set) => flameSwitch(labels, Number(first), (i) => {
    set(i > 0);
    flame.update(true);
  });
  const two = profiles.length > 1;
  return html("div", "controls",
    profiles.some(({ costs }) => costs.some((cost) => cost[3] > 0)) &&
      toggle(["On the CPU", "Off the CPU"], flame.choice.waiting, (waiting) => (flame.choice.waiting = waiting)),
    two && toggle(["Difference", "Side by side"], false, (apart) => (flame.sideBySide = apart)),
    two && !mustShare && toggle(["Amounts", "Shares"], false, (shares) => (flame.inShares = shares)),
    ...flameMenus(flame), search);
}

/** @param {Flame} flame */
function flameSummary(flame) {
  const { profiles } = flame.data;
  const last = profiles.length - 1;
  const [root] = flame.calls;
  const found = flame.search && sumMatches(flame.calls, (call) => flameMatches(flame, call), last);
  return [
    profiles.map((_, side) => flameAmount(flame, root.total[side])).join(" → ") +
      (flame.choice.waiting ? " off the CPU" : " on the CPU") +
      (!flame.inShares && profiles.every((profile) => profile.iterations) ? ", for each iteration." : "."),
    found !== "" && `Matches: ${flameShare(found, root.total[last])}.`,
    last > 0 && !flame.sideBySide && "Red grew, and blue shrank.",
  ].filter(Boolean).join(" ");
}

/**
 * One profile's graph; or for two, their difference, with a switch to see them side by side.
 * @param {FlameData} data @param {boolean} waiting Whether to open with time off the CPU.
 */
function flameGraph(data, waiting = false) {
  if (!document.getElementById("flame-style")) document.head.append(html("style", { id: "flame-style" }, data.style));
  const { profiles } = data;
  const mustShare = profiles.some(({ unit, iterations }) => unit !== profiles[0].unit || !iterations !== !profiles[0].iterations);
  const summary = html("p", "flame-summary");
  const graphs = html("div", "flame-graphs");
  const table = html("div", "inside");
  /** @type {Flame} */
  const flame = {
    data,
    choice: { waiting: waiting || profiles.every(({ costs }) => costs.every((cost) => cost[3] > 0)), tags: [], region: "", from: 0, to: Infinity },
    sideBySide: false, inShares: mustShare, search: "", zoom: [], calls: [],
    readout: html("div", "flame-readout", html("span", "faint", "Point at a function for its figures. Click to zoom in, or on “all” to zoom out.")),
    update(recount) {
      if (recount) {
        flame.calls = buildTree(profiles, flame.choice, data.kinds, flame.inShares);
        table.replaceChildren(flameTable(flame));
        strip?.draw();
      }
      summary.textContent = flameSummary(flame);
      graphs.replaceChildren(...(flame.sideBySide
        ? profiles.map(({ title }, side) => html("div", "", html("div", "faint", title), flameBoxes(flame, side)))
        : [flameBoxes(flame, profiles.length > 1 ? null : 0)]));
    },
  };
  const strip = flameStrip(flame);
  flame.update(true);
  return html("div", "flame", flameControls(flame, mustShare), html("div", "card", strip?.element, summary, graphs, flame.readout, table));
}
