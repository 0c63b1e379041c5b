// What to point out on the grid, as `Highlights` does in labs/tools/src/viewer/highlights.rs.

/** @import { Grid } from "./grid.mjs" */
/** @import { Step } from "./rules.mjs" */
/** @import { Candidate, Cell, Need, Unit } from "./shape.mjs" */

/**
 * @typedef {object} Marks
 * @property {Unit[]} [shaded]
 * @property {Record<string, Cell[]>} [frames] by CSS class; a later frame replaces an earlier one
 * @property {Candidate[]} [ringed]
 * @property {Candidate[]} [struck]
 */

/** @param {Need[]} needs */
const unitsOf = (needs) => needs.flatMap((need) => need.unit ?? []);

/**
 * A unit's need is shaded, and a cell's is framed.
 * @param {Need[]} needs
 */
export function marksOfNeeds(needs) {
  const evidence = needs.flatMap((need) => (need.unit ? [] : need.candidates[0].cell));
  return { shaded: unitsOf(needs), frames: { evidence } };
}

/**
 * @param {Step} step
 * @param {Grid} grid as it is after the step
 * @returns {Marks}
 */
export function marksOfStep({ reason, needs, covers, removed: struck, chosen }, grid) {
  const ways = grid.waysOfAny(needs);
  const frames = { evidence: ways.map((way) => way.cell) };
  switch (reason) {
    case "contradiction": {
      const fault = needs[0].candidates.map((candidate) => candidate.cell);
      return { shaded: unitsOf(needs), frames: { fault } };
    }
    case "proof":
      return { ...marksOfNeeds(needs), ringed: ways, struck };
    case "guess":
      return { ringed: chosen && [chosen], struck };
    case "refute":
      return { frames: { evidence: [struck[0].cell] }, struck };
    case "propagation":
      return { shaded: unitsOf(ways[0].needs), frames, struck };
    default:
      return { shaded: unitsOf([...needs, ...covers]), frames, ringed: ways, struck };
  }
}
