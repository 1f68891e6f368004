/**
 * Values in order of tick, each of which holds until the next.
 * @template T
 */
export class Track {
  /** @type {number[]} */
  ticks = [];
  /** @type {T[]} */
  values = [];

  /** @param {number} tick @param {T} value */
  add(tick, value) {
    this.ticks.push(tick);
    this.values.push(value);
  }

  /** The index of the last value at or before this tick, or -1. @param {number} tick */
  indexAt(tick) {
    let low = 0;
    let high = this.ticks.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.ticks[middle] <= tick) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** @param {number} tick @returns {T | undefined} */
  at(tick) {
    return this.values[this.indexAt(tick)];
  }

  /** The values of the `span` ticks up to this one. @param {number} tick @param {number} span */
  recent(tick, span) {
    return this.values.slice(this.indexAt(tick - span) + 1, this.indexAt(tick) + 1);
  }
}
