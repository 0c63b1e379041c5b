// The workbench's model, with no browser. same-steps.js compares its rules with the Rust ones.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { queryOf, readAddress } from "../../book/theme/workbench/model/address.mjs";
import { counterexample, twoSolutions } from "../../book/theme/workbench/model/choices.mjs";
import { Game } from "../../book/theme/workbench/model/game.mjs";
import { Grid } from "../../book/theme/workbench/model/grid.mjs";
import { replacesAll } from "../../book/theme/workbench/model/paste.mjs";
import { readPuzzle, repeatedGiven } from "../../book/theme/workbench/model/read.mjs";
import { reportOn } from "../../book/theme/workbench/model/report.mjs";
import { RULES } from "../../book/theme/workbench/model/rules.mjs";
import { Session } from "../../book/theme/workbench/model/session.mjs";
import { lineOf } from "../../book/theme/workbench/model/shape.mjs";
import { sentence } from "../../book/theme/workbench/model/words.mjs";

const course = readFileSync(new URL("../../puzzles.txt", import.meta.url), "utf8").split(/^(?=Puzzle: )/m);
const named = (name) => readPuzzle(course.find((text) => text.startsWith(`Puzzle: ${name}\n`))).puzzle;
const shared = `${process.env.SHARED}/puzzles`;
const withShared = { skip: !existsSync(shared) && `SKIPPED: the workbench on public puzzles, because ${shared} is missing` };
const table = (file) =>
  readFileSync(`${shared}/${file}`, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split("\t"));

function solutionsOf(grid) {
  const search = twoSolutions(grid);
  for (;;) {
    const { done, value } = search.next();
    if (done) return value;
  }
}

/** A seeded choice from a list. */
const chooser = (seed) => (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];

const LINE = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9.........";
const ROWS = LINE.match(/.{9}/g);
const fields = (separator, blank) =>
  ROWS.map((row) => [...row].map((cell) => cell.replace(".", blank)).join(separator));
const boxed = ROWS.map(
  (row) =>
    `| ${row
      .match(/.../g)
      .map((box) => [...box].join(" "))
      .join(" | ")} |`,
);
const border = "+-------+-------+-------+";

for (const [layout, text] of Object.entries({
  "one line": ` ${LINE}\n`,
  "zeros and a comment": `${LINE.replaceAll(".", "0")} # easy`,
  "rows with spaces between": ROWS.join(" "),
  "Windows' line ends and a title": `\ufeffGrid 01\r\n\r\n${ROWS.join("\r\n")}\r\n`,
  "a title as long as a row": `Sudoku 123\n${ROWS.join("\n")}`,
  "its size above it": `9\n${ROWS.join("\n")}`,
  "a wrapped line": LINE.match(/.{1,72}/g).join("\n"),
  borders: [border, ...boxed.slice(0, 3), border, ...boxed.slice(3), border].join("\n"),
  "dashes for blanks": ROWS.join("\n").replaceAll(".", "-"),
  "x for a blank": ROWS.join("\n").replaceAll(".", "x"),
  "a spreadsheet's tabs": `${fields("\t", "").join("\n")}\n`,
  semicolons: fields(";", "").join("\n"),
  "an array": `[[${fields(", ", "0").join("], [")}]]`,
  "an indented array": JSON.stringify(
    fields(",", "0").map((row) => row.split(",").map(Number)),
    null,
    2,
  ),
  "a quotation": ROWS.map((row) => `> ${row}`).join("\n"),
})) {
  test(`a puzzle is read with ${layout}`, () => {
    const { puzzle, fault } = readPuzzle(text);
    assert.deepEqual([fault?.message, lineOf(puzzle)], [undefined, LINE]);
  });
}

test("a bad puzzle gets a message at its cell", () => {
  for (const [text, cell, words] of [
    [LINE.replace("9", "q"), "r2c1", /r2c1 is “q”, which a 9x9 cannot hold/],
    [LINE.slice(0, 80), "r9c9", /80 cells, and a 9x9 has 81/],
    [`${LINE}.`, "r9c9", /82 cells, and a 9x9 has 81/],
    [LINE.slice(0, 16), "r2c8", /16 cells, and a 9x9 has 81/],
    [ROWS.with(2, "..18.64.").with(3, "...81.29..").join("\n"), "r3c9", /Row 3 has 8 cells, and needs 9/],
    [ROWS.join("\n").replaceAll(".", ""), "r1c4", /Row 1 has 3 cells, and needs 9.*It was read as “3 2 6”/],
    [`Killer Sudoku\n${LINE}`, undefined, /“Killer Sudoku” names other rules/],
    [ROWS.toSpliced(3, 0, "second band").join("\n"), undefined, /“second band” is not a row/],
    [ROWS.slice(0, 8).join("\n"), "r9c1", /8 rows, and a 9x9 has 9/],
    ["12..\n..5.\n....\n....", "r2c3", /“5”, which a 4x4 cannot hold. Write 1 to 4/],
    [Array(6).fill(".. .. ..").join("\n"), "r1c1", /boxes 3 cells wide/],
    [`${LINE}\n${LINE}`, undefined, /more than one puzzle/],
    [`${LINE} # --diagonals`, undefined, /no diagonals/],
    [".".repeat(1e6), undefined, /too long/],
    ["", undefined, /Type the rows/],
  ]) {
    const { fault } = readPuzzle(text);
    assert.match(fault?.message ?? "no fault", words);
    assert.equal(fault.cells[0]?.name, cell, fault.message);
  }
  assert.equal(
    repeatedGiven(named("repeated-given")).message,
    "r1c2 and r1c9 are given the same value, 6, in row 1.",
  );
  assert.equal(repeatedGiven(named("twins")), undefined);
});

test("a public file is read as its first puzzle, or refused", withShared, () => {
  let read = 0;
  for (const [file, , , first] of table("files/expected.tsv")) {
    const { puzzle, fault } = readPuzzle(readFileSync(`${shared}/files/${file}`, "utf8"));
    if (!fault) assert.equal(String(puzzle.givens), first, file);
    read += Number(!fault);
  }
  assert.ok(read >= 14, `only ${read} were read`);
});

test("solutions are counted as the public counts say", withShared, () => {
  for (const [cells, count] of table("sets/counts.tsv")) {
    const found = solutionsOf(Grid.of(readPuzzle(cells).puzzle));
    assert.equal(found?.length, Math.min(Number(count), 2), cells);
  }
});

test("a proof is right just when no choice of ways is free of clashes", () => {
  const game = new Game(named("twins"), ["propagation", "hidden-singles"]);
  const { grid } = game.sceneAt(game.end);
  const clash = (a, b) => a !== b && a.needs.some((need) => b.needs.includes(need));
  const isFree = (ways) => ways.every((a) => ways.every((b) => !clash(a, b)));
  const open = grid.shape.candidates.filter((it) => grid.has(it) && grid.count(it.cell.need) > 1);
  const choose = chooser(1);
  let proofs = 0;
  for (let round = 0; round < 10_000; round++) {
    const candidate = choose(open);
    // Each need is near the one before, or there would be almost no right proofs.
    const needs = [];
    for (let way = candidate; needs.length <= round % 4; way = choose(grid.ways(needs.at(-1)))) {
      needs.push(choose(choose(grid.ways(choose(way.needs))).needs));
    }
    const choices = needs.reduce(
      (all, need) => all.flatMap((ways) => grid.ways(need).map((way) => [...ways, way])),
      [[candidate]],
    );
    const found = counterexample(grid, candidate, needs);
    assert.equal(found !== undefined, choices.some(isFree));
    if (found)
      assert.ok(
        isFree([candidate, ...found]) && needs.every((need, at) => grid.ways(need).includes(found[at])),
      );
    else proofs += 1;
  }
  assert.ok(proofs > 10, `only ${proofs} proofs were right`);
});

test("in random play, only a guess loses the solution, and the address and Undo give back what was there", () => {
  const choose = chooser(7);
  const kinds = new Set();
  for (const name of ["four-clues", "six-at-a-loss", "twins", "third-wall", "thicket"]) {
    const session = new Session(new Game(named(name), RULES), "remove");
    const [solution] = solutionsOf(Grid.of(named(name)));
    const view = (shown) => {
      const { say, more, grid } = reportOn(shown, { switches: true, tools: [], solutions: "searching" });
      return { say, more, left: grid.left };
    };
    for (let turn = 0; turn < 150; turn++) {
      if (turn % 10 === 0) session.setRules(RULES.filter(() => choose([true, true, false])));
      session.goTo(choose([session.position + 1, session.position - 3, session.game.end, session.game.end]));
      const { game, position } = session;
      const { grid, guesses } = game.sceneAt(position);
      if (guesses.length === 0)
        assert.ok(
          solution.every((way) => grid.has(way)),
          queryOf(game, position),
        );

      const candidate = choose(grid.shape.candidates.filter((it) => grid.has(it)));
      session.setTool(choose(["remove", "prove", "guess"]));
      if (game.hasFailedAt(position)) session.refute();
      else session.choose(candidate);
      session.toggleNeed(choose(choose(choose(candidate.needs).candidates).needs));
      if (session.game === game) continue;
      kinds.add(session.game.moves.at(-1).kind);

      const copy = new Session(new Game(named(name), RULES), "remove");
      copy.open(readAddress(queryOf(session.game, session.position)));
      assert.deepEqual(view(copy), view(session));
      copy.undo();
      assert.deepEqual(
        [copy.game.moves.length, copy.game.rules],
        [session.game.moves.length - 1, session.game.rules],
      );
      const made = session.game;
      session.undo();
      assert.deepEqual([queryOf(session.game, 0), view(session).left], [queryOf(game, 0), grid.left]);
      session.open({ game: made, position: made.moves.at(-1).position });
    }
  }
  assert.deepEqual([...kinds].sort(), ["guess", "prove", "refute", "remove"]);
});

test("an address of format 1 keeps its meaning", () => {
  const puzzle = lineOf(named("first-wall"));
  const { game, position, trouble } = readAddress(
    `file:///any/where.html?v=1&puzzle=${puzzle}&rules=ph&moves=p34R590_p0P591-63&step=36#top`,
  );
  assert.deepEqual([trouble, position, game.outcome], [undefined, 36, "solved"]);
  const moves = game.moves.map(({ kind, candidate, needs }) => [
    kind,
    candidate.cell.name,
    candidate.value,
    needs[0]?.name,
  ]);
  assert.deepEqual(moves, [
    ["remove", "r8c3", 6, undefined],
    ["prove", "r8c3", 7, "row 8 needs its 1"],
  ]);
});

test("a broken address says what was left out", () => {
  const start = `?puzzle=${lineOf(named("first-wall"))}`;
  for (const [query, words] of [
    [`${start}&v=2`, /newer edition/],
    ["?puzzle=12", /puzzle in this link is broken. That is 2 cells/],
    [`${start}&moves=p34R590_nonsense`, /Move 2 in this link is broken/],
    [`${start}&moves=p34R585`, /Move 1/],
    [`${start}&moves=p34P591-64`, /Move 1/],
    [`${start}&moves=p34F590`, /Move 1/],
    [`${start}&moves=p35R590`, /Move 1/],
    [`${start}&moves=p34R9999`, /Move 1/],
  ]) {
    assert.match(readAddress(query).trouble ?? "no trouble", words, query);
  }
  assert.equal(readAddress("?search=peer"), undefined);
});

test("a puzzle keeps its alphabet, in its steps and in its link", () => {
  const row = (cells, between) => [...cells, ...Array(256 - cells.length).fill(".")].join(between);
  for (const [text, symbols] of [
    [row(["0", "9", "F"], ""), "0 9 F"],
    [`${row(["1", "9", "F"], "")} # --alphabet hex`, "1 9 F"],
    [row(["A", "J", "P"], ""), "A J P"],
    [`${row(["A", "B", "G"], "")} # --alphabet digits`, "A B G"],
    [row(["1", "10", "16"], ","), "1 10 16"],
  ]) {
    const game = new Game(readPuzzle(text).puzzle, ["propagation"]);
    const opened = readAddress(queryOf(game, 0)).game;
    assert.deepEqual(opened.puzzle.givens, game.puzzle.givens);
    assert.equal(opened.steps.map((step) => sentence(step).match(/ is (\w+),/)[1]).join(" "), symbols);
  }
});

/** A session with two guesses in it. */
function sessionWithWork() {
  const session = new Session(new Game(named("thicket"), ["propagation"]), "guess");
  for (const id of [1, 79]) {
    session.choose(
      session.game.sceneAt(session.position).grid.ways(session.game.puzzle.shape.cells[id].need)[0],
    );
  }
  assert.equal(session.game.moves.length, 2);
  return session;
}

test("whatever replaces the reader's moves, Undo brings them back and leaves the rules alone", () => {
  for (const replace of [
    (session) => {
      session.goTo(0);
      session.choose(session.game.puzzle.shape.cells[2].need.candidates[0]);
    },
    (session) => session.startAgain(),
    (session) => session.setPuzzle(named("twins")),
    (session) => session.setGiven(session.game.puzzle.shape.cells[0], 0),
    (session) => session.type(LINE, readPuzzle(LINE)),
    (session) => session.open(readAddress(`?puzzle=${LINE}`)),
  ]) {
    const session = sessionWithWork();
    const { puzzle, moves } = session.game;
    replace(session);
    assert.ok(session.game.moves.length < 2, String(replace));
    session.setRules(RULES);
    session.undo();
    assert.ok(session.game.puzzle === puzzle, String(replace));
    assert.deepEqual(
      session.game.moves.map((move) => move.candidate.id),
      moves.map((move) => move.candidate.id),
    );
    assert.deepEqual(session.game.rules, RULES);
  }
});

test("whatever replaces half-typed text, Undo brings it back", () => {
  for (const replace of [
    (session) => session.leaveText(),
    (session) => session.setPuzzle(named("twins")),
    (session) => session.setPuzzle(named("thicket")),
    (session) => session.open(readAddress(`?puzzle=${LINE}`)),
  ]) {
    const session = sessionWithWork();
    session.type("53..7", readPuzzle("53..7"));
    replace(session);
    assert.equal(session.misread, undefined);
    session.undo();
    assert.equal(session.misread?.text, "53..7", String(replace));
    session.leaveText();
    assert.equal(session.game.moves.length, 2);
    session.undo();
    assert.equal(session.game.moves.length, 1);
  }
});

test("a whole puzzle is pasted over the text, and a part of one is pasted into it", () => {
  const drawing = boxed.join("\n");
  const sixteen = "1...............\n".repeat(15);
  for (const [pasted, before, expected] of [
    [LINE, LINE.slice(1), true],
    [drawing, "53..7", true],
    [LINE.slice(1), drawing, true],
    [`?puzzle=${LINE}`, drawing, true],
    [boxed[8], drawing, false],
    [boxed[8], `${boxed.slice(0, 8).join("\n")}\n`, false],
    [boxed.slice(1).join("\n"), `${boxed[0]}\n`, false],
    [".2..............", sixteen, false],
  ]) {
    assert.equal(replacesAll(pasted, before, ""), expected, `${pasted} after ${before}`);
  }
});
