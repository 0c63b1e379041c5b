// The sentence for a step. A rule's is word for word the kit's, in labs/kit/src/steps/step.rs.

/** @import { Rule, Step } from "./rules.mjs" */
/** @import { Candidate, Need } from "./shape.mjs" */

/**
 * Such as `a, b and c`.
 * @param {string[]} items
 */
export const listed = (items) => [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} rule */
export const ruleName = (rule) => rule.replace("-", " ");

/**
 * Such as `3 in r1c2 and 4 in r5c2`.
 * @param {Candidate[]} candidates
 */
export const placements = (candidates) =>
  listed([...new Set(candidates)].map(({ cell, symbol }) => `${symbol} in ${cell.name}`));

/**
 * The name of a need's unit, or else of its cell.
 * @param {Need} need
 */
const whose = (need) => (need.unit ?? need.candidates[0].cell).name;

/** @param {Need} need of a unit */
const symbolOf = (need) => need.candidates[0].symbol;

/**
 * What a rule has seen, and what follows from it for `losers`.
 * @type {Record<Rule, (needs: Need[], covers: Need[], losers: string) => [string, string]>}
 */
const ARGUMENTS = {
  propagation: ([need], [cover], losers) => [
    `${whose(need)} is ${symbolOf(cover)}`,
    `no peer can be: remove ${symbolOf(cover)} from ${losers}`,
  ],
  "hidden-singles": ([need], [cover]) => [
    `${whose(cover)} is the only place for ${symbolOf(need)} in ${whose(need)}`,
    `it is ${symbolOf(need)}`,
  ],
  "locked-candidates": ([need], [cover], losers) => [
    `Every place for ${symbolOf(need)} in ${whose(need)} lies in ${whose(cover)}`,
    `no other cell of ${whose(cover)} can be ${symbolOf(need)}: remove it from ${losers}`,
  ],
  "naked-pairs": (needs, covers, losers) => [
    `${listed(needs.map(whose))} need ${listed(covers.map(symbolOf))} between them`,
    `no other cell of ${whose(covers[0])} can be either: remove them from ${losers}`,
  ],
};

/** @param {Step} step */
export function sentence({ reason, needs, covers, removed, chosen }) {
  const [cell, value] = [chosen?.cell.name, chosen?.symbol];
  switch (reason) {
    case "contradiction": {
      const lack = needs[0].unit ? `no place left for ${symbolOf(needs[0])}` : "no candidate left";
      return `Contradiction: ${whose(needs[0])} has ${lack}.`;
    }
    case "proof":
      return `Proof: ${listed(needs.map((need) => need.name))}, which rules out ${placements(removed)}.`;
    case "guess":
      return `Guess that ${cell} is ${value}.`;
    case "refute":
      return `Take back the guess that ${cell} is ${value}. It failed, so ${cell} is not ${value}.`;
  }
  const names = [...new Set(removed.map((candidate) => candidate.cell.name))];
  const losers = names.length > 3 ? `${names.length} cells` : listed(names);
  const [seen, follows] = ARGUMENTS[reason](needs, covers, losers);
  if (!chosen) return `${seen}, so ${follows}.`;
  return `Allowed by ${ruleName(reason)}. ${seen}, so ${cell} is not ${value}.`;
}
