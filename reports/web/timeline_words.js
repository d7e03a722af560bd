// A timeline's events in words, and the search of those words.
/* global KIND, LOOKS, formatValue, formatCount, formatTime, formatLength */
/* exported describeEvent, searchEvents */

/** @param {Trace} trace @param {number} event */
function showsAmount(trace, event) {
  const kind = trace.kind[event];
  return kind > KIND.region && kind !== KIND.record && (kind >= KIND.allocated || trace.amount[event] !== 1);
}

/** @param {Trace} trace @param {number} event */
function whatOf(trace, event) {
  const [kind, amount, text] = [trace.kind[event], trace.amount[event], trace.textOf(event)];
  if (kind === KIND.record) return text;
  let what = LOOKS[kind].name;
  if (text) what += kind === KIND.running ? `, until: ${text}` : `: ${text}`;
  else if (kind === KIND.blocked) what += ", cause not known";
  if (!showsAmount(trace, event)) return what;
  if (kind < KIND.allocated || kind === KIND.pool) return `${what} (${formatCount(amount)})`;
  return `${what}, ${formatValue(amount, "bytes")}${kind === KIND.copied ? " copied" : ""}`;
}

/** @param {Trace} trace @param {number} event */
function whoOf(trace, event) {
  return [trace.threads[trace.thread[event]]?.label, trace.cpus[trace.cpu[event]]?.label].filter(Boolean).join(" on ");
}

/** @param {Trace} trace @param {number} event */
function whenOf(trace, event) {
  const at = formatTime(trace.start[event], 1);
  return trace.kind[event] <= KIND.region ? `${formatLength(trace.amount[event])}, from ${at}` : `at ${at}`;
}

/** What it was, whose and where, and when. @param {Trace} trace @param {number} event */
function describeEvent(trace, event) {
  return [whatOf, whoOf, whenOf].map((words) => words(trace, event));
}

const NUMBER = String.raw`\d+(?:[.,]\d+)*`;
const AMOUNT = String.raw`${NUMBER} (?:[num]?s|[kmgt]ib|b)(?!\w)`;
/** A number goes with its unit, or else with the word before it. */
const TERM = new RegExp(String.raw`${AMOUNT}|\S+(?: (?!${AMOUNT})${NUMBER}(?!\S))?`, "gi");

/** A term that ends or starts in a number finds only the whole number. @param {string} term */
function termPattern(term) {
  const words = term.replace(/[^\w ]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`).replace(" ", String.raw`\W+`);
  return new RegExp(`${/^\d/.test(term) ? String.raw`(?<!\d[.,]?)` : ""}${words}${/\d$/.test(term) ? String.raw`(?![.,]?\d)` : ""}`, "iu");
}

/** Like events are tried once, since there may be millions. @param {Trace} trace @param {string} term */
function termTest(trace, term) {
  const pattern = termPattern(term);
  /** @param {typeof whatOf} words @param {(event: number) => number} keyOf */
  const remembered = (words, keyOf) => {
    /** @type {Map<number, boolean>} */
    const tried = new Map();
    return (/** @type {number} */ event) => {
      const key = keyOf(event);
      if (!tried.has(key)) tried.set(key, pattern.test(words(trace, event)));
      return tried.get(key);
    };
  };
  const inWho = remembered(whoOf, (event) => (trace.thread[event] + 1) * (trace.cpus.length + 1) + trace.cpu[event] + 1);
  const inWhat = remembered(whatOf, (event) => trace.text[event] * LOOKS.length + trace.kind[event]);
  const mayBeTime = /^(at|from|[\d.]+ [num]?s|((at|from) )?\d+\.\d+)$/i.test(term);
  return (/** @type {number} */ event) => inWho(event) || (showsAmount(trace, event) ? pattern.test(whatOf(trace, event)) : inWhat(event)) ||
    (mayBeTime && pattern.test(whenOf(trace, event)));
}

/** The events whose words hold every term of the text. @param {Trace} trace @param {string} text */
function searchEvents(trace, text) {
  const terms = text.replace(/(?:,(?=\s|$)|[\s*])+/g, " ").match(TERM) ?? [];
  return [...terms].reduce((events, term) => events.filter(termTest(trace, term)), new Uint32Array(trace.count).map((_, event) => event));
}
