// Reads what the example `rule-steps` printed, and fails unless the workbench does just the same.
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { Game } from "../../book/theme/workbench/model/game.mjs";
import { readPuzzle } from "../../book/theme/workbench/model/read.mjs";
import { RULES } from "../../book/theme/workbench/model/rules.mjs";
import { sentence } from "../../book/theme/workbench/model/words.mjs";

const describe = (step) =>
  sentence(step) + step.removed.map(({ cell, value }) => ` ${cell.name}=${value}`).join("");

let [puzzles, steps] = [0, 0];
for await (const line of createInterface({ input: process.stdin })) {
  const { puzzle: cells, runs } = JSON.parse(line);
  const games = RULES.map((_, index) => new Game(readPuzzle(cells).puzzle, RULES.slice(0, index + 1)));
  const ours = games.map((game) => ({ steps: game.steps.map(describe), outcome: game.outcome }));
  assert.deepEqual({ cells, runs: ours }, { cells, runs });
  // The small grids come from one run, and must end where the four separate runs do.
  const ladder = games[0].ladder().map(({ grid, outcome }) => [outcome, grid.left]);
  assert.deepEqual(
    ladder,
    games.map((game) => [game.outcome, game.sceneAt(game.end).grid.left]),
    cells,
  );
  puzzles += 1;
  steps += runs.reduce((sum, run) => sum + run.steps.length, 0);
}
assert.ok(puzzles > 0, "there was no puzzle to compare");
console.log(`${process.argv[2]}: the same ${steps} steps, in ${puzzles} puzzles`);
