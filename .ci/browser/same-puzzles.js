// Holds the workbench's reader and the `sudoku` command, whose path is the argument, to one corpus.
// ROUNDS=20 tries more puzzles.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { readPuzzle } from "../../book/theme/workbench/model/read.mjs";
import { SURROUNDINGS, layoutsOf, sampleOf } from "./layouts.js";

const tools = resolve(import.meta.dirname, "../../labs/tools");
const KINDS = [
  "9 digits",
  "4 digits",
  "6 digits",
  "9 letters",
  "12 numbers",
  "16 digits",
  "16 hex",
  "16 letters",
];
const faults = [];
let texts = 0;
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/**
 * What each reader makes of a text: its values, or else why it was refused.
 * @param {string} text
 */
function readings(text) {
  texts += 1;
  const run = spawnSync(process.argv[2], ["convert", "--format", "numbers"], {
    input: text,
    encoding: "utf8",
  });
  assert.ok([0, 2].includes(run.status), `sudoku ended with ${run.status ?? run.error} on\n${text}`);
  const { puzzle, fault } = readPuzzle(text);
  // A comment that names the alphabet is no part of the values. One that names other rules is.
  const values = run.stdout.trim().replace(/ # --alphabet \w+$/, "");
  return {
    command: run.status === 0 ? { values } : { refusal: run.stderr.trim() },
    workbench: fault
      ? { refusal: fault.message }
      : { values: String(puzzle.givens), alphabet: puzzle.shape.alphabet },
  };
}

/**
 * An ordinary puzzle must be read by both. An awkward one may be refused, but never misread.
 * @param {string} name
 * @param {string} text
 * @param {import("./layouts.js").Sample} sample
 * @param {boolean} isAwkward
 */
function expectSample(name, text, { givens, alphabet }, isAwkward) {
  for (const [reader, reading] of Object.entries(readings(text))) {
    const isRight =
      reading.values === String(givens) && (isAwkward || (reading.alphabet ?? alphabet) === alphabet);
    if (!isRight && !(isAwkward && reading.refusal))
      faults.push(`${name}, in the ${reader}: ${JSON.stringify(reading)}\n${text}`);
  }
}

for (let round = 0; round < Number(process.env.ROUNDS ?? 1); round++) {
  for (const kind of KINDS) {
    const [size, alphabet] = kind.split(" ");
    for (const isAwkward of [false, true]) {
      const sample = sampleOf(Number(size), alphabet, random, isAwkward);
      // With no 0 given, nothing shows that the values count from it.
      if (alphabet === "hex" && !sample.givens.includes(1)) continue;
      for (const [layout, text] of Object.entries(layoutsOf(sample))) {
        const name = `${isAwkward ? "awkward " : ""}${kind} as ${layout}`;
        expectSample(name, text, sample, isAwkward);
        if (kind !== KINDS[0] || isAwkward) continue;
        for (const [what, surround] of Object.entries(SURROUNDINGS)) {
          expectSample(`${name}, with ${what}`, surround(text), sample, false);
        }
      }
    }
  }
}

// No word of the reader's list of variants lets a puzzle pass as a classic one.
const classic = sampleOf(9, "digits", random, false);
const variants = readFileSync(join(tools, "src/read/variants.txt"), "utf8").replace(/^#.*|^[^|]*\|/gm, "");
for (const word of new Set(variants.match(/\w+/g))) {
  for (const [reader, { values }] of Object.entries(readings(`${word} Sudoku\n${layoutsOf(classic).rows}`))) {
    if (values === String(classic.givens))
      faults.push(`the ${reader} takes ${word} Sudoku for a classic one`);
  }
}

// Where the workbench reads a file, `sudoku` reads that one puzzle from it too.
const folders = [join(tools, "tests/files")];
const publicFiles = `${process.env.SHARED}/puzzles/files`;
if (existsSync(publicFiles)) folders.push(publicFiles);
for (const file of folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))) {
  const { command, workbench } = readings(readFileSync(file, "utf8"));
  if (workbench.values && workbench.values !== command.values)
    faults.push(`${file}: ${JSON.stringify({ command, workbench })}`);
}

if (faults.length > 0) {
  console.error(faults.join("\n\n"));
  process.exit(1);
}
console.log(`the workbench and sudoku agree on ${texts} texts`);
