// Spaces as blanks: a cell is known only by the column in which it stands.

import { SIZES, range, shapeOf } from "../shape.mjs";
import { BAR, isBorder } from "./lines.mjs";
/** @import { Line } from "./lines.mjs" */

const VALUES_AND_SPACES = /^[1-9A-P |!│┃║]*$/;

/**
 * Every different grid that the lines could draw.
 * @param {Line[]} lines
 * @returns {string[][][]}
 */
export function spacedGrids(lines) {
  const drawn = lines.filter((line) => !isBorder(line) || VALUES_AND_SPACES.test(line.text));
  const all = drawn.map(({ text }) => text);
  if (!all.every((text) => VALUES_AND_SPACES.test(text))) return [];
  const hasBars = all.some((text) => BAR.test(text));
  const isTrimmed = !all.some((text) => text.endsWith(" "));
  // An empty line parts two bands, or is a blank row that an editor has trimmed.
  const keepsEmpty = !hasBars && isTrimmed && all.length === 9;
  const rows = all.filter((text) => (hasBars ? text.trim() !== "" : keepsEmpty || text !== ""));
  const size = rows.length;
  // Trimmed lines do not show their size, since the last rows and columns may be blank.
  const isEven = rows.every((row) => row.length === rows[0].length);
  if (!SIZES.includes(size) || !(size === 9 || isEven)) return [];

  const grids = new Map();
  for (const columns of evenColumns(rows, isTrimmed)) {
    const grid = rows.map((row) => columns.map((column) => (row[column] ?? "").trim()));
    // A full grid that has lost a cell also has a blank, but only at the end of a row.
    const hasHole = grid.some((row) => row.some((cell, at) => cell !== "" && row[at - 1] === ""));
    if (hasHole) grids.set(String(grid), grid);
  }
  return [...grids.values()];
}

/**
 * Each way for the cells to stand at even distances, with any bars between the usual boxes.
 * @param {string[]} rows
 * @param {boolean} isTrimmed
 * @returns {Generator<number[]>}
 */
function* evenColumns(rows, isTrimmed) {
  const size = rows.length;
  const { boxWidth } = shapeOf(size);
  const width = Math.max(...rows.map((row) => row.length));
  const columnsWith = (/** @type {RegExp} */ pattern) =>
    range(width).filter((column) => rows.some((row) => pattern.test(row[column] ?? "")));
  const values = columnsWith(/\w/);
  const bars = columnsWith(BAR);
  const isFramed = rows.every((row) => BAR.test(row.trimStart().charAt(0)));
  const margin = isFramed ? bars[0] + 1 : 0;
  const walls = isFramed ? bars.slice(1, -1) : bars;

  for (const pitch of [1, 2, 3]) {
    for (const indent of [0, 1]) {
      for (const extra of [0, 1, 2, 3]) {
        const columns = range(size).map(
          (at) => margin + indent + at * pitch + Math.floor(at / boxWidth) * extra,
        );
        const partsBoxes = (/** @type {number} */ wall, /** @type {number} */ index) =>
          columns[(index + 1) * boxWidth - 1] < wall && wall < columns[(index + 1) * boxWidth];
        const hasWalls = walls.length === size / boxWidth - 1 && walls.every(partsBoxes);
        const last = columns[size - 1];
        const endsRight = width > (isTrimmed ? size - 2 : last) && width <= last + pitch + (isFramed ? 2 : 0);
        const suitsBars = bars.length === 0 ? indent < pitch : hasWalls;
        if (suitsBars && endsRight && values.every((column) => columns.includes(column))) yield columns;
      }
    }
  }
}
