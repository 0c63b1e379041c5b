// Reads one puzzle, as people type or paste it. .ci/browser/same-puzzles.js holds it to `sudoku`.

import { alphabetNamed, alphabetOf, isBlank, valueIn } from "./alphabet.mjs";
import { layoutOf } from "./read/layout.mjs";
import { linesIn } from "./read/lines.mjs";
import { namesVariant } from "./read/variants.mjs";
import { shapeOf } from "./shape.mjs";
import { counted, listed } from "./words.mjs";
/** @import { Alphabet } from "./alphabet.mjs" */
/** @import { Layout } from "./read/layout.mjs" */
/** @import { Cell, Puzzle, Shape } from "./shape.mjs" */

/**
 * @typedef {{message: string, cells: Cell[]}} Fault
 *
 * @typedef {object} Reading
 * @property {Puzzle} puzzle with a fault, as much as could be read
 * @property {number} found how many cells the text has
 * @property {Fault} [fault]
 */

const LONGEST_TEXT = 10_000;

/**
 * @param {string} typed
 * @param {Alphabet} [wanted] how the values are spelt, if that is known
 * @returns {Reading}
 */
export function readPuzzle(typed, wanted) {
  /** @type {(message: string, found: number) => Reading} */
  const refuse = (message, found) => ({ puzzle: blankPuzzle(9), found, fault: { message, cells: [] } });
  if (typed.length > LONGEST_TEXT)
    return refuse("That is too long. Paste one puzzle, up to 25x25.", Infinity);
  // This also turns a word processor's … back into three dots.
  const text = typed.normalize("NFKC").replace(/[\ufeff\u200b]/g, "");
  if (/\{\s*"[^"]*"\s*:/.test(text)) {
    return refuse(
      "That is a JSON object, which may hold other rules. Paste only the puzzle's cells.",
      Infinity,
    );
  }
  const layout = layoutOf(linesIn(text));
  const { size } = layout;
  const rows = withLetterAsBlank(layout.rows, size);
  const found = rows.flat().length;
  if (found === 0) return refuse("Type the rows, with a dot for a blank.", 0);

  const alphabet =
    wanted ?? alphabetNamed(text.match(/--alphabet (\w+)/)?.[1]) ?? alphabetOf(rows.flat(), size);
  const shape = shapeOf(size, alphabet);
  const written = shape.cells.map(({ id }) => rows[Math.floor(id / size)]?.[id % size] ?? "");
  const values = written.map((cell) => valueIn(cell, shape.alphabet, size));
  const puzzle = { shape, givens: values.map((value) => value || 0) };

  const message = otherRules(text, puzzle) ?? layout.doubt;
  if (message) return { puzzle, found, fault: { message, cells: [] } };
  const fault = badCell(written, values, shape) ?? badLength(layout, shape) ?? otherBoxes(layout, shape);
  if (fault || alphabet) return { puzzle, found, fault };
  const unclear = "This has both 0 and another blank, so 0 could be a blank or the first value.";
  const cure = "Use one kind of blank, or add the line “# --alphabet hex” if the values count from 0.";
  return { puzzle, found, fault: { message: `${unclear} ${cure}`, cells: [] } };
}

/**
 * Makes blanks of a letter that can be nothing else, such as `e` for "empty" or `o` for 0.
 * @param {string[][]} rows
 * @param {number} size
 */
function withLetterAsBlank(rows, size) {
  const others = rows.flat().filter((cell) => !/^[1-9]$/.test(cell));
  // A value comes at most once in each row.
  const isTooCommon = others.length > size && others.length < rows.flat().length;
  const isOneLetter = new Set(others).size === 1 && /^[a-z]$/i.test(others[0]);
  if (size > 9 || !isTooCommon || !isOneLetter) return rows;
  return rows.map((row) => row.map((cell) => (cell === others[0] ? "." : cell)));
}

/**
 * Why the puzzle is not a classic one, if its text or its outline says so.
 * @param {string} text
 * @param {Puzzle} puzzle
 */
function otherRules(text, { shape, givens }) {
  const boxes = text.match(/--box (\S+)/)?.[1];
  if (/--diagonals/.test(text) || (boxes && boxes !== `${shape.boxHeight}x${shape.boxWidth}`)) {
    return "The workbench has only the usual boxes, and no diagonals.";
  }
  if (text.includes("--classic")) return undefined;
  if (shape.size === 21 && Math.max(...givens) <= 9 && givens.filter(Boolean).length >= 45) {
    return "These five grids are a samurai Sudoku, and the workbench has only the classic rules.";
  }
  const line = text.split(/[\r\n]/).find(namesVariant);
  if (line === undefined) return undefined;
  const cure = "If this is a classic puzzle after all, delete those words.";
  return `“${line.trim().slice(0, 40)}” names other rules, and the workbench has only the classic ones. ${cure}`;
}

/**
 * @param {string[]} written
 * @param {number[]} values
 * @param {Shape} shape
 * @returns {Fault | undefined}
 */
function badCell(written, values, { size, cells, symbols }) {
  const at = values.findIndex(Number.isNaN);
  if (at < 0) return undefined;
  const what = `${cells[at].name} is “${written[at].slice(0, 12)}”, which a ${size}x${size} cannot hold.`;
  return {
    message: `${what} Write ${symbols[0]} to ${symbols[size - 1]}, or a dot for a blank.`,
    cells: [cells[at]],
  };
}

/**
 * @param {Layout} layout
 * @param {Shape} shape
 * @returns {Fault | undefined}
 */
function badLength({ rows, isOneLine }, { size, cells }) {
  const total = rows.flat().length;
  const end = [cells[Math.min(total, cells.length - 1)]];
  const cure = "Write a dot for a blank.";
  if (isOneLine && total !== cells.length) {
    return {
      message: `That is ${counted(total, "cell")}, and a ${size}x${size} has ${cells.length}. ${cure}`,
      cells: end,
    };
  }
  const odd = rows.slice(0, size).findIndex((row) => row.length !== size);
  if (odd >= 0) {
    const { length } = rows[odd];
    const shown = rows[odd].slice(0, 26).map((cell) => (isBlank(cell) ? cell || "." : cell.slice(0, 4)));
    const message = `Row ${odd + 1} has ${counted(length, "cell")}, and needs ${size}. ${cure} It was read as “${shown.join(" ")}”.`;
    return { message, cells: [cells[odd * size + Math.min(length, size - 1)]] };
  }
  if (rows.length === size) return undefined;
  const advice = rows.length > size ? "Paste one puzzle, and nothing else." : "Add the rest.";
  return { message: `That is ${rows.length} rows, and a ${size}x${size} has ${size}. ${advice}`, cells: end };
}

/**
 * @param {Layout} layout
 * @param {Shape} shape
 * @returns {Fault | undefined}
 */
function otherBoxes({ boxes = {} }, { size, cells, boxHeight, boxWidth }) {
  const { height, width } = boxes;
  const isWholeBox = height !== undefined && width !== undefined && height * width === size;
  // Cuts in one direction are too little to doubt square boxes.
  if (boxHeight === boxWidth && !isWholeBox) return undefined;
  if ((height ?? boxHeight) === boxHeight && (width ?? boxWidth) === boxWidth) return undefined;
  const message = `The workbench's ${size}x${size} has boxes ${boxWidth} cells wide and ${boxHeight} high, and this has others.`;
  return { message, cells: [cells[0]] };
}

/** @type {(size: number) => Puzzle} */
export const blankPuzzle = (size) => ({ shape: shapeOf(size), givens: Array(size * size).fill(0) });

/**
 * The first value that the givens of a unit repeat.
 * @param {Puzzle} puzzle
 * @returns {Fault | undefined}
 */
export function repeatedGiven({ shape, givens }) {
  for (const { unit, candidates } of shape.needs) {
    const cells = candidates.filter(({ cell, value }) => givens[cell.id] === value).map(({ cell }) => cell);
    if (cells.length < 2) continue;
    const names = listed(cells.map((cell) => cell.name));
    return {
      cells,
      message: `${names} are given the same value, ${candidates[0].symbol}, in ${unit?.name}.`,
    };
  }
}
