import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { open, visit } from "./browser.js";
import { ANSWERS, built, filesOf, pagesOf, PHONE } from "./site.js";

test("every link in the built pages leads somewhere", () => {
  const idsByFile = new Map();
  const idsIn = (file) => {
    if (!idsByFile.has(file)) idsByFile.set(file, new Set(readFileSync(file, "utf8").match(/(?<= id=")[^"]*/g)));
    return idsByFile.get(file);
  };
  let followed = 0;
  for (const file of [...pagesOf("full"), ...pagesOf("week-2")]) {
    for (const [, href] of readFileSync(file, "utf8").matchAll(/<a [^>]*?href="([^":]*)"/g)) {
      const link = new URL(href, pathToFileURL(file));
      const id = decodeURIComponent(link.hash.slice(1));
      const ids = idsIn(fileURLToPath(link));
      assert.ok(!id || ids.has(id), `${file} links to ${href}`);
      followed += 1;
    }
  }
  assert.ok(followed > 100);
});

test("a figure steps by mouse and by keyboard, and plays to its end", () =>
  visit("full/labs/2-propagation.html", {}, async (page) => {
    const player = page.locator(".sudoku-player").first();
    const says = async (words) => assert.match(await player.locator(".say").innerText(), words);
    const corner = () => player.locator(".cell").nth(3).locator("text").allTextContents();
    await says(/^r1c1 is 2/);
    await player.getByLabel("Step forward").click();
    await says(/^r2c4 is 4/);
    assert.deepEqual(await corner(), ["1", "3", "4"]);
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await corner(), ["3"]);
    await page.keyboard.press("Home");
    assert.deepEqual(await corner(), ["1", "2", "3", "4"]);
    await player.getByRole("slider").fill("5");
    await player.getByLabel("Step back").click();
    await says(/^r4c1 is 4/);
    await player.getByLabel("Steps a second").selectOption("100");
    await player.getByRole("button", { name: "Play" }).click();
    await player.getByText("Solved.", { exact: true }).waitFor();
    assert.match(page.url(), /2-propagation/, "an arrow key turned the page");
  }));

test("the tree of guesses grows and is cut", () =>
  visit("full/labs/4-backtracking.html", {}, async (page) => {
    const player = page.locator(".sudoku-player").first();
    const states = () => player.locator("[data-grown]").evaluateAll((all) => all.map((g) => g.classList[0]));
    assert.deepEqual(await states(), ["unborn", "unborn"]);
    await player.getByLabel("Step forward").click();
    assert.deepEqual(await states(), ["standing", "unborn"]);
    await player.getByLabel("r1c2 = 5").locator("rect").click();
    assert.deepEqual(await states(), ["cut", "standing"]);
  }));

for (const javaScriptEnabled of [true, false]) {
  test(`a question explains each answer, with scripts ${javaScriptEnabled ? "on" : "off"}`, () =>
    visit("full/rules.html", { javaScriptEnabled }, async (page) => {
      const quiz = page.locator(".quiz");
      assert.doesNotMatch(await quiz.innerText(), /correct\./i);
      await quiz.getByText("24", { exact: true }).click();
      assert.match(await quiz.innerText(), /Not correct\. .*counted them twice/);
      await quiz.getByText("20", { exact: true }).click();
      assert.match(await quiz.innerText(), /Correct\. Eight in the row/);
    }));
}

test("a reader can point at a cell's peers", () =>
  visit("full/rules.html", {}, async (page) => {
    const figure = page.locator("[data-units]");
    await figure.locator("svg").click({ position: { x: 40, y: 40 } });
    await page.keyboard.press("ArrowRight");
    assert.equal(await figure.locator(".cell").nth(1).locator(".evidence").count(), 1);
    assert.equal(await figure.locator(".shade").count(), 21);
  }));

test("a reader can pick out one value", () =>
  visit("full/why/propagation.html", {}, async (page) => {
    const figure = page.locator("[data-spotlight]");
    await figure.getByRole("button", { name: "1" }).click();
    const litInRow8 = await figure.locator(".cell").evaluateAll((cells) =>
      cells.slice(63, 72).flatMap((cell, column) => (cell.querySelector(".lit") ? [column + 1] : [])),
    );
    assert.deepEqual(litInRow8, [3]);
  }));

test("search finds prose, and its excerpts are free of pencil marks", () =>
  visit("full/index.html", {}, async (page) => {
    await page.locator("#mdbook-search-toggle").click();
    await page.locator("#mdbook-searchbar").pressSequentially("triangle");
    const results = page.locator("#mdbook-searchresults");
    await results.getByRole("link", { name: /The wall, close up/ }).waitFor();
    const index = filesOf("full").find((file) => file.includes("searchindex"));
    assert.doesNotMatch(readFileSync(index, "utf8"), /1 2 3 4 5 6 7 8 9|c1 r1 c2/);
  }));

test("a student's edition holds no answer, and no checkpoint that is yet to come", () => {
  const textOf = (edition) => filesOf(edition).map((file) => readFileSync(file, "utf8")).join();
  const full = textOf("full");
  const student = textOf("week-2");
  const withheld = ["peers.extend(unit.cells())", "Answers for check-off", "Writing the book", "place_single"];
  for (const words of withheld) {
    assert.ok(full.includes(words) && !student.includes(words), words);
  }
  assert.ok(existsSync(join(built, "week-2/labs/2-propagation.html")));
});

test("the search knows no answer, and only its own page shows one", async () => {
  const index = readFileSync(filesOf("full").find((file) => file.includes("searchindex")), "utf8");
  assert.match(index, /labs\/1-grid\.html#task-3-known_value/);
  assert.doesNotMatch(index, /solutions\/\d[\w-]*\.html|check-off-answers\.html/);
  await visit("full/solutions/2-propagation.html", {}, async (page) => {
    assert.ok((await page.locator("main").innerText()).includes(ANSWERS[0]));
  });
});

for (const [file, answer] of [
  ["labs/2-propagation", "We have reached a fixed point"],
  ["why/propagation", "There is just no plan for all three"],
  ["why/more-rules", "on the second easiest line"],
]) {
  test(`${file} shows an answer only after the reader's own`, () =>
    visit(`full/${file}.html`, {}, async (page) => {
      assert.ok(!(await page.locator("main").innerText()).includes(answer));
      await page.locator(".quiz:has(+ .answer) summary").first().click();
      await page.getByText(answer).waitFor();
    }));
}

test("the figure of a triad strikes every 1 that its caption bans", () =>
  visit("full/sudoku/engine.html", {}, async (page) => {
    const figure = page.locator("figure", { hasText: "the framed triad" });
    const shadedOnes = figure.locator('.cell:has(.shade):not(:has(.evidence)) .small[href="#glyph-1"]');
    assert.deepEqual(await shadedOnes.evaluateAll((all) => all.map((one) => one.matches(".struck"))), [true, true, true]);
  }));

test("a task leads to the kit's reference", () =>
  visit("week-2/labs/1-grid.html", {}, async (page) => {
    await page.locator(".contract").nth(2).getByRole("link", { name: "Grid" }).click();
    assert.match(await page.locator(":target ~ dl").first().innerText(), /fn remove\(&mut self, cell: Cell, value: Value\) -> bool/);
  }));

test("every player has a legend, and a tree has a caption", () =>
  visit("full/labs/4-backtracking.html", {}, async (page) => {
    assert.equal(await page.locator("details.legend").count(), await page.locator(".sudoku-player").count());
    const figure = page.locator("figure").first();
    await figure.getByText("What the marks mean").click();
    await figure.locator(".sudoku-legend").getByText("a guess").waitFor();
    await figure.getByText(/^The tree of guesses\./).waitFor();
  }));

test("on a phone, a sentence stands by its controls, and each grid has the whole width", () =>
  visit("full/why/propagation.html", PHONE, async (page) => {
    for (const [lanes, last] of [[2, "backward"], [4, "naked pairs"]]) {
      const player = page.locator(".several");
      assert.equal(await player.locator(".lane-buttons button").count(), lanes);
      await player.getByRole("button", { name: last }).click();
      const lane = player.locator(".lane").last();
      const [controls, say, board] = await Promise.all(
        [player.locator(".controls"), lane.locator(".say"), lane.locator(".sudoku-board")].map((part) => part.boundingBox()),
      );
      assert.ok(say.y - controls.y < 250 && board.y + board.height - controls.y < PHONE.viewport.height - 50);
      assert.ok(board.width > 300);
      await page.goto(new URL("more-rules.html", page.url()).href);
    }
  }));

test("the search knows nothing that is folded away", () => {
  for (const edition of ["full", "week-2"]) {
    const index = readFileSync(filesOf(edition).find((file) => file.includes("searchindex")), "utf8");
    assert.ok(index.includes("Try for a minute or two"), "the open text is missing");
    // A hint, an answer, the reason for a choice, and an exercise's answer.
    for (const folded of ["Stop asking what the cell could be", "So r8c3 is 1", "counted them twice", "They have only 2 and 5"]) {
      assert.ok(pagesOf(edition).some((file) => readFileSync(file, "utf8").includes(folded)), folded);
      assert.ok(!index.includes(folded), folded);
    }
  }
});

test("on a phone, a table that is cut off says so", () =>
  visit("full/sudoku/puzzle-files.html", { viewport: { width: 280, height: 600 } }, async (page) => {
    for (const file of ["sudoku/puzzle-files.html", "labs/5-bitsets.html"]) {
      await open(page, `full/${file}`);
      await page.waitForFunction(() =>
        [...document.querySelectorAll(".table-wrapper")].every(
          (box) => box.scrollWidth > box.clientWidth === getComputedStyle(box, "::before").content.includes("Scroll"),
        ),
      );
    }
    assert.ok((await page.locator('.table-wrapper[tabindex="0"]').count()) > 0);
  }));
