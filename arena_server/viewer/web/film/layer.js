import { Track } from "./track.js";

/** @typedef {(tiles: Uint8Array) => void} Change */

const CHANGES_PER_SNAPSHOT = 256;

/** A byte for each tile, as it changes through the battle. Snapshots keep a seek short. */
export class Layer {
  /** @type {Track<Change>} */
  #changes = new Track();
  #snapshots;
  #latest;
  #shown;

  /** @param {Uint8Array} start */
  constructor(start) {
    this.#snapshots = [start];
    this.#latest = start.slice();
    this.#shown = { applied: 0, tiles: start };
  }

  /** @param {number} tick @param {Change} change */
  add(tick, change) {
    this.#changes.add(tick, change);
    change(this.#latest);
    if (this.#changes.ticks.length % CHANGES_PER_SNAPSHOT === 0) this.#snapshots.push(this.#latest.slice());
  }

  /** The same array until something changes, which tells the scene when to upload it. @param {number} tick */
  at(tick) {
    const applied = this.#changes.indexAt(tick) + 1;
    if (applied !== this.#shown.applied) {
      const snapshot = Math.floor(applied / CHANGES_PER_SNAPSHOT);
      const tiles = this.#snapshots[snapshot].slice();
      for (const change of this.#changes.values.slice(snapshot * CHANGES_PER_SNAPSHOT, applied))
        change(tiles);
      this.#shown = { applied, tiles };
    }
    return this.#shown.tiles;
  }
}

/** @param {number[]} runs how many tiles to skip and how many to turn over, by turns @returns {Change} */
export function turnOver(runs) {
  return (tiles) => {
    let tile = 0;
    for (let run = 0; run < runs.length; run += 2) {
      tile += runs[run];
      for (const end = tile + runs[run + 1]; tile < end; tile++) tiles[tile] ^= 1;
    }
  };
}
