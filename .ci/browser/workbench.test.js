import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { useTheme, visit } from "./browser.js";
import { THEMES, TOUCH } from "./site.js";

const PAGE = "full/workbench.html";

const cell = (root, name) => root.locator(`[role=gridcell][aria-label^="${name}:"]`);
const press = (root, name) => root.getByRole("button", { name, exact: true }).click();
const says = (root, words) => root.locator(".report").filter({ hasText: words }).waitFor();
const pick = (page, name) => page.getByLabel("Pick a puzzle").selectOption({ label: name });
const clickMark = (root, name, value) => cell(root, name).getByText(value, { exact: true }).click();
const ladder = (page) =>
  page
    .locator(".rung")
    .allInnerTexts()
    .then((all) => all.map((text) => text.trim()));

async function assertNoAxeFault(page, part) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((part) => window.axe.run(part, { preload: false }), part);
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

test("rules are switched, stepped and played to the stall, which is explained", () =>
  visit(PAGE, {}, async (page) => {
    assert.deepEqual(await ladder(page), ["27 known", "38 known", "39 known", "solved"]);
    await page.locator(".rung").nth(2).click();
    await says(page, /Stalled, with 39 cells known.*two places or more.*exactly one solution/);
    await press(page, "Switch on naked pairs");
    await says(page, "r7c3 and r7c5 need 1 and 7 between them");
    await page.getByLabel("Steps a second").selectOption("100");
    await press(page, "Play");
    await says(page, "Solved.");
    await page.getByRole("checkbox", { name: "Propagation" }).uncheck();
    await says(page, "Switch on propagation");

    await page.locator(".rung").first().click();
    await pick(page, "two-answers (9x9)");
    await says(page, /more than one solution: r4c1 can be [79] or [79]/);
    await pick(page, "hopeless (9x9)");
    await says(page, "has no solution, but these rules cannot see that");
  }));

test("a removal is refused, then proved after a counterexample", () =>
  visit(PAGE, {}, async (page) => {
    await page.locator(".rung").nth(2).click();
    await clickMark(page, "r7c3", "1");
    await says(page, "None of the four rules removes 1 from r7c3.");
    await press(page, "Try to prove it");
    await says(page, "Suppose that r7c3 is 1.");
    await page.keyboard.press("Escape");

    await clickMark(page, "r7c4", "1");
    await clickMark(page, "r7c3", "1");
    await press(page, "r7c3 needs a value");
    await says(page, "Not a proof yet: r7c4 can be 1, with 7 in r7c3.");
    await assertNoAxeFault(page, ".workbench");
    await clickMark(page, "r7c5", "1");
    await press(page, "r7c5 needs a value");
    await says(page, "Proof: r7c3 needs a value and r7c5 needs a value, which rules out 1 in r7c4.");
  }));

test("by keyboard alone, a guess fails, is taken back, and is undone", () =>
  visit(PAGE, {}, async (page) => {
    await page.getByLabel("or type or paste").fill("...... .14.6. 5..62. .6...1 .3.... .....4");
    await page.getByRole("checkbox", { name: "Hidden singles" }).press("Space");
    await page.getByRole("button", { name: "Guess" }).press("Enter");
    for (const key of ["Shift+Tab", "Shift+Tab", "Shift+Tab", "ArrowRight", "2"])
      await page.keyboard.press(key);
    await says(page, /Guess that r1c2 is 2\..*reach a contradiction/);
    await page.keyboard.press("+");
    await says(page, "r1c2 is 2, so no peer can be");
    for (const key of ["-", "Enter", "Enter"]) await page.keyboard.press(key);
    await says(page, "The latest guess has failed.");
    await page.keyboard.press("Enter");
    await says(page, /It failed, so r1c2 is not 2\..*solve the grid/);
    await page.keyboard.press("Enter");
    await says(page, "Solved, after 1 guess.");
    assert.equal(await page.locator("[role=grid]:focus").count(), 1, "the focus went with its button");
    await page.keyboard.press("Control+z");
    await page.keyboard.press("Control+z");
    await says(page, "Stalled");
    assert.equal(await cell(page, "r1c2").getAttribute("aria-label"), "r1c2: 2 5");
    assert.match(page.url(), /workbench\.html/, "an arrow key turned the page");
  }));

test("a bad puzzle is marked at its cell, and givens are typed into the grid", () =>
  visit(PAGE, {}, async (page) => {
    const box = page.getByLabel("or type or paste");
    await box.fill("12..\n..<.\n....\n....");
    assert.match(await page.locator(".note").innerText(), /^r2c3 is “<”/);
    assert.equal(await cell(page, "r2c3").locator(".wrong").count(), 1);
    await assertNoAxeFault(page, ".workbench");
    await press(page, "Go back to the last puzzle");
    await says(page, "Stalled, with 27 cells known");

    await pick(page, "empty (4x4)");
    await clickMark(page, "r1c1", "2");
    await page.keyboard.type("2......4...14..");
    await says(page, "Solved.");
    assert.equal(await box.inputValue(), "2... ...4 ...1 4...");
    await page.keyboard.press("4");
    await says(page, "r4c1 and r4c4 are given the same value, 4, in row 4.");
    await page.keyboard.press("Backspace");
    await says(page, "Solved.");
    await press(page, "Undo");
    await says(page, "are given the same value");
  }));

test("the address follows the step, and survives a reload, Back, Forward and a heading's link", () =>
  visit(PAGE, {}, async (page) => {
    await page.getByRole("slider").fill("3");
    const third = await page.locator(".report").innerText();
    await pick(page, "dominoes (9x9)");
    await page.getByRole("slider").fill("7");
    await page.waitForURL(/step=7/);
    await page.getByRole("link", { name: "Keys" }).last().click();
    await page.reload();
    assert.equal(await page.getByRole("slider").inputValue(), "7");
    await page.goBack();
    await page.goBack();
    await says(page, third);
    await page.goForward();
    assert.equal(await page.getByRole("slider").inputValue(), "7");
    assert.equal(await page.locator(".source option:checked").innerText(), "dominoes (9x9)");
    await page.goto(page.url().replace("&step", "&moves=p0R0&step"));
    assert.match(await page.locator(".note").innerText(), /^Move 1 in this link is broken/);
  }));

test("the page answers while a search that cannot finish is running", () =>
  visit(PAGE, {}, async (page) => {
    // Row 1 has ten places for eleven values. A search sees that only by trying every order.
    const rows = ["", "123456789AB", "6789AB....12345", "B....123456789A"];
    await page.getByLabel("or type or paste").fill(
      rows
        .map((row) => row.padEnd(25, "."))
        .join("")
        .padEnd(625, "."),
    );
    await says(page, "Counting the solutions");
    await press(page, "Go to the start");
    await press(page, "Go to the end");
    await says(page, "could not count the solutions");
  }));

test("a small workbench answers a finger, and hands its game to the whole page", () =>
  visit("full/why/propagation.html", TOUCH, async (page) => {
    const figure = page.locator("figure:has(.workbench)");
    await cell(figure, "r6c3").getByText("6").tap();
    await says(figure, "Stalled, with 34 cells known");
    await figure.locator(".pad").getByText("6").tap();
    await says(figure, "Solved.");
    await figure.getByRole("link").click();
    await page.waitForURL(/workbench\.html/);
    await says(page, "Solved.");
    assert.equal(await cell(page, "r6c3").getAttribute("aria-label"), "r6c3: 6, given");
  }));

for (const chapter of [
  "labs/1-grid",
  "labs/2-propagation",
  "labs/3-hidden-singles",
  "labs/4-backtracking",
  "why/propagation",
  "why/more-rules",
]) {
  test(`the exercise of ${chapter} is marked`, () =>
    visit(`full/${chapter}.html`, TOUCH, async (page) => {
      const exercise = page.locator(".exercise");
      const answer = (await exercise.locator("details strong").textContent()).match(/r\dc\d/g);
      const verdictOn = async (names) => {
        for (const name of names) await cell(exercise, name).locator("text").first().tap();
        await press(exercise, "Check");
        return exercise.locator(".verdict").innerText();
      };
      assert.match(
        await verdictOn(["r1c1", answer[0]]),
        /^Not yet\. You have 1 of the \d, and 1 that is wrong\.\s+.*r1c1/,
      );
      assert.equal(await cell(exercise, "r1c1").locator(".wrong").count(), 1);
      await assertNoAxeFault(page, ".exercise");
      assert.match(await verdictOn(answer.slice(1)), /^Not yet\. You have them all, and 1/);
      await exercise.getByRole("grid").focus();
      for (const key of [...Array(8).fill(["ArrowUp", "ArrowLeft"]).flat(), "Space"])
        await page.keyboard.press(key);
      assert.match(await verdictOn([]), /^Right\./);
    }));
}

test("the workbench can be read in every theme", () =>
  visit(PAGE, {}, async (page) => {
    for (const theme of THEMES) {
      await useTheme(page, theme);
      await clickMark(page, "r7c3", "1");
      await says(page, "Try to prove it");
      await assertNoAxeFault(page, ".workbench");
    }
  }));

test("typed text outlives Esc and a change of puzzle, and has no link until it is a puzzle", () =>
  visit(PAGE, {}, async (page) => {
    const box = page.getByLabel("or type or paste");
    await box.fill("53..7....\n6..19");
    await box.press("Escape");
    assert.equal(await box.inputValue(), "53..7....\n6..19");
    assert.equal(await page.getByRole("button", { name: "Copy link" }).getAttribute("aria-disabled"), "true");
    await pick(page, "dominoes (9x9)");
    await press(page, "Undo");
    assert.equal(await box.inputValue(), "53..7....\n6..19");
  }));

test("a corrected paste replaces the refused one, and a pasted row does not", () =>
  visit(PAGE, { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    const box = page.getByLabel("or type or paste");
    const paste = async (text) => {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await box.press("Control+v");
    };
    const rows = (await box.inputValue()).split(" ").map((row) => `| ${[...row].join(" ")} |`);
    await paste(rows.join("\n").replace("1", "q"));
    await says(page, "This is not a puzzle yet.");
    await paste(rows.join("\n"));
    assert.equal(await box.inputValue(), rows.join("\n"));
    await box.evaluate((area, end) => area.setSelectionRange(0, end), rows[0].length);
    const changed = rows[0].replace("1", ".");
    await paste(changed);
    assert.equal(await box.inputValue(), rows.with(0, changed).join("\n"));
  }));

test("with Givens, a click only picks a cell, and Start again restores the puzzle", () =>
  visit(PAGE, {}, async (page) => {
    const box = page.getByLabel("or type or paste");
    const puzzle = await box.inputValue();
    await press(page, "Givens");
    await clickMark(page, "r1c1", "1");
    await clickMark(page, "r1c2", "3");
    assert.equal(await box.inputValue(), puzzle);
    await press(page, "3");
    assert.equal(await box.inputValue(), puzzle.replace("1.2", "132"));
    await press(page, "Start again");
    assert.equal(await box.inputValue(), puzzle);
  }));

test("on a phone, the verdict is in view beside each control, and covers none that has the focus", () =>
  visit(PAGE, TOUCH, async (page) => {
    for (const selector of [
      "textarea",
      ".ladder input",
      ".steps button",
      "[role=grid]",
      ".tools button",
      ".pad button",
    ]) {
      const control = page.locator(`.workbench ${selector}`).first();
      await control.focus();
      const own = await control.boundingBox();
      const verdict = await page.locator(".sentence").boundingBox();
      assert.ok(verdict.y + verdict.height <= TOUCH.viewport.height + 1, selector);
      assert.ok(own.y + own.height <= verdict.y, selector);
    }
  }));
