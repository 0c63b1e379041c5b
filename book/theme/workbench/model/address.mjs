// A game and a position, as the query of an address. book/src/maintainers/book.md has the format.

import { alphabetNamed } from "./alphabet.mjs";
import { Game } from "./game.mjs";
import { readPuzzle } from "./read.mjs";
import { RULES } from "./rules.mjs";
import { lineOf } from "./shape.mjs";
/** @import { Move } from "./game.mjs" */
/** @import { Rule } from "./rules.mjs" */
/** @import { Shape } from "./shape.mjs" */

/** @typedef {{game?: Game, position?: number, trouble?: string}} Address `trouble` is what was left out */

const FORMAT = "1";
/** @type {Record<string, Move["kind"]>} */
const KINDS = { R: "remove", P: "prove", G: "guess", F: "refute" };

/** @param {Rule[]} rules */
const initials = (rules) => rules.map((rule) => rule[0]).join("");

/** @param {string} letters */
const rulesOf = (letters) => RULES.filter((rule) => letters.includes(rule[0]));

/**
 * @param {Game} game
 * @param {number} position
 */
export function queryOf({ puzzle, rules, moves, end }, position) {
  const query = new URLSearchParams({ v: FORMAT, puzzle: lineOf(puzzle), rules: initials(rules) });
  if (puzzle.shape.alphabet !== "digits") query.set("alphabet", puzzle.shape.alphabet);
  const written = moves.map(({ rules, after, kind, candidate, needs }) => {
    const letter = Object.keys(KINDS).find((key) => KINDS[key] === kind);
    return `${initials(rules)}${after}${letter}${[candidate, ...needs].map(({ id }) => id).join("-")}`;
  });
  if (moves.length > 0) query.set("moves", written.join("_"));
  // This comes last, because a message program may drop a full stop from the end of a link.
  query.set("step", position === end ? "end" : String(position));
  return `?${query}`;
}

/**
 * What an address holds, if it has a puzzle.
 * @param {string} address
 * @returns {Address | undefined}
 */
export function readAddress(address) {
  const query = new URLSearchParams(address.match(/\?([^#\s]*)/)?.[1]);
  const cells = query.get("puzzle");
  if (cells === null) return undefined;
  if ((query.get("v") ?? FORMAT) !== FORMAT)
    return { trouble: "This link is from a newer edition of the book." };
  // The cells alone need not show their alphabet. Only a link that was typed by hand has no format.
  const alphabet = alphabetNamed(query.get("alphabet")) ?? (query.has("v") ? "digits" : undefined);
  const { puzzle, fault } = readPuzzle(cells, alphabet);
  if (fault) return { trouble: `The puzzle in this link is broken. ${fault.message}` };

  const written = query.get("moves")?.split("_") ?? [];
  const moves = written.map((move) => readMove(move, puzzle.shape));
  const readable = moves.slice(0, [...moves, undefined].indexOf(undefined));
  const game = new Game(
    puzzle,
    rulesOf(query.get("rules") ?? "p"),
    readable.filter((move) => !!move),
  );
  const step = query.get("step") ?? "";
  const position = /^\d+$/.test(step) ? Math.min(Number(step), game.end) : game.end;
  if (game.moves.length === written.length) return { game, position };
  const trouble = `Move ${game.moves.length + 1} in this link is broken, so the moves stop before it.`;
  return { game, position, trouble };
}

/**
 * @param {string} text
 * @param {Shape} shape
 * @returns {Move | undefined}
 */
function readMove(text, shape) {
  const [, letters, after, letter, ids] = text.match(/^([phln]*)(\d+)([RGF](?=\d+$)|P)(\d+(?:-\d+)*)$/) ?? [];
  if (!ids) return undefined;
  const [first, ...rest] = ids.split("-").map(Number);
  const [candidate, needs] = [shape.candidates[first], rest.map((id) => shape.needs[id])];
  if (!candidate || !needs.every(Boolean)) return undefined;
  return { rules: rulesOf(letters), after: Number(after), kind: KINDS[letter], candidate, needs };
}
