// Reads one puzzle, as people type or paste it.

import { SIZES, SYMBOLS, range, shapeOf } from "./shape.mjs";
import { counted, listed } from "./words.mjs";
/** @import { Cell, Puzzle } from "./shape.mjs" */

/**
 * @typedef {{message: string, cells: Cell[]}} Fault
 * @typedef {{puzzle: Puzzle, fault?: Fault}} Reading with a fault, as much as could be read
 */

const LONGEST_TEXT = 10_000;
const BLANK = /^([.0_*+?x·-]?|-1|null|none)$/i;
const BARS = /[|\u2500-\u257f]/g;

/**
 * @param {string} text
 * @returns {Reading}
 */
export function readPuzzle(text) {
  /** @type {(message: string) => Reading} */
  const refuse = (message) => ({ puzzle: blankPuzzle(9), fault: { message, cells: [] } });
  if (text.length > LONGEST_TEXT) return refuse("That is too long. Paste one puzzle, up to 25x25.");
  if (/--box|diagonal|sudoku[ -]x\b|\bx[ -]sudoku/i.test(text)) {
    return refuse("The workbench has only the usual boxes, and no diagonals.");
  }

  const lines = linesOfCells(text);
  let rows = lines.map(split);
  if (rows.length === 0) return refuse("Type the rows, with a dot for a blank.");
  if (rows.length > 1 && rows.some((row) => row.length >= 81)) {
    return refuse("That is more than one puzzle. Paste only one.");
  }
  // A 9x9 on one line may have been wrapped, as in an email.
  const isWrapped = rows.flat().length === 81 && rows.slice(0, -1).every((row) => row.length > 9);
  const isOneLine = rows.length === 1 || (isWrapped && rows.length < 9);
  const size = isOneLine ? sizeOfLine(rows.flat()) : sizeOfRows(rows);
  if (isOneLine) rows = chunks(rows.flat(), size);

  const shape = shapeOf(size);
  const valueOf = alphabetOf(rows.flat(), size);
  const tokens = shape.cells.map(({ id }) => rows[Math.floor(id / size)]?.[id % size] ?? "");
  const values = tokens.map(valueOf);
  const puzzle = { shape, givens: values.map((value) => (value <= size ? value : 0)) };
  /** @type {(id: number, message: string) => Reading} */
  const faultAt = (id, message) => ({ puzzle, fault: { message, cells: [shape.cells[id]] } });

  const bad = values.findIndex((value) => !(value <= size));
  if (bad >= 0) {
    const cure = `Write 1 to ${SYMBOLS[size - 1]}, or a dot for a blank.`;
    return faultAt(
      bad,
      `${shape.cells[bad].name} is “${tokens[bad].slice(0, 12)}”, which a ${size}x${size} cannot hold. ${cure}`,
    );
  }
  const [total, last] = [rows.flat().length, size * size - 1];
  if (isOneLine && total !== size * size) {
    const message = `That is ${counted(total, "cell")}, and a ${size}x${size} has ${size * size}.`;
    return faultAt(Math.min(total, last), `${message} Write a dot for a blank.`);
  }
  const odd = rows.slice(0, size).findIndex((row) => row.length !== size);
  if (odd >= 0) {
    const message = `Row ${odd + 1} has ${counted(rows[odd].length, "cell")}, and needs ${size}.`;
    return faultAt(odd * size + Math.min(rows[odd].length, size - 1), `${message} Write a dot for a blank.`);
  }
  if (rows.length !== size) {
    const cure = rows.length > size ? "Paste one puzzle, and nothing else." : "Add the rest.";
    return faultAt(
      Math.min(total, last),
      `That is ${rows.length} rows, and a ${size}x${size} has ${size}. ${cure}`,
    );
  }
  if (!isOneLine && lines.every((line) => drawsOtherBoxes(line, size, shape.boxWidth))) {
    return faultAt(
      0,
      `The workbench's ${size}x${size} has boxes ${shape.boxWidth} cells wide, and this has others.`,
    );
  }
  return { puzzle };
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

/**
 * The lines of `text`, without comments, borders or a title.
 * @param {string} text
 */
function linesOfCells(text) {
  const all = text
    // In an array, each inner list is a row, however it is laid out.
    .replace(/\[([^[\]]*,[^[\]]*)\]\s*,?/g, (_, row) => `\n${row.replace(/\s/g, "")}\n`)
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/(^|\s)(#|\/\/).*|[[\]"'`>\ufeff]/g, ""))
    .filter((line) => /[^ ]/.test(line));
  const isBorder = (/** @type {string} */ line) =>
    /^[^\p{L}\d,;\t]*[-=\u2500\u2501\u2550]{2}[^\p{L}\d,;\t]*$/u.test(line);
  const lines = all.filter((line) => !isBorder(line));
  const width = split(lines.at(-1) ?? "").length;
  const [first = ""] = lines;
  const looksLikeTitle = /[a-z]{3}|^\s*\d\d?\s*$/i.test(first) && !/\.\.|null|none/i.test(first);
  if (lines.length > 1 && looksLikeTitle && (split(first).length !== width || lines.length === width + 1)) {
    all.splice(all.indexOf(lines.shift() ?? ""), 1);
  }
  // Where a blank is a dash, an empty row looks like a border.
  const withDashes = all.filter((line) => !isBorder(line) || split(line).length === width);
  if (lines.length < width && withDashes.length === width) return withDashes;
  // A spreadsheet may have empty rows around the grid.
  const filled = lines.filter((line) => /[^\s,;]/.test(line));
  return filled.length === width ? filled : lines;
}

/**
 * The cells of a line, as they are written.
 * @param {string} line
 */
function split(line) {
  if (/[,;\t]/.test(line)) return line.split(/[,;\t]/).map((field) => field.replace(BARS, "").trim());
  const words = line.replace(BARS, " ").trim().split(/\s+/);
  // Pairs alone are the boxes of a 4x4. In a longer row, they are numbers such as 12.
  const areCells = words.length > 9 && words.every((word) => /^(.|[12]\d)$/.test(word));
  return areCells ? words : [...words.join("")];
}

/** @type {(cells: string[], size: number) => string[][]} */
const chunks = (cells, size) =>
  range(Math.ceil(cells.length / size)).map((row) => cells.slice(row * size, (row + 1) * size));

/**
 * A line with a few cells too many or too few, or one still being typed, is most likely a 9x9.
 * @param {string[]} cells
 */
function sizeOfLine(cells) {
  const size = nearestSize(Math.sqrt(cells.length));
  const fits = size ** 2 === cells.length && !cells.some((cell) => Number(cell) > size);
  return fits || cells.length > 100 ? size : 9;
}

/**
 * The middle length decides, so that one wrong row does not. Nine short rows have lost their blanks.
 * @param {string[][]} rows
 */
function sizeOfRows(rows) {
  const middle = rows.map((row) => row.length).sort((a, b) => a - b)[Math.floor(rows.length / 2)];
  return rows.length === 9 && middle < 9 ? 9 : nearestSize(middle);
}

/** @param {number} wanted */
const nearestSize = (wanted) =>
  SIZES.reduce((best, size) => (Math.abs(size - wanted) < Math.abs(best - wanted) ? size : best));

/**
 * How to read a cell: 0 for a blank, and NaN for nonsense. Above 9x9, values may count from A or 0.
 * @param {string[]} cells
 * @param {number} size
 * @returns {(cell: string) => number}
 */
function alphabetOf(cells, size) {
  const has = (/** @type {RegExp} */ pattern) => cells.some((cell) => pattern.test(cell));
  let symbols = SYMBOLS;
  if (size > 9 && has(/^[a-z]$/i)) {
    if (!has(/[1-9]/)) symbols = "ABCDEFGHIJKLMNOPQRSTUVWXY";
    else if (has(/^0$/) && has(/^[._*+?x-]?$/i)) symbols = `0${SYMBOLS}`;
  }
  return (cell) => {
    const value = cell.length === 1 ? symbols.slice(0, size).indexOf(cell.toUpperCase()) + 1 : 0;
    return value || (BLANK.test(cell) ? 0 : /^\d\d$/.test(cell) ? Number(cell) : NaN);
  };
}

/**
 * Whether bars or spaces cut `line` into equal groups that are not as wide as a box.
 * @param {string} line
 * @param {number} size
 * @param {number} boxWidth
 */
function drawsOtherBoxes(line, size, boxWidth) {
  const groups = line.split(line.search(BARS) >= 0 ? BARS : " ").filter((group) => group.trim()).length;
  return size % groups === 0 && ![1, size, size / boxWidth].includes(groups);
}
