// How a puzzle spells its values. labs/tools/src/read/spelling.rs decides in the same way.

/** @typedef {"digits" | "hex" | "letters" | "numbers"} Alphabet */

/** @type {Record<Alphabet, string[]>} */
export const ALPHABETS = {
  digits: [..."123456789ABCDEFGHIJKLMNOP"],
  hex: [..."0123456789ABCDEFGHIJKLMNO"],
  letters: [..."ABCDEFGHIJKLMNOPQRSTUVWXY"],
  numbers: Array.from({ length: 25 }, (_, index) => String(index + 1)),
};

const BLANK = /^([._*+?·•□–—−-]|\.\.|--|__|-1|null|none|nil|nan|)$/i;

/**
 * @param {string | null | undefined} name
 * @returns {Alphabet | undefined}
 */
export function alphabetNamed(name) {
  return name && Object.hasOwn(ALPHABETS, name) ? /** @type {Alphabet} */ (name) : undefined;
}

/**
 * Whether a cell is a blank in a grid that counts from 1.
 * @param {string} cell
 */
export const isBlank = (cell) => BLANK.test(cell) || /^(00?|x)$/i.test(cell);

/**
 * The value of a cell: 0 for a blank, and NaN if a grid of this size has no such symbol.
 * @param {string} cell
 * @param {Alphabet} alphabet
 * @param {number} size
 */
export function valueIn(cell, alphabet, size) {
  const symbol = cell.toUpperCase().replace(/^0(?=\d$)/, "");
  const value = ALPHABETS[alphabet].indexOf(symbol) + 1;
  if (value >= 1 && value <= size) return value;
  return isBlank(cell) ? 0 : NaN;
}

/**
 * Whether some alphabet of a grid of this size has all these cells.
 * @param {string[]} cells
 * @param {number} size
 */
export function fitSize(cells, size) {
  /** @type {Alphabet[]} */
  const alphabets = ["digits", "numbers", "letters"];
  return alphabets.some((alphabet) => cells.every((cell) => valueIn(cell, alphabet, size) >= 0));
}

/**
 * The alphabet of a puzzle's cells. There is none if 0 could be a value or a second kind of blank.
 * @param {string[]} cells
 * @param {number} size
 * @returns {Alphabet | undefined}
 */
export function alphabetOf(cells, size) {
  const zeros = cells.filter((cell) => /^00?$/.test(cell)).length;
  const digits = cells.filter((cell) => /^0?[1-9]$/.test(cell));
  const numbers = cells.filter((cell) => /^[1-9]\d$/.test(cell));
  const letters = cells.filter((cell) => /^[a-wyz]$/i.test(cell));
  // A value comes at most once in each row, so more zeros than rows are blanks.
  const hasTwoBlanks = zeros >= 1 && zeros <= size && cells.filter(isBlank).length > zeros;
  const hasTop = [...digits, ...letters].some((cell) => parseInt(cell, 36) >= size);

  if (size <= 9) {
    if (new Set(letters).size > new Set(digits).size) return "letters";
    return hasTwoBlanks && !hasTop ? undefined : "digits";
  }
  if (letters.length > 0 && digits.length + numbers.length === 0 && !hasTwoBlanks) return "letters";
  const usual = numbers.length > letters.length ? "numbers" : "digits";
  if (usual === "digits" && !hasTop && (hasTwoBlanks || zeros === size)) return "hex";
  return hasTwoBlanks ? undefined : usual;
}
