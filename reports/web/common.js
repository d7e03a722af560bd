// What every page uses. Text is only ever added as text, never as markup.
/* exported pageData, showPage, html, svg, formatValue, formatChange, plural, scale, ticks, extent */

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

/** @param {string} title @param {...Child} children */
function showPage(title, ...children) {
  document.title = `${title} · perfward`;
  const page = document.getElementById("page");
  page?.replaceChildren(html("div", "", ...children));
}

/** @type {Map<string, [number, string[]]>} */
const UNITS = new Map([
  ["ns", [1000, [" ns", " µs", " ms", " s"]]],
  ["bytes", [1024, [" B", " KiB", " MiB", " GiB", " TiB"]]],
  ["bytes/s", [1000, [" B/s", " kB/s", " MB/s", " GB/s", " TB/s"]]],
  ["items/s", [1000, ["/s", " k/s", " M/s", " G/s", " T/s"]]],
  ["flop/s", [1000, [" flop/s", " kflop/s", " Mflop/s", " Gflop/s", " Tflop/s"]]],
  ["count", [1000, ["", " k", " M", " G", " T"]]],
  ["", [1000, ["", " k", " M", " G", " T"]]],
]);

/** @param {number | null | undefined} value @param {string} unit @param {number} digits */
function formatValue(value, unit, digits = 3) {
  if (value === null || value === undefined) return "–";
  const [factor, names] = UNITS.get(unit) ?? [1, [` ${unit}`]];
  let step = 0;
  for (; Math.abs(value) >= 999.5 && step + 1 < names.length; step++) value /= factor;
  const rounded = value.toPrecision(digits);
  return (value === 0 || rounded.includes("e+") ? Number(rounded) : rounded) + names[step];
}

/** @param {number | null | undefined} fraction */
function formatChange(fraction) {
  if (fraction === null || fraction === undefined) return "";
  const size = Math.abs(100 * fraction);
  const text = size >= 1e6 ? size.toExponential(0) : size.toFixed(size >= 99.95 ? 0 : size >= 0.995 ? 1 : 2);
  return `${fraction < 0 ? "−" : "+"}${text}%`;
}

/** @param {number} count @param {string} noun */
function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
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
