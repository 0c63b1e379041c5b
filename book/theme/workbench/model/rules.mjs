// The four rules are one argument. If all the ways of some needs lie in as many other needs, which
// *cover* them, then the covers are used up, and their other ways can go. A rule only says where
// to look. The order of looking is that of `sudoku_solver::rules`, and CI compares the two.

/** @import { Grid } from "./grid.mjs" */
/** @import { Candidate, Need } from "./shape.mjs" */

/**
 * @typedef {"propagation" | "hidden-singles" | "locked-candidates" | "naked-pairs"} Rule
 * @typedef {{needs: Need[], covers: Need[]}} Pattern with no cover, a need that has no way
 *
 * @typedef {object} Step
 * @property {Rule | "contradiction" | "proof" | "guess" | "refute"} reason
 * @property {Need[]} needs
 * @property {Need[]} covers
 * @property {Candidate[]} removed
 * @property {Candidate} [chosen] the candidate that the reader chose, if it was the reader's move
 */

/** @type {Record<Rule, (grid: Grid) => Iterable<Pattern>>} */
const PATTERNS = {
  *propagation(grid) {
    for (const { need } of grid.known) {
      const way = need.candidates.find((candidate) => grid.has(candidate));
      const covers = way?.needs.filter((cover) => grid.count(cover) > 1) ?? [];
      if (covers.length > 0) yield { needs: [need], covers };
    }
  },

  *"hidden-singles"(grid) {
    for (const { needs } of grid.shape.units) {
      for (const need of needs) if (grid.count(need) === 0) yield { needs: [need], covers: [] };
      for (const need of needs) {
        const way = grid.count(need) === 1 && need.candidates.find((it) => grid.has(it));
        if (way && grid.count(way.cell.need) > 1) yield { needs: [need], covers: [way.cell.need] };
      }
    }
  },

  *"locked-candidates"(grid) {
    for (const need of grid.shape.needs) {
      if (!need.unit || grid.count(need) < 2 || grid.count(need) > grid.shape.boxWidth) continue;
      const [first, ...others] = grid.ways(need);
      for (const cover of first.needs) {
        const coversAll = cover !== need && others.every((way) => way.needs.includes(cover));
        if (coversAll) yield { needs: [need], covers: [cover] };
      }
    }
  },

  *"naked-pairs"(grid) {
    for (const unit of grid.shape.units) {
      const narrow = unit.cells.map((cell) => cell.need).filter((need) => grid.count(need) === 2);
      for (const [index, need] of narrow.entries()) {
        const covers = grid.ways(need).map(({ value }) => unit.needs[value - 1]);
        const isCovered = (/** @type {Candidate} */ way) => meetsAny(way, covers);
        const twin = narrow.slice(index + 1).find((other) => grid.ways(other).every(isCovered));
        if (twin) yield { needs: [need, twin], covers };
      }
    }
  },
};

/** Simplest first. */
export const RULES = /** @type {Rule[]} */ (Object.keys(PATTERNS));

/** @type {(candidate: Candidate, needs: Need[]) => boolean} */
const meetsAny = (candidate, needs) => candidate.needs.some((need) => needs.includes(need));

/** @type {(need: Need) => Step} */
const unmet = (need) => ({ reason: "contradiction", needs: [need], covers: [], removed: [] });

/**
 * Every step that `rules` could take next, simplest first.
 * @param {Grid} grid
 * @param {Rule[]} rules
 * @returns {Generator<Step, undefined>}
 */
export function* possibleSteps(grid, rules) {
  for (const { need } of grid.shape.cells) if (grid.count(need) === 0) yield unmet(need);
  for (const reason of RULES.filter((rule) => rules.includes(rule))) {
    for (const { needs, covers } of PATTERNS[reason](grid)) {
      const removed = grid.waysOfAny(covers).filter((way) => !meetsAny(way, needs));
      if (covers.length === 0) yield unmet(needs[0]);
      else if (removed.length > 0) yield { reason, needs, covers, removed };
    }
  }
  // With the first two rules off, nothing else would notice that a full grid has a repeat.
  if (grid.known.length === grid.shape.cells.length) {
    yield* grid.shape.needs.filter((need) => grid.count(need) === 0).map(unmet);
  }
}

/**
 * Takes steps in `grid` until there is none, or one is a contradiction, or there are `most`.
 * @param {Grid} grid
 * @param {Rule[]} rules
 */
export function applyRules(grid, rules, most = Infinity) {
  /** @type {Step[]} */
  const steps = [];
  while (steps.length < most && !endsInContradiction(steps)) {
    const step = possibleSteps(grid, rules).next().value;
    if (!step) break;
    grid.remove(step.removed);
    steps.push(step);
  }
  return steps;
}

/** @param {Step[]} steps */
export const endsInContradiction = (steps) => steps.at(-1)?.reason === "contradiction";

/**
 * @param {Grid} grid
 * @param {Step[]} steps those that led to it, and after which the rules have none
 */
export function outcomeOf(grid, steps) {
  if (endsInContradiction(steps)) return "impossible";
  return grid.known.length === grid.shape.cells.length ? "solved" : "stalled";
}

/**
 * The removal of `candidate` alone, by the simplest rule that allows it.
 * @param {Grid} grid
 * @param {Candidate} candidate
 * @returns {Step | undefined}
 */
export function removalOf(grid, candidate) {
  for (const step of possibleSteps(grid, RULES)) {
    if (step.removed.includes(candidate)) return { ...step, removed: [candidate] };
  }
}
