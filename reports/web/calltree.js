// From one or two profiles, and a choice of what to count, to a tree of calls by name.
/* exported buildTree, sumByTime, labelsOf, sumMatches, sumByFunction */

/**
 * @typedef {object} Profile As docs/profiles.md describes it.
 * @property {string} title
 * @property {string} unit
 * @property {string | null} event
 * @property {number | null} rate_hz
 * @property {number | null} samples
 * @property {number | null} lost_records
 * @property {number | null} iterations
 * @property {number | null} duration_ns
 * @property {number | null} slot_ns
 * @property {string[]} notes
 * @property {{tags: string[], regions: string[]}[]} contexts
 * @property {string[]} names
 * @property {[number, number | null, number | null, number, number][]} frames
 * @property {[number, number][]} calls
 * @property {[number, number, number, number, number][]} costs
 *
 * @typedef {object} Choice
 * @property {boolean} waiting Time off the CPU, and not on it.
 * @property {string[]} tags All must be in force.
 * @property {string} region Empty for any.
 * @property {number} from In ns.
 * @property {number} to
 *
 * @typedef {object} Call
 * @property {string} name
 * @property {string} place
 * @property {string} kind own, system, or wait-N.
 * @property {boolean} inlined
 * @property {Call | null} caller
 * @property {Map<string, Call>} callees
 * @property {number[]} self For each profile.
 * @property {number[]} total
 * @property {number} span What it takes to show both profiles: the larger of each self, summed.
 */

/** @param {Call | null} caller @param {string} name @param {string} kind @returns {Call} */
function newCall(caller, name, kind) {
  return { name, place: "", kind, inlined: false, caller, callees: new Map(), self: [0, 0], total: [0, 0], span: 0 };
}

/** @param {Profile} profile @param {Choice} choice Whether each of its contexts is chosen. */
function chosenContexts(profile, choice) {
  return profile.contexts.map(({ tags, regions }) =>
    choice.tags.every((tag) => tags.includes(tag)) && (!choice.region || regions.includes(choice.region)));
}

/** @param {Profile} profile @param {Choice} choice @param {number} slot */
function partInRange(profile, choice, slot) {
  const start = slot * (profile.slot_ns ?? 0);
  const end = Math.min(start + (profile.slot_ns ?? 0), profile.duration_ns ?? 0);
  return end > start ? Math.max(0, Math.min(end, choice.to) - Math.max(start, choice.from)) / (end - start) : 1;
}

/**
 * Amounts are for each iteration where every profile has those; or with `inShares`, parts of 1.
 * @param {Profile[]} profiles @param {Choice} choice @param {string[]} kinds @param {boolean} inShares
 * @returns {Call[]} The root first, and each call after its caller.
 */
function buildTree(profiles, choice, kinds, inShares) {
  const all = [newCall(null, "all", "system")];
  /** @param {Call} caller @param {string} name @param {string} kind */
  const callee = (caller, name, kind) => {
    const found = caller.callees.get(name) ?? newCall(caller, name, kind);
    if (!caller.callees.has(name)) all.push(found);
    caller.callees.set(name, found);
    return found;
  };
  profiles.forEach((profile, side) => {
    const calls = [all[0]];
    for (const [caller, frame] of profile.calls) {
      const [name, module, file, line, flags] = profile.frames[frame];
      const call = callee(calls[caller], profile.names[name], flags & 2 ? "system" : "own");
      const source = file === null ? null : profile.names[file] + (line ? `:${line}` : "");
      call.place = [source, module === null ? null : profile.names[module]].filter(Boolean).join(" in ");
      call.inlined = Boolean(flags & 1);
      calls.push(call);
    }
    const chosen = chosenContexts(profile, choice);
    let sum = 0;
    for (const [number, context, slot, doing, amount] of profile.costs) {
      if (!chosen[context] || doing > 0 !== choice.waiting) continue;
      const part = amount * partInRange(profile, choice, slot);
      (doing ? callee(calls[number], `[${kinds[doing]}]`, `wait-${doing}`) : calls[number]).self[side] += part;
      sum += part;
    }
    const divisor = (inShares ? sum : profiles.every((each) => each.iterations) && profile.iterations) || 1;
    for (const call of all) call.self[side] /= divisor;
  });
  for (const call of [...all].reverse()) {
    call.span += Math.max(...call.self);
    for (const side of [0, 1]) call.total[side] += call.self[side];
    if (!call.caller) continue;
    call.caller.span += call.span;
    for (const side of [0, 1]) call.caller.total[side] += call.total[side];
  }
  return all;
}

/** The chosen time in each of `count` equal parts of `duration`.
 * @param {Profile[]} profiles @param {Choice} choice @param {number} duration @param {number} count */
function sumByTime(profiles, choice, duration, count) {
  const sums = Array.from({ length: count }, () => 0);
  for (const profile of profiles) {
    const chosen = chosenContexts(profile, choice);
    for (const [, context, slot, doing, amount] of profile.costs) {
      const part = Math.floor((((slot + 0.5) * (profile.slot_ns ?? 0)) / duration) * count);
      if (chosen[context] && doing > 0 === choice.waiting) sums[Math.min(part, count - 1)] += amount;
    }
  }
  return sums;
}

/** Those with most time first. @param {Profile[]} profiles @param {"tags" | "regions"} kind */
function labelsOf(profiles, kind) {
  /** @type {Map<string, number>} */
  const sums = new Map();
  for (const profile of profiles) {
    for (const [, context, , , amount] of profile.costs) {
      for (const label of profile.contexts[context][kind]) sums.set(label, (sums.get(label) ?? 0) + amount);
    }
  }
  return [...sums].sort((a, b) => b[1] - a[1]).map(([label]) => label);
}

/** What lies in or below a call that matches. @param {Call[]} all @param {(call: Call) => boolean} matches @param {number} side */
function sumMatches(all, matches, side) {
  /** @type {Set<Call | null>} */
  const inside = new Set();
  for (const call of all) if (inside.has(call.caller) || matches(call)) inside.add(call);
  return all.reduce((sum, call) => sum + (inside.has(call) ? call.self[side] : 0), 0);
}

/** A wait goes to the user's innermost function. @param {Call[]} all */
function sumByFunction(all) {
  /** @type {Map<string, {name: string, place: string, self: number[]}>} */
  const sums = new Map();
  for (const call of all.filter(({ self }) => self[0] + self[1] > 0)) {
    let owner = call;
    const waits = call.kind.startsWith("wait");
    while (waits && owner.kind !== "own" && owner.caller?.caller) owner = owner.caller;
    const place = waits ? `${call.name} ${owner.place}` : owner.place;
    const key = waits ? call.name + owner.name : owner.name;
    const sum = sums.get(key) ?? { name: owner.name, place, self: [0, 0] };
    sums.set(key, { ...sum, self: sum.self.map((amount, side) => amount + call.self[side]) });
  }
  return [...sums.values()];
}
