import { MOST_NEEDS } from "./choices.mjs";
import { Game, MOST_MOVES } from "./game.mjs";
import { isSamePuzzle } from "./shape.mjs";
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
 *
 * Text that is not a puzzle yet. Undo brings it back once, so that it can then go further back.
 * @typedef {Reading & {text: string, wasRestored?: boolean}} Misread
 *
 * What Undo goes back to.
 * @typedef {object} Snapshot
 * @property {Game} game
 * @property {number} moveCount how many of the game's moves had been made
 * @property {Rule[]} rules those whose steps `position` counts
 * @property {number} position
 * @property {Puzzle} chosen
 * @property {Misread} [misread]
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
    /** @type {Misread | undefined} shown in place of the game */
    this.misread = undefined;
    /** @type {string | undefined} what was wrong with the link that was opened */
    this.trouble = undefined;
    /** The puzzle as it was picked or typed, before any change of its givens in the grid. */
    this.chosen = game.puzzle;
    /** @type {Snapshot[]} from before each change that replaced some of the reader's work */
    this.earlier = [];
  }

  /** Keeps what is shown now, for Undo. */
  remember() {
    const { game, position, chosen } = this;
    const misread = this.misread?.wasRestored ? undefined : this.misread;
    this.earlier.push({ game, moveCount: game.moves.length, rules: game.rules, position, chosen, misread });
  }

  /** Drops an unfinished proof or a refused move. Text that is being typed stays. */
  cancel() {
    this.draft = this.refusal = undefined;
  }

  /** Leaves text that is not a puzzle yet, for the last puzzle. */
  leaveText() {
    if (this.misread && !this.misread.wasRestored) this.remember();
    this.goTo(this.position);
  }

  /**
   * Takes what the reader has typed or pasted.
   * @param {string} text
   * @param {Reading} reading
   */
  type(text, reading) {
    this.misread = reading.fault && { ...reading, text };
    if (!reading.fault) this.setPuzzle(reading.puzzle);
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
    this.changePuzzle(puzzle);
    this.chosen = puzzle;
  }

  /** @param {Puzzle} puzzle */
  changePuzzle(puzzle) {
    if (isSamePuzzle(puzzle, this.game.puzzle)) return this.leaveText();
    this.remember();
    this.show(new Game(puzzle, this.game.rules));
  }

  /**
   * Shows a link's game. Undo takes back its moves one by one, and then the opening of the link.
   * @param {Address} address
   */
  open({ game = this.game, position, trouble }) {
    if (isSameWork(game, this.game)) this.leaveText();
    else {
      const isUntouched = this.earlier.length === 0 && !this.misread;
      if (!isUntouched) this.remember();
      this.chosen = game.puzzle;
      game.moves.forEach(({ rules, position }, moveCount) => {
        this.earlier.push({ game, moveCount, rules, position: position - 1, chosen: game.puzzle });
      });
    }
    this.show(game, position);
    this.trouble = trouble;
  }

  get canStartAgain() {
    return this.game.moves.length > 0 || !isSamePuzzle(this.chosen, this.game.puzzle);
  }

  /** Takes back all the moves or, with none, all the changes to the givens. */
  startAgain() {
    const { puzzle, moves, rules } = this.game;
    this.remember();
    this.show(new Game(moves.length > 0 ? puzzle : this.chosen, rules));
  }

  /**
   * @param {Cell} cell
   * @param {number} value 0 for a blank
   */
  setGiven(cell, value) {
    const { shape, givens } = this.game.puzzle;
    this.changePuzzle({ shape, givens: givens.with(cell.id, value) });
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
    return this.earlier.length > 0 && !this.misread;
  }

  /** Takes back the last change to the moves or to the puzzle. The rules stay as they are. */
  undo() {
    const snapshot = this.earlier.pop();
    if (!snapshot) return;
    const { rules } = this.game;
    const game = snapshot.game.branch(snapshot.moveCount, rules);
    // Other rules take other steps, and the place after the last step is better shown as the end.
    const keepsPlace = String(rules) === String(snapshot.rules) && snapshot.position < game.end - 1;
    this.show(game, keepsPlace ? snapshot.position : game.end);
    this.chosen = snapshot.chosen;
    this.misread = snapshot.misread && { ...snapshot.misread, wasRestored: true };
  }

  /**
   * Makes a move, and says whether it was allowed.
   * @param {Action} action
   */
  move(action) {
    const game = this.game.withMove(action, this.position);
    if (!game) return false;
    this.remember();
    this.show(game, game.moves.at(-1)?.position);
    return true;
  }

  /**
   * @param {string} message
   * @param {Candidate} [candidate]
   */
  refuse(message, candidate) {
    this.refusal = { message, candidate };
  }
}

/**
 * Whether two games have the same puzzle and the same moves, whichever rules are on.
 * @param {Game} one
 * @param {Game} other
 */
function isSameWork(one, other) {
  const movesOf = (/** @type {Game} */ { moves }) =>
    moves.map(({ kind, candidate, position }) => `${kind} ${candidate.id} ${position}`).join();
  return isSamePuzzle(one.puzzle, other.puzzle) && movesOf(one) === movesOf(other);
}
