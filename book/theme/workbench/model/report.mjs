// What the workbench shows and says at each moment, and what it offers to do next.

import { MOST_NEEDS, counterexample } from "./choices.mjs";
import { Grid } from "./grid.mjs";
import { marksOfNeeds, marksOfStep } from "./marks.mjs";
import { repeatedGiven } from "./read.mjs";
import { RULES, possibleSteps } from "./rules.mjs";
import { counted, placements, ruleName, sentence } from "./words.mjs";
/** @import { Marks } from "./marks.mjs" */
/** @import { Rule } from "./rules.mjs" */
/** @import { Session, Tool } from "./session.mjs" */
/** @import { Candidate, Need } from "./shape.mjs" */

/**
 * @typedef {object} Report
 * @property {string} say
 * @property {string} [more]
 * @property {"wrong" | "contradiction"} [tone]
 * @property {Marks} [marks]
 * @property {{label: string, run: () => void}} [offer]
 *
 * @typedef {object} Context
 * @property {boolean} switches whether the reader can switch rules
 * @property {Tool[]} tools
 * @property {Candidate[][] | "searching" | "gave up"} solutions up to two, of the grid at the stall
 */

/** @type {Record<Rule, string>} */
const AT_REST = {
  propagation: "No known value is left in a peer.",
  "hidden-singles": "Every value that a unit still needs has two places or more.",
  "locked-candidates": "No locked candidates have anything to remove.",
  "naked-pairs": "No naked pair has anything to remove.",
};

/** @type {Record<string, string>} */
const ENDINGS = { solved: "solve the grid", stalled: "stall again", impossible: "reach a contradiction" };

/**
 * @param {Session} session
 * @param {Context} context
 * @returns {Report & {grid: Grid}}
 */
export function reportOn(session, context) {
  const { game, position, misread, draft } = session;
  if (misread) {
    const marks = { frames: { wrong: misread.fault?.cells ?? [] } };
    const more =
      misread.found > 0 && Number.isFinite(misread.found) ? "The grid shows what could be read." : "";
    const offer = { label: "Go back to the last puzzle", run: () => session.leaveText() };
    return { grid: Grid.of(misread.puzzle), say: "This is not a puzzle yet.", more, marks, offer };
  }
  const { grid, guesses } = game.sceneAt(position);
  const isGuessing = guesses.length > 0;
  let report = draft && onDraft(session, grid, draft);
  report ??= onRefusal(session, context);
  report ??= position === game.end ? onEnd(session, grid, isGuessing, context) : onStep(session, grid);
  if (game.hasFailedAt(position)) {
    report.tone ??= "contradiction";
    if (isGuessing) report.offer = { label: "Take back the guess", run: () => session.refute() };
  }
  const { guess = [], ...others } = report.marks?.frames ?? {};
  const frames = { guess: [...guess, ...guesses.map(({ candidate }) => candidate.cell)], ...others };
  return { ...report, grid, marks: { ...report.marks, frames } };
}

/**
 * @param {Session} session
 * @param {Grid} grid
 * @param {{candidate: Candidate, needs: Need[]}} draft
 * @returns {Report}
 */
function onDraft(session, grid, { candidate, needs }) {
  const { cell, symbol } = candidate;
  const choice = counterexample(grid, candidate, needs) ?? [];
  const { shaded, frames } = marksOfNeeds(needs);
  const marks = { shaded, frames: { guess: [cell], ...frames }, ringed: [candidate, ...choice] };
  const offer = { label: "Drop this proof", run: () => session.goTo(session.position) };
  if (needs.length === 0) {
    const more =
      "Now mark needs that could not all be met. Pick a cell for its own need, and then a value for those of its units.";
    return { say: `Suppose that ${cell.name} is ${symbol}.`, more, marks, offer };
  }
  const say = `Not a proof yet: ${cell.name} can be ${symbol}, with ${placements(choice)}.`;
  const cure =
    needs.length < MOST_NEEDS
      ? "Mark a need that it cannot meet."
      : `${MOST_NEEDS} needs is the limit, so take one out.`;
  return { say, more: `That counterexample is ringed. ${cure}`, marks, offer };
}

/**
 * @param {Session} session
 * @param {Context} context
 * @returns {Report | undefined}
 */
function onRefusal(session, { tools }) {
  if (!session.refusal) return undefined;
  const { message: say, candidate } = session.refusal;
  if (!candidate) return { say, tone: "wrong" };
  const run = () => {
    session.setTool("prove");
    session.choose(candidate);
  };
  return {
    say,
    more: "So it stays. It may be right, or it may need other moves first, a proof or a guess.",
    tone: "wrong",
    marks: { frames: { wrong: [candidate.cell] }, ringed: [candidate] },
    offer: tools.includes("prove") ? { label: "Try to prove it", run } : undefined,
  };
}

/**
 * @param {Session} session
 * @param {Grid} grid
 * @returns {Report}
 */
function onStep(session, grid) {
  const { game, position } = session;
  if (position === 0) {
    return { say: `The puzzle has ${counted(grid.tally().known, "given")}. A blank could be anything.` };
  }
  const step = game.steps[position - 1];
  const report = { say: sentence(step), marks: marksOfStep(step, grid) };
  if (position !== game.moves.at(-1)?.position) return report;
  const toCome = game.steps.length - position;
  if (toCome === 0 && game.outcome === "stalled")
    return { ...report, more: "The rules that are on still have no move." };
  const more =
    toCome === 0
      ? "That solves the grid."
      : `Now the rules take ${counted(toCome, "step")}, and ${ENDINGS[game.outcome]}.`;
  return { ...report, more, offer: { label: "Go to the end", run: () => session.goTo(game.end) } };
}

/**
 * @param {Session} session
 * @param {Grid} grid
 * @param {boolean} isGuessing
 * @param {Context} context
 * @returns {Report}
 */
function onEnd(session, grid, isGuessing, context) {
  const { puzzle, outcome, steps, moves } = session.game;
  const repeat = repeatedGiven(puzzle);
  if (repeat) {
    return { say: "There is no solution.", more: repeat.message, marks: { frames: { fault: repeat.cells } } };
  }
  if (outcome === "stalled") return onStall(session, grid, isGuessing, context);
  if (outcome === "impossible") {
    const last = steps[steps.length - 1];
    const say = isGuessing ? "The latest guess has failed." : "There is no solution.";
    return { say, more: sentence(last), marks: marksOfStep(last, grid) };
  }
  const guesses = moves.filter((move) => move.kind === "guess").length;
  return {
    say: guesses === 0 ? "Solved." : `Solved, after ${guesses} ${guesses === 1 ? "guess" : "guesses"}.`,
  };
}

/**
 * @param {Session} session
 * @param {Grid} grid
 * @param {boolean} isGuessing
 * @param {Context} context
 * @returns {Report}
 */
function onStall(session, grid, isGuessing, { switches, solutions }) {
  const { rules } = session.game;
  const { known, candidates } = grid.tally();
  const say = `Stalled, with ${counted(known, "cell")} known and ${candidates} candidates in all.`;
  const why =
    RULES.flatMap((rule) => (rules.includes(rule) ? AT_REST[rule] : [])).join(" ") || "No rule is on.";
  const { more, marks } = onSolutions(solutions, isGuessing ? "With your guesses, the grid" : "The puzzle");
  const next = switches && RULES.find((rule) => !possibleSteps(grid, [rule]).next().done);
  const offer = next
    ? { label: `Switch on ${ruleName(next)}`, run: () => session.showRule(next) }
    : undefined;
  return { say, more: `${why} ${more}`, marks, offer };
}

/**
 * @param {Context["solutions"]} solutions
 * @param {string} subject
 * @returns {{more: string, marks?: Marks}}
 */
function onSolutions(solutions, subject) {
  if (solutions === "searching") return { more: "Counting the solutions…" };
  if (solutions === "gave up") return { more: "A short search could not count the solutions." };
  if (solutions.length === 0) return { more: `${subject} has no solution, but these rules cannot see that.` };
  if (solutions.length === 1)
    return { more: `${subject} has exactly one solution, which these rules cannot reach.` };
  const [one, other] = solutions.map((solution) => solution.toSorted((a, b) => a.id - b.id));
  const at = one.findIndex((way, index) => way !== other[index]);
  const { cell, symbol } = one[at];
  return {
    more: `${subject} has more than one solution: ${cell.name} can be ${symbol} or ${other[at].symbol}. So no sound rule can finish it.`,
    marks: { frames: { evidence: [cell] }, ringed: [one[at], other[at]] },
  };
}
