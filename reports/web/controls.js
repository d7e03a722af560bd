// The controls that the pages share. Each keeps its state in a field of the address.
/* global html, formatCount, clamp, scroller */
/* exported button, searchBox, switchOf, chips, menuOf, matcher, sortedBy, listHeading, table, onKeys, keyHelp, FIND, gather, Zoom */

/** @typedef {{value: string, label: string}} Choice */
/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {boolean} [isNumber] It stands on the right, and sorts the largest first.
 * @property {(item: T) => number | string | null | undefined} [key] What it sorts by. Without one, it does not sort.
 * @property {(item: T) => Child} [cell]
 */
/** @typedef {[string[], string, (event: KeyboardEvent) => void]} Shortcut The keys, what they do in words, and the doing. */

/** @param {Child} label @param {Attributes} attributes @param {() => void} act */
function button(label, attributes, act) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

/** Escape empties it. @param {Address} address @param {string} field @param {string} label */
function searchBox(address, field, label) {
  const input = html("input", { type: "search", name: field, placeholder: label, "aria-label": label, autocomplete: "off", spellcheck: "false" });
  input.addEventListener("input", () => address.set({ [field]: input.value }, field));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !input.value) return;
    event.preventDefault();
    address.set({ [field]: "" });
  });
  return address.watch(input, [field], () => (input.value = address.get(field)));
}

/** Buttons of which one is pressed. @param {Address} address @param {string} field @param {Choice[]} choices @param {string} usual */
function switchOf(address, field, choices, usual = choices[0].value) {
  const buttons = choices.map(({ value, label }) => button(label, { name: field, value }, () => address.set({ [field]: value === usual ? "" : value })));
  return address.watch(html("span", { class: "switch", role: "group", "aria-label": field }, ...buttons), [field], () => {
    const chosen = choices.find(({ value }) => value === address.get(field))?.value ?? usual;
    for (const each of buttons) each.setAttribute("aria-pressed", String(each.value === chosen));
  });
}

/** Buttons of which any may be pressed. @param {Address} address @param {string} field @param {(Choice & {count: number, tone: string})[]} choices */
function chips(address, field, choices) {
  return choices.map(({ value, label, count, tone }) => {
    const chip = button(html("span", "", html("b", "", formatCount(count)), ` ${label}`), { class: tone, name: field, value }, () => {
      const chosen = address.all(field);
      address.set({ [field]: chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value] });
    });
    return address.watch(chip, [field], () => chip.setAttribute("aria-pressed", String(address.all(field).includes(value))));
  });
}

/** @param {Address} address @param {string} field @param {string} any The label for no choice. @param {string[]} values */
function menuOf(address, field, any, values) {
  const select = html("select", { name: field, "aria-label": field }, html("option", { value: "" }, any), ...values.map((value) => html("option", { value }, value)));
  select.addEventListener("change", () => address.set({ [field]: select.value }));
  return address.watch(select, [field], () => {
    // A link may ask for what this page lacks, and the menu must not then claim that nothing is chosen.
    const value = address.get(field);
    if (![...select.options].some((option) => option.value === value)) select.append(html("option", { value }, value));
    select.value = value;
  });
}

/** A name matches if it holds all the words, in any case, or if it fits the text as a glob of --filter. @param {string} text */
function matcher(text) {
  const words = text.toLowerCase().split(/\s+/);
  const pattern = text.trim().replace(/\*+|\?|\[([!^]?)([^\]]+)\]|\W/gu, (part, not, set) => {
    if (set) return `[${not && "^"}${set.replaceAll("\\", "\\\\")}]`;
    return part[0] === "*" ? ".*" : part === "?" ? "." : `\\u{${part.codePointAt(0)?.toString(16)}}`;
  });
  /** @type {?RegExp} */
  let glob = null;
  try {
    glob = new RegExp(`^${pattern}$`, "su");
  } catch {
    // Such as [z-a], which fits nothing.
  }
  return (/** @type {string} */ name) => Boolean(glob?.test(name)) || words.every((word) => name.toLowerCase().includes(word));
}

/** In the order that each key first comes. @template T @param {T[]} items @param {(item: T) => string} key */
function gather(items, key) {
  /** @type {Map<string, T[]>} */
  const lists = new Map();
  for (const item of items) {
    if (!lists.has(key(item))) lists.set(key(item), []);
    lists.get(key(item))?.push(item);
  }
  return [...lists];
}

const collator = new Intl.Collator("en", { numeric: true });

/** The field holds a column's title, after a - for falling. Items with no key come last.
 * @template T @param {Address} address @param {string} field @param {Column<T>[]} columns @param {T[]} items */
function sortedBy(address, field, columns, items) {
  const sign = address.get(field).startsWith("-") ? -1 : 1;
  const key = columns.find(({ title }) => title === address.get(field).replace(/^-/, ""))?.key;
  if (!key) return items;
  return [...items].sort((one, other) => {
    const [a, b] = [key(one) ?? null, key(other) ?? null];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "number" && typeof b === "number" ? Number(a > b) - Number(a < b) : collator.compare(String(a), String(b)));
  });
}

/** A press sorts by the column, a second reverses that, and a third gives the first order back.
 * @template T @param {"th" | "div"} tag @param {Address} address @param {string} field @param {Column<T>} column */
function columnHeading(tag, address, field, { title, isNumber, key }) {
  const cell = html(tag, isNumber ? "number" : "");
  if (!key) {
    cell.append(title);
    return cell;
  }
  const orders = isNumber ? [`-${title}`, title, ""] : [title, `-${title}`, ""];
  const sort = button(title, { class: "sort", name: field, value: title }, () => address.set({ [field]: orders[(orders.indexOf(address.get(field)) + 1) % 3] }));
  cell.append(sort);
  return address.watch(cell, [field], () => {
    const order = { [title]: "ascending", [`-${title}`]: "descending" }[address.get(field)] ?? "none";
    sort.dataset.order = order;
    if (tag === "th") cell.setAttribute("aria-sort", order);
    else sort.setAttribute("aria-label", order === "none" ? `Sort by ${title}` : `${title}, ${order}`);
  });
}

/** For a list whose rows are links or fold out. @template T @param {Address} address @param {string} grid The rows' class. @param {Column<T>[]} columns */
function listHeading(address, grid, columns) {
  return html("div", `row heading ${grid}`, ...columns.map((column) => columnHeading("div", address, "sort", column)));
}

/**
 * A table that sorts, and scrolls sideways where it must. Null if it has no rows.
 * @template T @param {Address} address @param {string} name Its class, and its fields' name. @param {Column<T>[]} columns @param {T[]} items
 * @param {{most?: number, classOf?: (item: T) => string}} options Rows past `most` are behind a button.
 */
function table(address, name, columns, items, { most = Infinity, classOf = () => "" } = {}) {
  if (!items.length) return null;
  const [order, rows] = [`${name}-sort`, `${name}-rows`];
  const body = html("tbody", "");
  const shown = () => Number(address.get(rows)) || most;
  const more = button("", { class: "more" }, () => address.set({ [rows]: shown() < items.length ? String(10 * shown()) : "" }));
  more.hidden = items.length <= most;
  const heading = html("tr", "", ...columns.map((column) => columnHeading("th", address, order, items.length > 1 ? column : { ...column, key: undefined })));
  const element = html("div", name, scroller(html("table", "", html("thead", "", heading), body)), more);
  return address.watch(element, [order, rows], () => {
    body.replaceChildren(...sortedBy(address, order, columns, items).slice(0, shown()).map((item) =>
      html("tr", classOf(item), ...columns.map(({ isNumber, cell }) => html("td", isNumber ? "number" : "", cell?.(item))))));
    more.textContent = shown() < items.length ? `Show more of the ${formatCount(items.length)}` : "Show fewer";
  });
}

/** The part of a whole range that is in view. */
class Zoom {
  /**
   * @param {Address} address @param {string} field @param {number[]} whole @param {number} least The shortest view.
   * @param {number[]} usual The view while the field is empty.
   */
  constructor(address, field, whole, least, usual = whole) {
    this.address = address;
    this.field = field;
    this.whole = whole;
    this.least = least;
    this.usual = this.fit(usual);
  }

  /** It keeps its length where it would pass an end. @param {number[]} range */
  fit([low, high]) {
    const [first, last] = this.whole;
    const length = Math.min(Math.max(high - low, this.least), last - first);
    const start = clamp((low + high - length) / 2, first, last - length);
    return [start, start + length];
  }

  get view() {
    return this.fit(this.address.range(this.field) ?? this.usual);
  }

  /** What the field holds for a view. @param {number[]} range @returns {string | string[]} */
  spell(range) {
    const view = this.fit(range);
    return String(view) === String(this.usual) ? "" : view.map((end) => Number(end.toFixed(view[1] - view[0] < 1e5 ? 2 : 0))).join("_");
  }

  /** @param {number[]} range @param {string} gesture */
  show(range, gesture = "") {
    this.address.set({ [this.field]: this.spell(range) }, gesture);
  }

  /** @param {number} factor Above 1 zooms out. @param {?number} centre It stays in its place. @param {string} gesture */
  by(factor, centre, gesture = "") {
    const [low, high] = this.view;
    const still = clamp(centre ?? (low + high) / 2, low, high);
    this.show([low, high].map((end) => still + (end - still) * Math.max(factor, this.least / (high - low || 1))), gesture);
  }

  /** @param {number} share Of the view's length. @param {string} gesture */
  pan(share, gesture = "") {
    const [low, high] = this.view;
    this.show([low, high].map((end) => end + share * (high - low)), gesture);
  }

  /** @param {() => ?number} centre @returns {Shortcut[]} */
  shortcuts(centre = () => null) {
    return [
      [["+", "=", "w"], "Zoom in", () => this.by(0.5, centre(), "in")],
      [["-", "s"], "Zoom out", () => this.by(2, centre(), "out")],
      [["a", "ArrowLeft"], "Earlier", () => this.pan(-0.2, "pan")],
      [["d", "ArrowRight"], "Later", () => this.pan(0.2, "pan")],
      [["0"], "Show all", () => this.show(this.whole)],
    ];
  }

  /** @param {() => ?number} centre */
  buttons(centre = () => null) {
    return html("span", "switch", ...this.shortcuts(centre).map(([, words, act], i) =>
      button(["+", "−", "←", "→", "All"][i], { "aria-label": words, title: words }, /** @type {() => void} */ (act))));
  }
}

/** Keys that go to a field or a scrolling table, or that something inside has used, are left alone. @param {EventTarget} target @param {Shortcut[]} shortcuts */
function onKeys(target, shortcuts) {
  target.addEventListener("keydown", (each) => {
    const event = /** @type {KeyboardEvent} */ (each);
    const isTyped = /** @type {Element} */ (event.target).matches?.("input, select, .scrolls") && event.key !== "Escape";
    const isCommand = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    const shortcut = shortcuts.find(([keys]) => keys.includes(event.key));
    if (!shortcut || isTyped || isCommand || event.defaultPrevented) return;
    event.preventDefault();
    shortcut[2](event);
  });
}

/** @type {Shortcut} */
const FIND = [["/"], "Go to the search box", () => /** @type {?HTMLElement} */ (document.querySelector("input[type=search]"))?.focus()];
onKeys(globalThis, [FIND]);

/** @param {Shortcut[]} shortcuts */
function keyHelp(shortcuts, title = "Keys") {
  const names = new Map([["ArrowLeft", "←"], ["ArrowRight", "→"], ["ArrowUp", "↑"], ["ArrowDown", "↓"]]);
  return html("details", "help", html("summary", "", title), html("dl", "", ...shortcuts.flatMap(([keys, words]) =>
    [html("dt", "", ...keys.map((key) => html("kbd", "", names.get(key) ?? key))), html("dd", "", words)])));
}
