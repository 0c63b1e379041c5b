import { MOST_NEEDS, counterexample } from "./choices.mjs";
import { Grid } from "./grid.mjs";
import { RULES, applyRules, endsInContradiction, outcomeOf, removalOf } from "./rules.mjs";
/** @import { Rule, Step } from "./rules.mjs" */
/** @import { Candidate, Need, Puzzle } from "./shape.mjs" */

/**
 * What the reader does. To *refute* is to take back a guess that failed, and remove its candidate.
 * @typedef {{kind: "remove" | "prove" | "guess" | "refute", candidate: Candidate, needs: Need[]}} Action
 *
 * An action, made when `rules` had taken `after` steps since the move before.
 * @typedef {Action & {rules: Rule[], after: number}} Move
 * @typedef {Move & {position: number}} Played
 */

/** This keeps an address short enough to send, and quick to replay. */
export const MOST_MOVES = 500;

/** A grid, with the guesses that stand in it. */
class Scene {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.grid = Grid.of(puzzle);
    /** @type {{candidate: Candidate, before: Grid}[]} */
    this.guesses = [];
  }

  /** @param {Step} step */
  apply({ reason, chosen, removed }) {
    if (reason === "guess" && chosen) this.guesses.push({ candidate: chosen, before: this.grid.copy() });
    if (reason === "refute") this.grid = this.guesses.pop()?.before ?? this.grid;
    this.grid.remove(removed);
  }

  /**
   * The step that `action` takes, if it is allowed.
   * @param {Action} action
   * @param {boolean} hasFailed whether the last step was a contradiction
   * @returns {Step | undefined}
   */
  stepFor({ kind, candidate, needs }, hasFailed) {
    const { grid, guesses } = this;
    const step = { needs, covers: [], removed: [candidate], chosen: candidate };
    if (kind === "refute") {
      return hasFailed && guesses.at(-1)?.candidate === candidate ? { ...step, reason: kind } : undefined;
    }
    if (hasFailed || !grid.has(candidate)) return undefined;
    if (kind === "guess") {
      const removed = grid.ways(candidate.cell.need).filter((way) => way !== candidate);
      return removed.length > 0 ? { ...step, reason: kind, removed } : undefined;
    }
    if (kind === "prove") {
      const isRight = needs.length <= MOST_NEEDS && !counterexample(grid, candidate, needs);
      return isRight ? { ...step, reason: "proof" } : undefined;
    }
    const removal = removalOf(grid, candidate);
    return removal && { ...removal, chosen: candidate };
  }
}

/**
 * A puzzle, the reader's moves in it, and then the steps of `rules` to their end. It never changes.
 *
 * Position 0 is the start, position `n` is the `n`th step, and the one after the last is the end.
 */
export class Game {
  /**
   * @param {Puzzle} puzzle
   * @param {Rule[]} rules
   * @param {Move[]} moves the first that is not allowed is left out, with all after it
   * @param {{steps: Step[], moves: Played[]}} past what came before `moves`, and is checked already
   */
  constructor(puzzle, rules, moves = [], past = { steps: [], moves: [] }) {
    this.puzzle = puzzle;
    this.rules = rules;
    this.steps = [...past.steps];
    this.moves = [...past.moves];
    const scene = this.sceneAt(Infinity);
    for (const move of moves.slice(0, MOST_MOVES - past.moves.length)) {
      const before = scene.grid.copy();
      const steps = applyRules(scene.grid, move.rules, move.after);
      const step = steps.length === move.after && scene.stepFor(move, endsInContradiction(steps));
      if (!step) {
        scene.grid = before;
        break;
      }
      scene.apply(step);
      this.moves.push({ ...move, position: this.steps.push(...steps, step) });
    }
    this.afterMoves = scene.grid.copy();
    this.steps.push(...applyRules(scene.grid, rules));
    this.outcome = outcomeOf(scene.grid, this.steps);
    this.end = this.steps.length + 1;
  }

  /** @param {number} position */
  sceneAt(position) {
    const scene = new Scene(this.puzzle);
    for (const step of this.steps.slice(0, position)) scene.apply(step);
    return scene;
  }

  /** @param {number} position */
  hasFailedAt(position) {
    return endsInContradiction(this.steps.slice(0, position));
  }

  /**
   * The game with only its first `count` moves, then `moves`, and then `rules`.
   * @param {number} count
   * @param {Rule[]} rules
   * @param {Move[]} moves
   */
  branch(count, rules, moves = []) {
    const kept = this.moves.slice(0, count);
    return new Game(this.puzzle, rules, moves, {
      steps: this.steps.slice(0, kept.at(-1)?.position ?? 0),
      moves: kept,
    });
  }

  /**
   * The game with `action` made at `position`, and no later move, if that is allowed.
   * @param {Action} action
   * @param {number} position
   */
  withMove(action, position) {
    const kept = this.moves.filter((move) => move.position <= position);
    const after = Math.min(position, this.steps.length) - (kept.at(-1)?.position ?? 0);
    const { rules } = this.moves[kept.length] ?? this;
    const game = this.branch(kept.length, this.rules, [{ ...action, rules, after }]);
    return game.moves.length > kept.length ? game : undefined;
  }

  /** Where the first rule ends, then the first two, and so on, from the reader's last move. */
  ladder() {
    const grid = this.afterMoves.copy();
    /** @type {Step[]} */
    let steps = [];
    return RULES.map((_, index) => {
      const rules = RULES.slice(0, index + 1);
      if (!endsInContradiction(steps)) steps = applyRules(grid, rules);
      return { rules, grid: grid.copy(), outcome: outcomeOf(grid, steps) };
    });
  }
}
