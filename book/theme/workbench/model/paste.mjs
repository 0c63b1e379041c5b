import { readAddress } from "./address.mjs";
import { readPuzzle } from "./read.mjs";

/** A paste with this share of a puzzle's cells is meant as a whole puzzle, even if it has a fault. */
const MOST_OF_A_PUZZLE = 0.8;

/**
 * Whether `pasted` is meant to replace all the text in the box, and not to go in at the cursor.
 * @param {string} pasted
 * @param {string} before the text before the cursor or the selection
 * @param {string} after the text after it
 */
export function replacesAll(pasted, before, after) {
  if (readAddress(pasted)) return true;
  const { puzzle, fault, found } = readPuzzle(pasted);
  const together = readPuzzle(before + pasted + after);
  // One row of a 16x16 can look like a whole 4x4.
  const isRow = found === 16 && together.puzzle.shape.size === 16;
  if (isRow || (fault && !together.fault)) return false;
  return found >= MOST_OF_A_PUZZLE * puzzle.shape.cells.length;
}
