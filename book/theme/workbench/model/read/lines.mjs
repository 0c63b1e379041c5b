// Cuts text into lines and cells, and tells a title from a row.

import { fitSize, isBlank } from "../alphabet.mjs";
import { SIZES } from "../shape.mjs";

/**
 * @typedef {object} Line
 * @property {string} text without any comment
 * @property {string[]} cells as they are written; an empty field is an empty string
 * @property {string[]} gaps what stands before each cell
 */

export const BAR = /[|!:¦\u2500-\u257f]/;
export const GAP = /[\s,;/[\]{}()|!:¦\u2500-\u257f]+/;
/** A date, a time, an index and a rating together have no more digits and dots than this. */
const MOST_IN_A_TITLE = 29;
const DATE = /^((19|20)\d\d[-./]\d\d[-./]\d\d|\d\d[-.]\d\d[-.](19|20)\d\d|\d\d?\/\d\d?\/(19|20)?\d\d)$/;

/**
 * @param {string} text
 * @returns {Line[]}
 */
export function linesIn(text) {
  // In an array, each inner list is a row, however it is laid out.
  const innerList = /[[{(]([^[\]{}()]*,[^[\]{}()]*,[^[\]{}()]*)[\]})][ ]*,?/g;
  const unnamed = text.replace(/=\s*(?=[[{])/, "=\n").replace(/^.*\w.* =$/m, "");
  const withRows = unnamed.replace(innerList, (_, row) => `\n${row.replace(/\s/g, "").replace(/,$/, "")}\n`);
  return withRows.split(/\r\n?|\n/).map((line) => {
    const bare = line
      .replace(/^>+|[[\]{}"'`“”‘’]/g, "")
      .replace(/(^|\s)(#(?!\d+:? \S{16})|\/\/).*/, "")
      .replace(/^\s*(r(ow)? ?\d\d?\s*[|:,;\t]|[1-9]\. (?=([ |]*[^ |]){9}[ |]*$))/i, "")
      .replace(/\\\\|\\hline/g, "");
    // What is left of a line of brackets, or of a comment, is not a row of spaces.
    return splitLine(bare !== line && /^[ ,;]?\s*$/.test(bare) && !bare.includes("\t") ? "" : bare);
  });
}

/**
 * @param {string} text
 * @returns {Line}
 */
function splitLine(text) {
  const fields = fieldsOf(text);
  if (fields) {
    const pieces = fields.filter((field) => !BAR.test(field) || cellIn(field) !== "");
    const gaps = pieces.map((field) => (field.trim() === "" ? "" : field.slice(0, field.search(/\S/))));
    return { text, cells: pieces.map(cellIn), gaps };
  }
  const words = text.split(GAP).filter((word) => word !== "");
  const areShort = words.every((word) => /^(.|[012]\d|(\D)\2|-1|null|none|nil|nan|\d\.0)$/i.test(word));
  // Pairs alone are the boxes of a small grid. In a longer row, they are numbers such as 12.
  const areCells =
    areShort && (words.length >= 9 || (words.includes("-1") && words.some((word) => word.length === 1)));
  const cells = areCells ? words : [...words.join("")];
  let end = 0;
  const gaps = cells.map((cell) => {
    const start = text.indexOf(cell, end);
    const gap = text.slice(end, start);
    end = start + cell.length;
    // A number of one digit may be padded on the left.
    return areCells ? gap + " ".repeat(cell.length) : gap;
  });
  return { text, cells: cells.map(cellIn), gaps };
}

/**
 * The fields between commas, semicolons, ampersands, tabs or bars, if each is one cell.
 * @param {string} text
 */
function fieldsOf(text) {
  const delimiter = [/[,;]/, /&/, /\t/].find((pattern) => pattern.test(text));
  if (delimiter) {
    const fields = text.split(delimiter);
    const filled = fields.map(cellIn).filter(Boolean);
    const groups = filled.filter((field) => /^[\d. ]{3,}$/.test(field));
    return 2 * groups.length > filled.length ? undefined : fields;
  }
  const fields = text
    .trim()
    .split(BAR)
    .filter((field) => field !== "");
  const widths = fields.map((field) => field.trim().length);
  // Bars may as well stand between boxes.
  return fields.length >= 4 && Math.max(...widths) <= 2 && Math.min(...widths) < 2 ? fields : undefined;
}

/**
 * A program may save its whole numbers as 5.0.
 * @param {string} field
 */
function cellIn(field) {
  return field
    .split(BAR)
    .join("")
    .trim()
    .replace(/^(\d\d?)\.0+$/, "$1");
}

/**
 * Whether a line is empty or a border. Where a blank is a dash, it may also be a blank row.
 * @param {Line} line
 */
export function isBorder({ text }) {
  const drawn = text.split(GAP).join("");
  if (drawn === "") return !/[,;\t]/.test(text) && !/^\s*([|│] +){4,}[|│]\s*$/.test(text);
  return /^[-+*=_~–—.]+$/.test(drawn) && /[^.]/.test(drawn);
}

/**
 * Whether a line is words or a date, as a title or a footer is.
 * @param {Line} line
 */
export function isProse({ text, cells }) {
  if (DATE.test(text.replace(/^[\s,;]+|[\s,;]+$/g, ""))) return true;
  if ((text.match(/[\d.]/g) ?? []).length > MOST_IN_A_TITLE) return false;
  const size = SIZES.includes(cells.length) ? cells.length : Math.sqrt(cells.length);
  if (SIZES.includes(size) && fitSize(cells, size)) {
    return !cells.some(isBlank) && /\p{Lu}\p{Ll}{2}/u.test(text);
  }
  const words = text.replace(/null|none|nil|nan|x/gi, " ");
  // Headings such as c1, c2, c3 are no words, but no cells either.
  const areHeadings = cells.every((cell) => /^([a-z]\d\d?)?$/i.test(cell)) && cells.some(Boolean);
  const isLettered = /^[A-Y\s.|,;_-]{16,}$/.test(text) && /[._].*[._]/.test(text);
  return (/\p{L}{2}/u.test(words) && !isLettered) || areHeadings;
}

/**
 * Whether a line is a size or an index, such as `9`, `9x9`, `9 3 3` or `12.`.
 * @param {Line} line
 */
export function isNumberLine({ text }) {
  return /^(\d{1,3}|\d\d?[.):]|(\d\d?) ?[x× ] ?\2|\d\d? (\d) \3)$/i.test(text.trim());
}
