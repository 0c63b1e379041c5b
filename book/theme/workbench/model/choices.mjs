// Ways for some needs, with no clash. For a proof's needs, that is a counterexample. For all the
// needs, it is a solution.

/** @import { Grid } from "./grid.mjs" */
/** @import { Candidate, Need } from "./shape.mjs" */

/** @typedef {{way: Candidate, before?: Chosen}} Chosen */

/** The workbench allows more than checkpoint 7 does, since here a person has to find them. */
export const MOST_NEEDS = 6;

/** After this many tries, `twoSolutions` gives up. The hardest public 9x9s take far fewer. */
const MOST_TRIES = 100_000;

/**
 * Yields after each try, so that its caller can pause: a whole choice if the try made one.
 * @param {Grid} start
 * @param {Need[]} needs
 * @param {Candidate} [placed]
 * @returns {Generator<Candidate[] | undefined, undefined>}
 */
function* tries(start, needs, placed) {
  /** @type {{parent: Grid, open: Need[], chosen?: Chosen}[]} */
  const waiting = [{ parent: start, open: needs, chosen: placed && { way: placed } }];
  for (let next; (next = waiting.pop());) {
    const { parent, chosen } = next;
    const grid = parent.copy();
    const met = chosen?.way.needs ?? [];
    for (const need of met) grid.remove(need.candidates);
    const open = next.open.filter((need) => !met.includes(need));
    if (open.length > 0) {
      const tightest = open.reduce((best, need) => (grid.count(need) < grid.count(best) ? need : best));
      for (const way of grid.ways(tightest).reverse()) {
        waiting.push({ parent: grid, open, chosen: { way, before: chosen } });
      }
    }
    yield open.length > 0 ? undefined : waysOf(chosen);
  }
}

/** @type {(chosen?: Chosen) => Candidate[]} */
const waysOf = (chosen) => (chosen ? [...waysOf(chosen.before), chosen.way] : []);

/**
 * One way for each of `needs`, beside `candidate`. With none, the needs prove that it can go.
 * @param {Grid} grid
 * @param {Candidate} candidate
 * @param {Need[]} needs
 */
export function counterexample(grid, candidate, needs) {
  for (const choice of tries(grid, needs, candidate)) {
    if (choice) return needs.flatMap((need) => choice.filter((way) => way.needs.includes(need)));
  }
}

/**
 * Looks for solutions until it has two, and yields often. It returns nothing if it gave up.
 * @param {Grid} grid
 * @returns {Generator<undefined, Candidate[][] | undefined>}
 */
export function* twoSolutions(grid) {
  const solutions = [];
  let triesLeft = MOST_TRIES;
  for (const solution of tries(grid, grid.shape.needs)) {
    if (solution && solutions.push(solution) === 2) break;
    if (--triesLeft === 0) return undefined;
    yield;
  }
  return solutions;
}
