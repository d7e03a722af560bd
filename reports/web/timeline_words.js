// A timeline's events in words, and the search of those words.
/* global KIND, LOOKS, formatValue, formatCount, formatTime, formatLength */
/* exported describeEvent, EventSearch */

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

/** One cell of every event's row. There may be millions, so each wording is made and tried once. */
class Wordings {
  /** @param {Trace} trace @param {typeof whatOf} words @param {(event: number) => number | string} keyOf Events with one key have the same words. */
  constructor(trace, words, keyOf) {
    /** @type {Map<number | string, number>} */
    const numbers = new Map();
    /** @type {string[]} */
    this.texts = [];
    this.numbers = new Uint32Array(trace.count).map((_, event) => {
      const key = keyOf(event);
      if (!numbers.has(key)) numbers.set(key, this.texts.push(words(trace, event)) - 1);
      return numbers.get(key) ?? 0;
    });
  }

  /** @param {RegExp} pattern */
  holding(pattern) {
    const fits = this.texts.map((text) => pattern.test(text));
    return (/** @type {number} */ event) => fits[this.numbers[event]];
  }
}

class EventSearch {
  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    /** @type {Wordings[] | undefined} Made for the first search. */
    this.made = undefined;
  }

  get cells() {
    const { trace } = this;
    const sortOf = (/** @type {number} */ event) => trace.text[event] * LOOKS.length + trace.kind[event];
    return (this.made ??= [
      new Wordings(trace, whatOf, (event) => (showsAmount(trace, event) ? `${sortOf(event)} ${trace.amount[event]}` : sortOf(event))),
      new Wordings(trace, whoOf, (event) => (trace.thread[event] + 1) * (trace.cpus.length + 1) + trace.cpu[event] + 1),
    ]);
  }

  /** The events whose words hold every term of the text. @param {string} text */
  find(text) {
    let events = new Uint32Array(this.trace.count).map((_, event) => event);
    for (const term of text.replace(/(?:,(?=\s|$)|[\s*])+/g, " ").match(TERM) ?? []) {
      const pattern = termPattern(term);
      const [inWhat, inWho] = this.cells.map((cell) => cell.holding(pattern));
      // No two times are alike, so they are spelled out only for a term that could be part of one.
      const mayBeTime = /^(at|from|[\d.]+ [num]?s|((at|from) )?\d+\.\d+)$/i.test(term);
      events = events.filter((event) => inWhat(event) || inWho(event) || (mayBeTime && pattern.test(whenOf(this.trace, event))));
    }
    return events;
  }
}
