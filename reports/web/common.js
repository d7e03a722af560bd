// What every page uses. Text is only ever added as text, never as markup.
/* exported pageData, showPage, html, svg, fixed, formatValue, formatChange, formatShare, formatCount, plural, prose, scale, ticks, extent,
   clamp, textWidth, whenResized, valueAxis */

/** @typedef {Node | string | null | false | undefined} Child */
/** @typedef {Record<string, string | number>} Attributes */

/** @returns {unknown} */
function pageData() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "null");
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | string} attributes A string is the class.
 * @param {...Child} children
 */
function html(tag, attributes, ...children) {
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  return fill(document.createElement(tag), all, children);
}

/** @param {string} tag @param {Attributes} attributes @param {...Child} children */
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A sentence in which `this` is code, as messages are written. @param {string} text @returns {Child[]} */
function prose(text) {
  return text.split(/`([^`\n]+)`/).map((part, i) => (i % 2 ? html("code", "", part) : part));
}

/** A control that had the focus hands it to its like on the new page. @param {string} title @param {...Child} children */
function showPage(title, ...children) {
  document.title = `${title} · perfward`;
  const { name, value } = /** @type {HTMLButtonElement} */ (document.activeElement ?? document.body);
  document.getElementById("page")?.replaceChildren(html("div", "", ...children));
  if (name) [...document.getElementsByName(name)].find((each) => "value" in each && each.value === value)?.focus();
}

// A page that stopped halfway must not pass for a whole one.
addEventListener("error", ({ message }) =>
  document.body.prepend(html("div", { class: "card padded warning broken", role: "alert" }, `This page has failed, and may be incomplete: ${message}`)));

/** Numbers are spelled as harness/util/units.c spells them. @type {Map<string, [number, string[]]>} */
const UNITS = new Map([
  ["ns", [1000, [" ns", " us", " ms", " s"]]],
  ["bytes", [1024, [" B", " KiB", " MiB", " GiB", " TiB"]]],
  ["bytes/s", [1000, [" B/s", " kB/s", " MB/s", " GB/s", " TB/s"]]],
  ["items/s", [1000, ["/s", " k/s", " M/s", " G/s", " T/s"]]],
  ["flop/s", [1000, [" flop/s", " kflop/s", " Mflop/s", " Gflop/s", " Tflop/s"]]],
  ["count", [1000, ["", " k", " M", " G", " T"]]],
]);

/** A tie goes to the even digit, as in printf. @param {number} value @param {number} decimals */
function fixed(value, decimals) {
  const isTie = Math.abs(value * 2 ** (decimals + 1)) % 2 === 1;
  return (isTie ? (2 * Math.round((value * 10 ** decimals) / 2)) / 10 ** decimals : value).toFixed(decimals);
}

/** @param {number | null | undefined} value @param {string} unit @param {number} digits */
function formatValue(value, unit, digits = 3) {
  if (value === null || value === undefined) return "-";
  const [factor, names] = UNITS.get(unit) ?? [];
  if (!factor || !names) return `${Number(value.toPrecision(digits === 3 ? 4 : digits))} ${unit}`.trim();
  let step = 0;
  for (; Math.abs(value) >= 999.5 && step + 1 < names.length; step++) value /= factor;
  const size = Math.abs(value);
  const whole = 1 + Number(size >= 9.995) + Number(size >= 99.95);
  return (size < 0.1 ? Number(value.toPrecision(digits - 1)) : fixed(value, Math.max(digits - whole, 0))) + names[step];
}

/** @param {number | null | undefined} fraction */
function formatChange(fraction) {
  if (fraction === null || fraction === undefined) return "";
  const size = Math.abs(100 * fraction);
  const text = size >= 1e6 ? size.toExponential(1) : size && fixed(size, Number(size < 99.95) + Number(size < 0.995));
  return `${fraction < 0 ? "-" : "+"}${text}%`;
}

/** @param {number} part @param {number} whole */
function formatShare(part, whole) {
  return `${fixed(whole ? 100 * (part / whole) : 0, 1)}%`;
}

/** @param {number} count */
function formatCount(count) {
  return count.toLocaleString("en");
}

/** @param {number} count @param {string} noun */
function plural(count, noun) {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

/** @param {number[]} values @returns {[number, number]} */
function extent(values) {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** @param {number[]} domain @param {number[]} range @returns {(value: number) => number} */
function scale([low, high], [start, end]) {
  return (value) => (high === low ? (start + end) / 2 : start + ((value - low) / (high - low)) * (end - start));
}

/** About `count` round values between the two. @param {number} low @param {number} high @param {number} count */
function ticks(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 || 0 }, (_, i) => (first + i) * step);
}

/**
 * Marks with as many digits as tell them apart. A unit that has no multiples may be long, so it is left to `title`.
 * @param {number} low @param {number} high @param {number} count @param {string} unit
 */
function valueAxis(low, high, count, unit) {
  const digits = clamp(Math.ceil(Math.log10((Math.max(-low, high) / (high - low)) * count)) + 1, 3, 9);
  const marks = ticks(low, high, count).map((value) => ({ value, text: formatValue(value, UNITS.has(unit) ? unit : "", digits) }));
  return { marks, title: UNITS.has(unit) ? "" : unit, width: Math.max(0, ...marks.map(({ text }) => textWidth(text))) };
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;

/** In pixels, as the label of an axis or a box. @param {string} text */
function textWidth(text) {
  return ruler.measureText(text).width;
}

/** Calls `draw` once the element is laid out, and when its width changes. @param {Element} element @param {(width: number) => void} draw */
function whenResized(element, draw) {
  let known = 0;
  new ResizeObserver(() => requestAnimationFrame(() => {
    const width = element.clientWidth;
    if (width && width !== known) draw((known = width));
  })).observe(element);
}
