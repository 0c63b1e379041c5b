// Picks a grid out of rows that may have headings, labels and empty margins around it.

import { ALPHABETS, fitSize } from "../alphabet.mjs";
import { SIZES } from "../shape.mjs";

/**
 * Every square grid that `rows` could hold. More than one means that the margins leave a doubt.
 * @param {string[][]} rows all of one length
 * @returns {string[][][]}
 */
export function gridsIn(rows) {
  const inner = withoutLabels(rows);
  const grids = withoutMargins(inner);
  if (grids.length > 0) return grids;
  // Empty rows may part the bands.
  const filled = inner.filter((row) => row.some(Boolean));
  return withoutMargins(filled).filter(
    (grid) => grid.length === usedColumns(filled).length && grid.length !== 8,
  );
}

/**
 * Whether the cells count up from 0, 1 or A. Many people leave out the I, which looks like a 1.
 * @param {string[]} cells
 */
export function countsUp(cells) {
  const orders = [...Object.values(ALPHABETS), ALPHABETS.letters.filter((letter) => letter !== "I")];
  return (
    cells.length >= 4 && orders.some((order) => cells.every((cell, at) => cell.toUpperCase() === order[at]))
  );
}

/**
 * Without a row that numbers the columns, and a column that numbers or closes the rows.
 * @param {string[][]} rows
 */
function withoutLabels(rows) {
  const [first, ...below] = rows;
  const hasCorner = first[0] === "";
  const headings = hasCorner ? first.slice(1) : first;
  // A first row may well count up. It is a heading only if the rows below are enough without it.
  const isAboveMargin = !hasCorner && first[0] === "1" && !rows[rows.length - 1].some(Boolean);
  const hasHeadings = countsUp(headings) && below.length >= headings.length && !isAboveMargin;
  let body = hasHeadings ? below : rows;
  // In the same way, a first column is labels only if it is one too many.
  const isTooWide = rows[0].length > rows.length && rows.some((row) => row[row.length - 1] !== "");
  if ((hasHeadings ? hasCorner : isTooWide) && countsUp(body.map((row) => row[0]))) {
    body = body.map((row) => row.slice(1));
  }
  const last = body.map((row) => row[row.length - 1]);
  const uses = body.flat().filter((cell) => cell === last[0]).length;
  const isClosingMark = /^\W$/.test(last[0]) && uses === last.length && new Set(last).size === 1;
  if (body[0].length === body.length + 1 && (countsUp(last) || isClosingMark)) {
    body = body.map((row) => row.slice(0, -1));
  }
  return body;
}

/** @param {string[][]} rows */
function withoutMargins(rows) {
  if (rows.length === 0) return [];
  const down = usedRange(rows.map((row) => row.some(Boolean)));
  const across = usedColumns(rows);
  const grids = [];
  for (const size of SIZES) {
    const top = startOf(size, down, rows.length);
    const left = startOf(size, across, rows[0].length);
    if (top === undefined || left === undefined) continue;
    const grid = rows.slice(top, top + size).map((row) => row.slice(left, left + size));
    // Where the blanks are written out, an empty field at the edge is a margin.
    const isTooLarge =
      size > Math.max(down.length, across.length) && grid.flat().some((cell) => /^[0.]$/.test(cell));
    if (!isTooLarge) grids.push(grid);
  }
  const fitting = grids.filter((grid) => fitSize(grid.flat(), grid.length));
  if (fitting.length === 0) return grids.slice(0, 1);
  // A 10x10 with an empty row, an empty column and no 10 is far less likely than a 9x9.
  const isUsual = (/** @type {string[][]} */ { length }) =>
    [9, 16, 25].includes(length) && [across.length, rows[0].length].includes(length);
  const usual = fitting.find(isUsual);
  return usual ? [usual] : fitting;
}

/** @param {string[][]} rows */
const usedColumns = (rows) => usedRange(rows[0].map((_, column) => rows.some((row) => row[column] !== "")));

/**
 * The stretch from the first line that is used to the last.
 * @param {boolean[]} isUsed
 */
function usedRange(isUsed) {
  const start = Math.max(0, isUsed.indexOf(true));
  return { start, length: isUsed.lastIndexOf(true) + 1 - start };
}

/**
 * Where `size` of `total` lines begin, if they hold all the used ones and there is no doubt.
 * @param {number} size
 * @param {{start: number, length: number}} used
 * @param {number} total
 */
function startOf(size, used, total) {
  if (size < used.length || size > total) return undefined;
  if (size === used.length) return used.start;
  if (size === total || used.start === 0) return 0;
  return used.start + used.length === total ? total - size : undefined;
}
