// Finds the rows of one puzzle among the lines of a text.

import { fitSize, isBlank } from "../alphabet.mjs";
import { SIZES, range } from "../shape.mjs";
import { BAR, GAP, isBorder, isNumberLine, isProse } from "./lines.mjs";
import { countsUp, gridsIn } from "./sheet.mjs";
import { spacedGrids } from "./spaces.mjs";
/** @import { Line } from "./lines.mjs" */

/**
 * The rows as well as they could be found. They need not make a square.
 * @typedef {object} Layout
 * @property {string[][]} rows
 * @property {number} size
 * @property {boolean} [isOneLine]
 * @property {{height?: number, width?: number}} [boxes] as borders or spaces draw them
 * @property {string} [doubt] why these rows must not be taken for the puzzle
 */

const SEVERAL = "That is more than one puzzle. Paste only one.";

/**
 * @param {Line[]} lines
 * @returns {Layout}
 */
export function layoutOf(lines) {
  let body = withoutProse(lines);
  const layout = layoutOfBody(body);
  if (isSquare(layout)) return layout;
  const [first] = body;
  // A title's underline or a size looks like a row, so it is left out only if that helps.
  for (const isExtra of [isBorder, isNumberLine]) {
    if (body.length > 1 && isExtra(body[0])) body = withoutProse(body.slice(1));
  }
  const below = layoutOfBody(body);
  return isSquare(below) || parseInt(first?.text) === below.size ? below : layout;
}

/** @param {Layout} layout */
const isSquare = ({ rows, size, doubt }) =>
  !doubt && rows.length === size && rows.every((row) => row.length === size);

/**
 * Without the titles above the puzzle, and the footers below it.
 * @param {Line[]} lines
 */
function withoutProse(lines) {
  const isContent = lines.map((line) => !isProse(line) && /[^ ]/.test(line.text));
  const isOutside = (/** @type {Line} */ line) => line.text === "" || isProse(line);
  let start = Math.max(0, isContent.indexOf(true));
  let end = isContent.lastIndexOf(true) + 1;
  // An underlined title, or a rule above a footer, has a border on its inner side.
  const isCells = lines.map((line, at) => isContent[at] && !isBorder(line));
  start = Math.max(start, lines.slice(0, Math.max(0, isCells.indexOf(true))).findLastIndex(isProse) + 1);
  const footer = lines.findIndex((line, at) => at > isCells.lastIndexOf(true) && at > start && isProse(line));
  if (footer >= 0) end = Math.min(end, footer);
  // A line of spaces may be a blank row.
  while (start > 0 && !isOutside(lines[start - 1])) start -= 1;
  while (end > 0 && end < lines.length && !isOutside(lines[end])) end += 1;
  while (start < end && lines[start].text === "") start += 1;
  while (end > start && lines[end - 1].text === "") end -= 1;
  return lines.slice(start, end);
}

/**
 * @param {Line[]} body
 * @returns {Layout}
 */
function layoutOfBody(body) {
  const lines = withoutBorders(body);
  if (lines.length === 0) return { rows: [], size: 9 };
  if (lines.length === 1) return oneLine(lines[0]);
  const plain = rowByRow(lines, body);
  if (isSquare(plain)) return plain;

  const [spaced, another] = spacedGrids(body);
  if (spaced) {
    const doubt = another && "The spaces do not show the place of each cell. Write a dot for a blank.";
    const rows = body.filter((line) => !isBorder(line) || /^[ |│]+$/.test(line.text));
    return { rows: spaced, size: spaced.length, boxes: { height: drawnHeight(rows, body) }, doubt };
  }
  const cells = lines.flatMap((line) => line.cells);
  const size = Math.sqrt(cells.length);
  const width = lines[0].cells.length;
  // A puzzle on one line may have been wrapped, as in an email.
  const isWrapped = [9, 16, 25].includes(size) && width > size && width !== 64;
  if (isWrapped && lines.slice(0, -1).every((line) => line.cells.length === width))
    return inRows(cells, size);
  if (
    lines.filter((line) => line.cells.length >= 81 || wholeWords(line).length > 0).length > 1 &&
    width !== 16
  ) {
    return { ...oneLine(lines[0]), doubt: SEVERAL };
  }
  const prose = lines.find(isProse);
  if (!prose) return plain;
  const words = prose.text.trim().slice(0, 24);
  return {
    ...plain,
    doubt: `The line “${words}” is not a row. Paste one puzzle, with no words between its rows.`,
  };
}

/**
 * A line of dashes is a blank row, and not a border, if the other rows use dashes and need it.
 * @param {Line[]} body
 */
function withoutBorders(body) {
  const sure = body.filter((line) => !isBorder(line));
  const width = sure[0]?.cells.length;
  const used = new Set(sure.flatMap((line) => line.cells));
  const isBlankRow = (/** @type {Line} */ { cells }) =>
    cells.length === width && new Set(cells).size === 1 && used.has(cells[0]);
  const withBlankRows = body.filter((line) => !isBorder(line) || isBlankRow(line));
  return withBlankRows.length === width ? withBlankRows : sure;
}

/**
 * A whole puzzle on a line, perhaps beside an index, a rating or its solution.
 * @param {Line} line
 * @returns {Layout}
 */
function oneLine(line) {
  const [first, second, ...more] = wholeWords(line);
  const longWords = line.text.split(GAP).filter((word) => /^[\d.*_+x-]{13,}$/i.test(word));
  if (first && more.length === 0 && longWords.length <= (second ? 2 : 1)) {
    const puzzle = second && solves(first, second) ? second : first;
    const layout = inRows(puzzle, Math.sqrt(puzzle.length));
    return !second || solves(first, second) || solves(second, first) ? layout : { ...layout, doubt: SEVERAL };
  }
  if (line.text.length === 81 && /^[1-9 ]+$/.test(line.text)) {
    return inRows(
      [...line.text].map((cell) => cell.trim()),
      9,
    );
  }
  const endsInComma = line.cells.indexOf("") === line.cells.length - 1 && line.cells.length === 82;
  const cells = endsInComma ? line.cells.slice(0, -1) : line.cells;
  // A line with a few cells too many or too few, or one still being typed, is most likely a 9x9.
  const size = nearestSize(Math.sqrt(cells.length));
  return inRows(cells, (size ** 2 === cells.length && fitSize(cells, size)) || cells.length > 100 ? size : 9);
}

/**
 * The words of a line that are whole puzzles. HoDoKu's + before a placed value is left out.
 * @param {Line} line
 */
function wholeWords({ text }) {
  const words = text
    .split(GAP)
    .map((word) => [...(word.length > 81 && word.includes(".") ? word.replace(/\+(?=[1-9])/g, "") : word)]);
  return words.filter(
    (cells) => SIZES.includes(Math.sqrt(cells.length)) && fitSize(cells, Math.sqrt(cells.length)),
  );
}

/** @type {(answer: string[], puzzle: string[]) => boolean} */
const solves = (answer, puzzle) =>
  answer.length === puzzle.length &&
  !answer.some(isBlank) &&
  puzzle.every((cell, at) => isBlank(cell) || cell === answer[at]);

/** @type {(cells: string[], size: number) => Layout} */
function inRows(cells, size) {
  const rows = range(Math.ceil(cells.length / size)).map((row) => cells.slice(row * size, (row + 1) * size));
  return { rows, size, isOneLine: true };
}

/**
 * @param {Line[]} lines
 * @param {Line[]} body the same lines, with their borders
 * @returns {Layout}
 */
function rowByRow(lines, body) {
  const rows = evened(lines, body);
  if (rows.every((row) => row.length === rows[0].length)) {
    const [grid, another] = gridsIn(rows);
    if (grid) {
      const size = grid.length;
      const drawn = lines.slice(-size);
      const hasLabels = rows[0].length > size && countsUp(drawn.map((line) => line.cells[0]));
      const boxes = { height: drawnHeight(drawn, body), width: drawnWidth(drawn, Number(hasLabels), size) };
      return { rows: grid, size, boxes, doubt: doubtAboutMargins(grid, another, rows) };
    }
  }
  // The middle length decides, so that one wrong row does not. Short rows may have lost their blanks.
  const middle = rows.map((row) => row.length).sort((a, b) => a - b)[Math.floor(rows.length / 2)];
  const size = nearestSize(middle);
  const hasLostBlanks = size < 9 && rows.length > size && !fitSize(rows.flat(), size);
  return { rows, size: hasLostBlanks || (rows.length === 9 && middle <= 10) ? 9 : size };
}

/**
 * The rows, with the empty fields that a heading lacks, or that were trimmed from a paste.
 * @param {Line[]} lines
 * @param {Line[]} body
 */
function evened(lines, body) {
  const [first, ...below] = lines.map((line) => line.cells);
  if (countsUp(first) && below[0].length === first.length + 1) return [["", ...first], ...below];
  const width = Math.max(...body.map((line) => line.text.split("\t").length));
  const isTrimmed = !body.some((line) => /\s$/.test(line.text));
  if (body.length !== 9 || !isTrimmed || width < 8 || width > 9) return [first, ...below];
  return body.map((line) => {
    const fields = line.text.split("\t");
    return range(9).map((at) => (fields[at] ?? "").trim());
  });
}

/**
 * @param {string[][]} grid
 * @param {string[][] | undefined} another
 * @param {string[][]} rows that both were cut from
 */
function doubtAboutMargins(grid, another, rows) {
  const size = grid.length;
  const width = rows[0].length;
  const hasEmptyColumn = range(width).some((column) => rows.slice(-size).every((row) => row[column] === ""));
  if (!hasEmptyColumn) return undefined;
  const isNearNine = [8, 10, 12].includes(size) && Math.min(width, rows.length) >= 9;
  if (another || (isNearNine && fitSize(grid.flat(), 9))) {
    const sizes = `${size}x${size} or a ${another?.length ?? 9}x${another?.length ?? 9}`;
    return `With its empty margins, this could be a ${sizes}. Paste it with no margin, or write a dot for each blank.`;
  }
  if (width !== size + 1 || ![9, 16, 25].includes(width)) return undefined;
  return `This could be a ${width}x${width} that has lost a row, or a smaller grid with a margin. Add the row, or paste it with no margin.`;
}

/**
 * The height of the boxes, if borders or empty lines cut `rows` into equal bands.
 * @param {Line[]} rows
 * @param {Line[]} body the same lines, with their borders
 */
function drawnHeight(rows, body) {
  const places = rows.map((row) => body.indexOf(row));
  return periodOf(rows.length, (at) => places[at] > places[at - 1] + 1);
}

/**
 * The width of the boxes, if bars or wider gaps cut most rows into equal groups.
 * @param {Line[]} lines
 * @param {number} labels how many cells come before each row
 * @param {number} size
 */
function drawnWidth(lines, labels, size) {
  /** @type {((gap: string) => number)[]} */
  const measures = [(gap) => gap.split(BAR).length, (gap) => gap.length];
  const widths = lines.map((line) => {
    const periods = measures.map((measure) => {
      const gaps = line.gaps.slice(labels, labels + size).map(measure);
      const least = Math.min(...gaps.slice(1));
      return periodOf(size, (at) => gaps[at] > least);
    });
    return periods.find(Boolean);
  });
  return widths.find((width) => width && 2 * widths.filter((other) => other === width).length > size);
}

/**
 * The length of the groups, if `isCut` (before an item) divides `count` items evenly.
 * @param {number} count
 * @param {(at: number) => boolean} isCut
 */
function periodOf(count, isCut) {
  const cuts = range(count).slice(1).filter(isCut);
  const [period] = cuts;
  const isEven = cuts.length === count / period - 1 && cuts.every((at) => at % period === 0);
  return isEven && period > 1 ? period : undefined;
}

/** @param {number} wanted */
const nearestSize = (wanted) =>
  SIZES.reduce((best, size) => (Math.abs(size - wanted) < Math.abs(best - wanted) ? size : best));
