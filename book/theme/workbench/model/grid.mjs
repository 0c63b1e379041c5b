/** @import { Candidate, Cell, Need, Puzzle, Shape } from "./shape.mjs" */

/** Which candidates are left, and so how many ways each need has. */
export class Grid {
  /**
   * @param {Shape} shape
   * @param {Uint8Array} left 1 for each candidate that is left
   * @param {Uint8Array} counts the number of ways of each need
   * @param {Cell[]} known in the order in which they became known
   */
  constructor(shape, left, counts, known) {
    this.shape = shape;
    this.left = left;
    this.counts = counts;
    this.known = known;
  }

  /** @param {Puzzle} puzzle */
  static of({ shape, givens }) {
    const left = new Uint8Array(shape.candidates.length).fill(1);
    const grid = new Grid(shape, left, new Uint8Array(shape.needs.length).fill(shape.size), []);
    grid.remove(shape.candidates.filter(({ cell, value }) => ![0, value].includes(givens[cell.id])));
    return grid;
  }

  copy() {
    return new Grid(this.shape, this.left.slice(), this.counts.slice(), this.known.slice());
  }

  /** @param {Candidate} candidate */
  has(candidate) {
    return this.left[candidate.id] === 1;
  }

  /** @param {Need} need */
  ways(need) {
    return need.candidates.filter((candidate) => this.has(candidate));
  }

  /** @param {Need} need */
  count(need) {
    return this.counts[need.id];
  }

  /**
   * The candidates that are left and meet one of `needs`, in reading order.
   * @param {Need[]} needs
   */
  waysOfAny(needs) {
    return [...new Set(needs.flatMap((need) => this.ways(need)))].sort((a, b) => a.id - b.id);
  }

  /** @param {Candidate[]} candidates */
  remove(candidates) {
    for (const candidate of candidates) {
      if (!this.has(candidate)) continue;
      this.left[candidate.id] = 0;
      for (const need of candidate.needs) this.counts[need.id] -= 1;
      if (this.count(candidate.cell.need) === 1) this.known.push(candidate.cell);
    }
  }

  /** How many cells are known, and how many candidates are left in all. */
  tally() {
    const counts = this.shape.cells.map((cell) => this.count(cell.need));
    return {
      known: counts.filter((count) => count === 1).length,
      candidates: counts.reduce((sum, count) => sum + count),
    };
  }
}
