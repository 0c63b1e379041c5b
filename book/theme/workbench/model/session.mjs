import { MOST_NEEDS } from "./choices.mjs";
import { Game, MOST_MOVES } from "./game.mjs";
/** @import { Address } from "./address.mjs" */
/** @import { Action } from "./game.mjs" */
/** @import { Reading } from "./read.mjs" */
/** @import { Rule } from "./rules.mjs" */
/** @import { Candidate, Cell, Need, Puzzle } from "./shape.mjs" */

/**
 * What choosing a candidate does.
 * @typedef {"remove" | "prove" | "guess" | "givens"} Tool
 *
 * Why something was not done. With a candidate, it is one that no rule removes.
 * @typedef {{message: string, candidate?: Candidate}} Refusal
 */

const FULL = `The workbench holds only ${MOST_MOVES} moves.`;

/** Everything that the reader can change, and each way to change it. */
export class Session {
  /**
   * @param {Game} game
   * @param {Tool} tool
   */
  constructor(game, tool) {
    this.game = game;
    this.tool = tool;
    this.position = game.end;
    /** @type {{candidate: Candidate, needs: Need[]} | undefined} a proof that is not right yet */
    this.draft = undefined;
    /** @type {Refusal | undefined} */
    this.refusal = undefined;
    /** @type {Reading | undefined} text that is not a puzzle yet, shown in place of the game */
    this.misread = undefined;
    /** @type {string | undefined} what was wrong with the link that was opened */
    this.trouble = undefined;
    /** @type {Game[]} from before each change of puzzle */
    this.earlier = [];
  }

  /** Shows a position of a game, and drops whatever was half done. */
  show(game = this.game, position = game.end) {
    this.game = game;
    this.position = Math.max(0, Math.min(position, game.end));
    this.draft = this.refusal = this.misread = this.trouble = undefined;
  }

  /** @param {number} position */
  goTo(position) {
    this.show(this.game, position);
  }

  /** @param {Tool} tool */
  setTool(tool) {
    this.tool = tool;
    this.goTo(this.position);
  }

  /**
   * The new rules take over at the reader's last move, so that no move is lost.
   * @param {Rule[]} rules
   */
  setRules(rules) {
    this.show(this.game.branch(this.game.moves.length, rules));
  }

  /**
   * Switches `rule` on, and goes to its first step.
   * @param {Rule} rule
   */
  showRule(rule) {
    this.setRules([...this.game.rules, rule]);
    const from = this.game.moves.at(-1)?.position ?? 0;
    const index = this.game.steps.findIndex((step, at) => at >= from && step.reason === rule);
    if (index >= 0) this.goTo(index + 1);
  }

  /** @param {Puzzle} puzzle */
  setPuzzle(puzzle) {
    if (String(puzzle.givens) === String(this.game.puzzle.givens)) return this.goTo(this.position);
    this.earlier.push(this.game);
    this.show(new Game(puzzle, this.game.rules));
  }

  /** @param {Address} address */
  open({ game, position, trouble }) {
    this.show(game, position);
    this.trouble = trouble;
  }

  /**
   * @param {Cell} cell
   * @param {number} value 0 for a blank
   */
  setGiven(cell, value) {
    const { shape, givens } = this.game.puzzle;
    this.setPuzzle({ shape, givens: givens.with(cell.id, value) });
  }

  /**
   * Uses the current tool on `candidate`.
   * @param {Candidate} candidate
   */
  choose(candidate) {
    const { game, position, tool } = this;
    const { cell, value, symbol } = candidate;
    if (tool === "givens") return this.setGiven(cell, game.puzzle.givens[cell.id] === value ? 0 : value);

    this.goTo(position);
    const { grid } = game.sceneAt(position);
    if (game.hasFailedAt(position)) this.refuse("No move can follow a contradiction. Go back first.");
    else if (!grid.has(candidate)) this.refuse(`${cell.name} has no candidate ${symbol}.`);
    else if (game.moves.length === MOST_MOVES) this.refuse(FULL);
    else if (tool === "prove") this.draft = { candidate, needs: [] };
    else if (this.move({ kind: tool, candidate, needs: [] })) return;
    else if (tool === "guess") this.refuse(`${cell.name} is known already. Guess in an open cell.`);
    else this.refuse(`None of the four rules removes ${symbol} from ${cell.name}.`, candidate);
  }

  /**
   * Adds a need to the proof, or takes it out. As soon as the proof is right, its candidate goes.
   * @param {Need} need
   */
  toggleNeed(need) {
    if (!this.draft) return;
    const { candidate, needs: old } = this.draft;
    const needs = old.includes(need) ? old.filter((other) => other !== need) : [...old, need];
    if (needs.length > MOST_NEEDS) return;
    if (!this.move({ kind: "prove", candidate, needs })) this.draft = { candidate, needs };
  }

  /** Takes back the latest guess, which has led to a contradiction. */
  refute() {
    const candidate = this.game.sceneAt(this.position).guesses.at(-1)?.candidate;
    if (candidate && !this.move({ kind: "refute", candidate, needs: [] })) this.refuse(FULL);
  }

  get canUndo() {
    return this.game.moves.length > 0 || this.earlier.length > 0;
  }

  /** Takes back the last move or, with none, the last change of puzzle. */
  undo() {
    const { moves } = this.game;
    const last = moves.at(-1);
    if (!last) return this.show(this.earlier.pop());
    const game = this.game.branch(moves.length - 1, last.rules);
    this.show(game, last.position === game.end ? game.end : last.position - 1);
  }

  /**
   * Makes a move, and says whether it was allowed.
   * @param {Action} action
   */
  move(action) {
    const game = this.game.withMove(action, this.position);
    if (game) this.show(game, game.moves.at(-1)?.position);
    return game !== undefined;
  }

  /**
   * @param {string} message
   * @param {Candidate} [candidate]
   */
  refuse(message, candidate) {
    this.refusal = { message, candidate };
  }
}
