// All of a trace's events, as a list that can be searched. It opens at the view, a page at a time.
/* global html, formatCount, clamp, button, searchBox, scroller, countUpTo, describeEvent, EventSearch */
/* exported EventList */

const EVENTS_A_PAGE = 100;

class EventList {
  /** @param {Address} address @param {Trace} trace @param {(event: number) => void} visit */
  constructor(address, trace, visit) {
    this.address = address;
    this.trace = trace;
    this.visit = visit;
    /** The events that match, and the place among them of the first on the page. */
    this.found = new Uint32Array(0);
    this.first = 0;
    this.interval = [0, 0];
    /** The view is moving to one of the page's own events, so the page stays. */
    this.stays = false;
    this.status = html("span", { class: "faint", role: "status" });
    this.rows = html("tbody", "");
    /** @type {[string, () => number][]} */
    const turns = [["First", () => 0], ["Earlier", () => this.first - EVENTS_A_PAGE], ["Later", () => this.first + EVENTS_A_PAGE], ["Last", () => Infinity]];
    const summary = html("summary", "", "Events");
    summary.addEventListener("click", (event) => {
      event.preventDefault();
      address.set({ events: this.element.open ? "" : "1" });
    });
    this.element = html("details", "events", summary,
      html("div", "controls", searchBox(address, "find", "Search events"),
        html("span", "switch", ...turns.map(([label, place]) => button(label, {}, () => this.turnTo(place())))), this.status),
      scroller(html("table", "", this.rows)));
    const search = new EventSearch(trace);
    address.watch(this.element, ["events", "find"], () => {
      this.element.open = Boolean(address.get("events"));
      if (!this.element.open) return;
      this.found = search.find(address.get("find"));
      this.turnToInterval();
    });
    address.watch(this.element, ["event"], () => this.shade());
  }

  /** @param {number} from @param {number} to */
  follow(from, to) {
    this.interval = [from, to];
    if (this.stays) this.shade();
    else if (this.element.open) this.turnToInterval();
  }

  turnToInterval() {
    this.turnTo(countUpTo(this.found, this.trace.upTo(this.interval[0] - 0.5) - 1));
  }

  /** @param {number} first */
  turnTo(first) {
    const count = this.found.length;
    this.first = clamp(first < count ? first : count - EVENTS_A_PAGE, 0, count);
    const page = this.found.subarray(this.first, this.first + EVENTS_A_PAGE);
    this.status.textContent = count ? `${formatCount(this.first + 1)} to ${formatCount(this.first + page.length)} of ${formatCount(count)}` : "No event matches.";
    this.rows.replaceChildren(...Array.from(page, (event) => {
      const [what, who, when] = describeEvent(this.trace, event);
      const show = button(when, { class: "plain" }, () => {
        this.stays = true;
        this.visit(event);
        this.stays = false;
      });
      return html("tr", "", html("td", "number", show), html("td", "", who), html("td", "", what));
    }));
    this.rows.closest(".scrolls")?.scrollTo({ top: 0 });
    this.shade();
  }

  /** Events outside the interval are fainter, and the one that was visited stands out. */
  shade() {
    const [from, to] = this.interval;
    [...this.rows.children].forEach((row, i) => {
      const event = this.found[this.first + i];
      row.classList.toggle("outside", this.trace.start[event] > to || this.trace.end(event) < from);
      row.classList.toggle("visited", String(event) === this.address.get("event"));
    });
  }
}
