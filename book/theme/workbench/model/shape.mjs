// The geometry of a grid, as needs and the candidates that could meet them. The rest of the model
// works on that table alone, so no function of it is the answer to a lab.

import { ALPHABETS } from "./alphabet.mjs";
/** @import { Alphabet } from "./alphabet.mjs" */

/**
 * @typedef {{id: number, name: string, need: Need}} Cell
 * @typedef {{name: string, cells: Cell[], needs: Need[]}} Unit with one need for each value
 *
 * One value in one cell. It would meet the needs of its row, its column, its box and its cell.
 * @typedef {{id: number, cell: Cell, value: number, symbol: string, needs: Need[]}} Candidate
 *
 * Something that every solution does exactly once. A cell's need has no unit.
 * @typedef {{id: number, name: string, candidates: Candidate[], unit?: Unit}} Need
 *
 * @typedef {object} Shape
 * @property {number} size
 * @property {number} boxHeight
 * @property {number} boxWidth
 * @property {Alphabet} alphabet
 * @property {string[]} symbols one for each value
 * @property {Cell[]} cells in reading order
 * @property {Unit[]} units the rows, then the columns, then the boxes
 * @property {Need[]} needs
 * @property {Candidate[]} candidates
 *
 * @typedef {{shape: Shape, givens: number[]}} Puzzle with 0 for a blank
 */

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/**
 * Boxes are as square as can be, and wider than high.
 * @param {number} size
 */
const boxHeightOf = (size) => [5, 4, 3, 2].find((height) => size % height === 0 && height ** 2 <= size);

/** How many cells a side can have. */
export const SIZES = range(ALPHABETS.digits.length + 1).filter(boxHeightOf);

/** @type {Map<string, Shape>} */
const shapes = new Map();

/**
 * @param {number} size one of `SIZES`
 * @param {Alphabet} alphabet
 */
export function shapeOf(size, alphabet = "digits") {
  const key = `${size} ${alphabet}`;
  const shape = shapes.get(key) ?? buildShape(size, alphabet);
  shapes.set(key, shape);
  return shape;
}

/**
 * @param {number} size
 * @param {Alphabet} alphabet
 * @returns {Shape}
 */
function buildShape(size, alphabet) {
  const symbols = ALPHABETS[alphabet].slice(0, size);
  const boxHeight = Number(boxHeightOf(size));
  const boxWidth = size / boxHeight;
  /** @type {Shape} */
  const shape = {
    size,
    boxHeight,
    boxWidth,
    alphabet,
    symbols,
    cells: [],
    units: [],
    needs: [],
    candidates: [],
  };
  /** @type {(name: string, unit?: Unit) => Need} */
  const addNeed = (name, unit) => {
    const need = { id: shape.needs.length, name, candidates: [], unit };
    shape.needs.push(need);
    return need;
  };

  for (const kind of ["row", "column", "box"]) {
    for (const index of range(size)) {
      /** @type {Unit} */
      const unit = { name: `${kind} ${index + 1}`, cells: [], needs: [] };
      unit.needs = range(size).map((at) => addNeed(`${unit.name} needs its ${symbols[at]}`, unit));
      shape.units.push(unit);
    }
  }
  for (const id of range(size * size)) {
    const [row, column] = [Math.floor(id / size), id % size];
    const box = row - (row % boxHeight) + Math.floor(column / boxWidth);
    const units = [row, column, box].map((index, kind) => shape.units[kind * size + index]);
    const name = `r${row + 1}c${column + 1}`;
    const cell = { id, name, need: addNeed(`${name} needs a value`) };
    shape.cells.push(cell);
    for (const unit of units) unit.cells.push(cell);
    for (const at of range(size)) {
      const needs = [...units.map((unit) => unit.needs[at]), cell.need];
      const candidate = { id: id * size + at, cell, value: at + 1, symbol: symbols[at], needs };
      shape.candidates.push(candidate);
      for (const need of needs) need.candidates.push(candidate);
    }
  }
  return shape;
}

/**
 * A puzzle on one line, with `.` for a blank.
 * @param {Puzzle} puzzle
 */
export function lineOf({ shape, givens }) {
  const cells = givens.map((value) => shape.symbols[value - 1] ?? ".");
  return cells.join(shape.alphabet === "numbers" ? "," : "");
}

/** @type {(one: Puzzle, other: Puzzle) => boolean} */
export const isSamePuzzle = (one, other) =>
  one.shape === other.shape && String(one.givens) === String(other.givens);
