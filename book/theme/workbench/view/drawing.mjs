// The SVG of a grid, as `Picture` draws it in labs/tools/src/viewer/picture.rs, whose CSS it uses.
// The workbench draws for itself, because it shows any puzzle that a reader types, and no Rust runs
// in the browser. A browser test checks that the two draw the same.

import { range } from "../model/shape.mjs";
/** @import { Marks } from "../model/marks.mjs" */
/** @import { Candidate, Cell, Shape } from "../model/shape.mjs" */

/** The side of a cell, and the room for the labels, in the picture's own coordinates. */
export const CELL = 60;
const MARGIN = 24;

/**
 * Where in its cell a pencil mark stands, and half its size.
 * @param {number} size
 * @param {number} value
 */
export function slotOf(size, value) {
  const across = Math.ceil(Math.sqrt(size));
  /** @type {(slot: number, slots: number) => number} */
  const centre = (slot, slots) => 3 + Math.floor(((CELL - 6) * (2 * slot + 1)) / (2 * slots));
  return {
    x: centre((value - 1) % across, across),
    y: centre(Math.floor((value - 1) / across), Math.ceil(size / across)),
    r: Math.min(Math.floor((CELL - 6) / across / 2), 10),
  };
}

/**
 * The lines between cells that are `across` and `down` apart.
 * @param {number} size
 * @param {number} across
 * @param {number} down
 */
export function linesOf(size, across, down) {
  const upright = range(size / across + 1).map((line) => `M${line * across * CELL} 0V${size * CELL}`);
  const level = range(size / down + 1).map((line) => `M0 ${line * down * CELL}H${size * CELL}`);
  return [...upright, ...level].join("");
}

/**
 * A grid with nothing in its cells, whose ids begin with `prefix`.
 * @param {Shape} shape
 * @param {string} prefix
 */
export function emptyBoard({ size, boxWidth, boxHeight }, prefix) {
  const labels = range(size).map((index) => {
    const middle = index * CELL + CELL / 2;
    return `<text class="label" x="${middle}" y="-12">c${index + 1}</text><text class="label" x="-13" y="${middle}">r${index + 1}</text>`;
  });
  const rows = range(size).map((row) => {
    const cells = range(size).map((column) => {
      return `<g role="gridcell" id="${prefix}${row * size + column}" transform="translate(${column * CELL} ${row * CELL})"></g>`;
    });
    return `<g role="row">${cells.join("")}</g>`;
  });
  const extent = size * CELL + MARGIN + 2;
  const font = slotOf(size, 1).r * 2 - Number(size <= 9);
  return `<div class="sudoku-board${size > 9 ? " wide" : ""}" style="--size:${size};--small:${font}px">
    <svg viewBox="-${MARGIN} -${MARGIN} ${extent} ${extent}" role="grid" tabindex="0"><g aria-hidden="true">
    <path class="thin" d="${linesOf(size, 1, 1)}"/><path class="thick" d="${linesOf(size, boxWidth, boxHeight)}"/>
    ${labels.join("")}<g class="cursor"><path d="M0 0H60V60H0Z"/><path d="M0 16V0H16M44 0H60V16M60 44V60H44M16 60H0V44"/></g>
    <circle class="hover" r="0"/></g>${rows.join("")}</svg></div>`;
}

/**
 * The inside of one cell.
 * @param {Cell} cell
 * @param {Candidate[]} left
 * @param {Marks} marks
 * @param {number} lit a value whose pencil marks are picked out, or 0
 */
export function cellDrawing(cell, left, { shaded = [], frames = {}, ringed = [], struck = [] }, lit) {
  const all = cell.need.candidates;
  const shown = all.filter((candidate) => left.includes(candidate) || struck.includes(candidate));
  const frame = Object.keys(frames).findLast((name) => frames[name].includes(cell));
  let svg = shaded.some((unit) => unit.cells.includes(cell))
    ? `<rect class="shade" width="60" height="60"/>`
    : "";
  if (frame) svg += `<rect class="${frame}" x="2" y="2" width="56" height="56" rx="4"/>`;
  if (shown.length === 0) svg += `<text class="large empty" x="30" y="30">!</text>`;
  for (const candidate of shown) {
    const isStruck = struck.includes(candidate);
    const { x, y, r } = shown.length === 1 ? { x: 30, y: 30, r: 18 } : slotOf(all.length, candidate.value);
    const state = isStruck ? " struck" : candidate.value === lit && shown.length > 1 ? " lit" : "";
    if (ringed.includes(candidate)) svg += `<circle cx="${x}" cy="${y}" r="${r}"/>`;
    // A pencil mark of two digits has no more room than one of one.
    const isNarrowed = shown.length > 1 && candidate.symbol.length > 1;
    const fit = isNarrowed ? ` textLength="${2 * r - 2}" lengthAdjust="spacingAndGlyphs"` : "";
    svg += `<text class="${shown.length === 1 ? "large" : "small"}${state}" x="${x}" y="${y}"${fit}>${candidate.symbol}</text> `;
    if (isStruck) svg += `<path d="M${x - r + 2} ${y + r - 2}l${2 * r - 4} -${2 * r - 4}"/>`;
  }
  return svg;
}

/**
 * What a screen reader says for that drawing.
 * @param {Cell} cell
 * @param {Candidate[]} left
 * @param {Marks} marks
 * @param {boolean} isGiven
 */
export function cellLabel(cell, left, { struck = [] }, isGiven) {
  const gone = struck.filter((candidate) => candidate.cell === cell);
  const spell = (/** @type {Candidate[]} */ some) =>
    some
      .toSorted((a, b) => a.value - b.value)
      .map(({ symbol }) => symbol)
      .join(" ");
  const notes = [isGiven && "given", gone.length > 0 && `${spell(gone)} removed`].filter(Boolean);
  return [`${cell.name}: ${spell([...left, ...gone]) || "no candidate"}`, ...notes].join(", ");
}
