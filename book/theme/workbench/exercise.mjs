// A question that is answered by picking cells. book/builder/figure/exercise.rs has marked each one.

import { shapeOf } from "./model/shape.mjs";
import { Board } from "./view/board.mjs";
import { button, element, mount } from "./view/dom.mjs";
/** @import { Cell } from "./model/shape.mjs" */

/**
 * @typedef {object} Question
 * @property {number[]} givens
 * @property {{values: number[], isAnswer: boolean, why: string}[]} cells
 * @property {string[]} evidence the names of the cells that the question is about
 * @property {string[]} shade and of the units
 */

class Exercise {
  /**
   * @param {HTMLElement} root
   * @param {Question} question
   */
  constructor(root, question) {
    this.question = question;
    this.puzzle = { shape: shapeOf(Math.sqrt(question.givens.length)), givens: question.givens };
    /** @type {Set<Cell>} */
    this.picked = new Set();
    /** @type {Set<Cell>} those of them that have been marked */
    this.marked = new Set();

    const key = (/** @type {Cell} */ cell, /** @type {string} */ name) => {
      const isToggle = name === " " || name === "Enter";
      if (isToggle) this.toggle(cell);
      return isToggle;
    };
    const label = "The grid. Move with the arrow keys, and pick a cell with Space.";
    this.board = new Board(label, { click: (cell) => this.toggle(cell), key }, this.puzzle);
    this.verdict = element("div", { class: "verdict", "aria-live": "polite" });
    const check = button("Check", () => this.check(), { class: "main" });
    const bar = element(
      "div",
      { class: "bar" },
      check,
      button("Clear", () => this.pick([])),
    );
    root.querySelector(".sudoku-board")?.replaceWith(this.board.element, bar, this.verdict);

    this.answer = this.puzzle.shape.cells.filter((cell) => this.isAnswer(cell));
    const details = root.querySelector("details");
    details?.addEventListener("toggle", () => details.open && this.pick(this.answer));
    this.draw();
    this.board.part("svg").setAttribute("aria-multiselectable", "true");
  }

  /** @param {Cell} cell */
  isAnswer(cell) {
    return this.question.cells[cell.id].isAnswer;
  }

  /** @param {Cell} cell */
  toggle(cell) {
    if (!this.picked.delete(cell)) this.picked.add(cell);
    this.marked.delete(cell);
    this.verdict.replaceChildren();
    this.draw();
  }

  /**
   * Picks just these cells, marked already.
   * @param {Cell[]} cells
   */
  pick(cells) {
    [this.picked, this.marked] = [new Set(cells), new Set(cells)];
    this.verdict.replaceChildren();
    this.draw();
  }

  check() {
    const { answer, question } = this;
    const picked = this.puzzle.shape.cells.filter((cell) => this.picked.has(cell));
    const wrong = picked.filter((cell) => !this.isAnswer(cell));
    const found = picked.length - wrong.length;
    const isRight = wrong.length === 0 && found === answer.length;
    const score = found === answer.length ? "You have them all" : `You have ${found} of the ${answer.length}`;
    const extra =
      wrong.length > 0 ? `, and ${wrong.length} that ${wrong.length === 1 ? "is" : "are"} wrong` : "";
    const head = element(
      "strong",
      { class: isRight ? "correct" : "mistaken" },
      isRight ? "Right." : "Not yet.",
    );
    // Many cells can share a reason, and a long list would hide the grid.
    const reasons = [...new Set((isRight ? picked : wrong).map((cell) => question.cells[cell.id].why))];
    this.pick(picked);
    this.verdict.append(
      element("p", {}, head, picked.length > 0 ? ` ${score}${extra}.` : " Pick some cells first."),
    );
    if (reasons.length > 0)
      this.verdict.append(element("ul", {}, ...reasons.slice(0, 8).map((why) => element("li", {}, why))));
  }

  draw() {
    const { puzzle, question, picked, marked } = this;
    const { cells, units } = puzzle.shape;
    const frames = {
      evidence: cells.filter((cell) => question.evidence.includes(cell.name)),
      guess: [...picked],
      wrong: [...marked],
      correct: [...marked].filter((cell) => this.isAnswer(cell)),
    };
    this.board.draw({
      puzzle,
      candidatesOf: (cell) => question.cells[cell.id].values.map((value) => cell.need.candidates[value - 1]),
      marks: { frames, shaded: units.filter((unit) => question.shade.includes(unit.name)) },
    });
    for (const cell of cells)
      this.board.cells[cell.id].node.setAttribute("aria-selected", String(picked.has(cell)));
  }
}

mount(".exercise", (root, question) => new Exercise(root, question));
