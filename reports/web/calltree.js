// One or two profiles, summed for a choice of what to count. Names, places and whose a wait is come from
// reports/profile/flame.c. The sums are those of harness/model, which cannot know the choice beforehand.
/* exported CallTree, sumByTime, labelsOf */

/**
 * @typedef {{tags: string[], regions: string[], thread?: string}} Context
 *
 * @typedef {object} Profile As reports/profile/profile_json.h describes it, and with the last three.
 * @property {string} title
 * @property {string} unit
 * @property {?string} event
 * @property {?number} rate_hz
 * @property {?number} samples
 * @property {?number} lost_records
 * @property {?number} iterations
 * @property {?number} duration_ns
 * @property {?number} slot_ns
 * @property {string[]} notes
 * @property {Context[]} contexts
 * @property {string[]} names
 * @property {[number, ?number, ?number, number, number][]} frames
 * @property {[number, number][]} calls
 * @property {[number, number, number, number, number][]} costs
 * @property {(?string)[]} labels For each frame, a shorter name if it has one.
 * @property {(?string)[]} places For each frame.
 * @property {number[]} waiters For each call, the one that its waits go to.
 *
 * @typedef {object} Counted What to count.
 * @property {boolean} waiting Time off the CPU, and not on it.
 * @property {string[]} tags All must be in force.
 * @property {string} region Empty for any, as is the thread.
 * @property {string} thread
 * @property {number} from In ns.
 * @property {number} to
 *
 * @typedef {object} Call
 * @property {number} id A hash of the names down to it, so that a link outlasts a new profile.
 * @property {string} name
 * @property {string} label
 * @property {string} kind own, system, or wait-N.
 * @property {boolean} inlined
 * @property {?Call} caller
 * @property {Map<string, Call>} callees
 * @property {number[]} self For each profile, what none of its callees has. A wait is a callee.
 * @property {number[]} total
 * @property {number} span What it takes to show both profiles: the larger of each self, summed.
 *
 * @typedef {{name: string, label: string, wait: string, place: string, self: number[]}} FunctionSum
 */

/** Whether each of its contexts is chosen. @param {Profile} profile @param {Counted} counted */
function chosenContexts(profile, counted) {
  return profile.contexts.map(({ tags, regions, thread }) => counted.tags.every((tag) => tags.includes(tag)) &&
    (!counted.region || regions.includes(counted.region)) && (!counted.thread || thread === counted.thread));
}

/** @param {Profile} profile @param {Counted} counted @param {number} slot */
function partInRange(profile, counted, slot) {
  const start = slot * (profile.slot_ns ?? 0);
  const end = Math.min(start + (profile.slot_ns ?? 0), profile.duration_ns ?? 0);
  return end > start ? Math.max(0, Math.min(end, counted.to) - Math.max(start, counted.from)) / (end - start) : 1;
}

/** Frames with their amounts. Of equals, the earlier line goes first, and then the one that is not inlined.
 * @param {Profile} profile @param {Map<number, number>} amounts */
function dearestFirst({ frames }, amounts) {
  return [...amounts].sort(([a, one], [b, other]) => other - one || frames[a][3] - frames[b][3] || (frames[a][4] & 1) - (frames[b][4] & 1));
}

/** Calls by name, so that a function's lines are one, and so are both profiles. */
class CallTree {
  /**
   * Amounts are for each iteration where every profile has those; or with `inShares`, parts of 1.
   * @param {Profile[]} profiles @param {Counted} counted @param {string[]} kinds @param {boolean} inShares
   */
  constructor(profiles, counted, kinds, inShares) {
    this.profiles = profiles;
    this.kinds = kinds;
    /** @type {Call[]} Each after its caller. */
    this.calls = [];
    /** @type {Map<string, number>} */
    this.hashes = new Map();
    this.root = this.callee(null, "all", "all", "system");
    this.sides = profiles.map((profile, side) => {
      const chosen = chosenContexts(profile, counted);
      const costs = profile.costs.filter(([, context, , doing]) => chosen[context] && doing > 0 === counted.waiting)
        .map(([call, , slot, doing, amount]) => ({ call, owner: doing ? profile.waiters[call] : call, doing, amount: amount * partInRange(profile, counted, slot) }));
      const divisor = (inShares ? costs.reduce((sum, { amount }) => sum + amount, 0) : profiles.every((each) => each.iterations) && profile.iterations) || 1;
      return { costs, divisor, ...this.add(profile, side, costs, divisor) };
    });
    for (const call of [...this.calls].reverse()) {
      call.span += Math.max(...call.self);
      for (const side of [0, 1]) call.total[side] += call.self[side];
      if (!call.caller) continue;
      call.caller.span += call.span;
      for (const side of [0, 1]) call.caller.total[side] += call.total[side];
    }
  }

  /** @param {?Call} caller @param {string} name @param {string} label @param {string} kind */
  callee(caller, name, label, kind) {
    const known = caller?.callees.get(name);
    if (known) return known;
    const mix = (/** @type {number} */ hash, /** @type {number} */ more) => (hash * 8191 + more) % 549755813881;
    const hash = this.hashes.get(name) ?? [...name].reduce((sum, letter) => mix(sum, letter.charCodeAt(0)), 1);
    this.hashes.set(name, hash);
    /** @type {Call} */
    const call = { id: caller ? mix(mix(caller.id, 1), hash) : 0, name, label, kind, inlined: false, caller, callees: new Map(), self: [0, 0], total: [0, 0], span: 0 };
    caller?.callees.set(name, call);
    this.calls.push(call);
    return call;
  }

  /**
   * Gives, for each of the profile's own calls, the tree's call and its amounts.
   * @param {Profile} profile @param {number} side @param {{call: number, owner: number, doing: number, amount: number}[]} costs @param {number} divisor
   */
  add(profile, side, costs, divisor) {
    const calls = [this.root];
    for (const [caller, frame] of profile.calls) {
      const [name, , , , flags] = profile.frames[frame];
      const call = this.callee(calls[caller], profile.names[name], profile.labels[frame] ?? profile.names[name], "system");
      if (!(flags & 2)) call.kind = "own";
      call.inlined ||= Boolean(flags & 1);
      calls.push(call);
    }
    const [own, total] = [new Float64Array(calls.length), new Float64Array(calls.length)];
    for (const { call, owner, doing, amount } of costs) {
      const wait = `[${this.kinds[doing]}]`;
      (doing ? this.callee(calls[call], wait, wait, `wait-${doing}`) : calls[call]).self[side] += amount;
      own[owner] += amount;
      total[call] += amount;
    }
    for (const call of this.calls) call.self[side] /= divisor;
    for (let i = calls.length - 1; i > 0; i--) total[profile.calls[i - 1][0]] += total[i];
    return { calls, own, total };
  }

  /** The call's part of what functions() gives its function: for each kind that it has, and each profile. @param {Call} call */
  ownTimes(call) {
    const sums = this.kinds.map((kind, doing) => ({ wait: doing ? kind : "", self: [0, 0] }));
    this.sides.forEach(({ calls, costs, divisor }, side) => {
      for (const { owner, doing, amount } of costs) if (calls[owner] === call) sums[doing].self[side] += amount / divisor;
    });
    return sums.filter(({ self }) => self.some(Boolean));
  }

  /** The line where it spent most itself; or else the one whose calls took most. The head's goes first. @param {Call} call */
  placeOf(call) {
    for (const [side, { calls, own, total }] of [...this.sides.entries()].reverse()) {
      const profile = this.profiles[side];
      for (const amounts of [own, total]) {
        /** @type {Map<number, number>} */
        const sums = new Map();
        for (let i = calls.indexOf(call, 1); i > 0; i = calls.indexOf(call, i + 1)) {
          const frame = profile.calls[i - 1][1];
          sums.set(frame, (sums.get(frame) ?? 0) + amounts[i]);
        }
        const [frame, most] = dearestFirst(profile, sums)[0] ?? [0, 0];
        if (most > 0) return profile.places[frame] ?? "";
      }
    }
    return "";
  }

  /** The calls, and all below them. @param {Call[]} calls */
  under(calls) {
    /** @type {Set<?Call>} */
    const inside = new Set(calls);
    for (const call of this.calls) if (inside.has(call.caller)) inside.add(call);
    return inside;
  }

  /** @param {Call[]} calls @param {number} side */
  sumUnder(calls, side) {
    const inside = this.under(calls);
    return this.calls.reduce((sum, call) => sum + (inside.has(call) ? call.self[side] : 0), 0);
  }

  /** As harness/model/functions.c has them: one for each function and kind of wait, at its dearest line. */
  functions() {
    /** @type {Map<string, FunctionSum>} */
    const sums = new Map();
    this.sides.forEach(({ costs, divisor }, side) => {
      const profile = this.profiles[side];
      /** @type {Map<number, number>[]} */
      const byKind = this.kinds.map(() => new Map());
      for (const { owner, doing, amount } of costs.filter((cost) => cost.call && cost.amount)) {
        const frame = profile.calls[owner - 1][1];
        byKind[doing].set(frame, (byKind[doing].get(frame) ?? 0) + amount);
      }
      byKind.forEach((byFrame, doing) => {
        for (const [frame, amount] of dearestFirst(profile, byFrame)) {
          const name = profile.names[profile.frames[frame][0]];
          const sum = sums.get(doing + name) ?? { name, label: profile.labels[frame] ?? name, wait: doing ? this.kinds[doing] : "", place: "", self: [0, 0] };
          if (!sum.self[side]) sum.place = profile.places[frame] ?? "";
          sum.self[side] += amount;
          sums.set(doing + name, sum);
        }
      });
      for (const sum of sums.values()) sum.self[side] /= divisor;
    });
    return [...sums.values()];
  }
}

/** The chosen time in each of `count` equal parts of `duration`.
 * @param {Profile[]} profiles @param {Counted} counted @param {number} duration @param {number} count */
function sumByTime(profiles, counted, duration, count) {
  const sums = Array.from({ length: count }, () => 0);
  for (const profile of profiles) {
    const chosen = chosenContexts(profile, counted);
    for (const [, context, slot, doing, amount] of profile.costs) {
      const part = Math.floor((((slot + 0.5) * (profile.slot_ns ?? 0)) / duration) * count);
      if (chosen[context] && doing > 0 === counted.waiting) sums[Math.min(part, count - 1)] += amount;
    }
  }
  return sums;
}

/** Those with most time on the CPU first. @param {Profile[]} profiles @param {(context: Context) => string[]} of */
function labelsOf(profiles, of) {
  /** @type {Map<string, number>} */
  const sums = new Map();
  for (const profile of profiles) {
    const labels = profile.contexts.map(of);
    for (const [, context, , doing, amount] of profile.costs) {
      for (const label of labels[context]) sums.set(label, (sums.get(label) ?? 0) + (doing ? 0 : amount));
    }
  }
  return [...sums].sort((a, b) => b[1] - a[1]).map(([label]) => label);
}
