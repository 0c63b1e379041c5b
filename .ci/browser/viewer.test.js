import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser.js";
import { PHONE } from "./site.js";

test("a 25x25 of 50,000 steps opens on its fault, and can be crossed both ways", () =>
  visit("viewer.html", {}, async (page) => {
    const say = () => page.locator(".say").innerText();
    const marks = () => page.locator(".lane .cell text").count();
    assert.equal(await page.locator("h1").innerText(), "<b>A title</b>");
    assert.match(await say(), /^Not justified: r25c25 lost P/);
    const [fault, board] = await Promise.all(
      [".lane .fault", ".lane .sudoku-board"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(fault.y + fault.height <= board.y + board.height, "the fault is scrolled into view");

    const atFault = await marks();
    await page.keyboard.press("Home");
    assert.equal(await marks(), 624 * 25 + 2);
    await page.keyboard.press("End");
    assert.match(await say(), /^At the end/);
    await page.locator(".to-fault").click();
    assert.equal(await marks(), atFault);
  }));

test("on a phone, the cell of each step is on the screen", () =>
  visit("viewer.html", PHONE, async (page) => {
    const waitUntilSeen = (selector) =>
      page.waitForFunction((selector) => {
        const { left, top, width, height } = document.querySelector(selector).getBoundingClientRect();
        return left >= 0 && top >= 0 && left + width <= innerWidth && top + height <= innerHeight;
      }, selector);
    await waitUntilSeen(".lane .fault");
    for (const step of ["1", "601", "1199"]) {
      await page.getByRole("slider").fill(step);
      await waitUntilSeen(".lane .cell circle");
      await waitUntilSeen(".controls");
    }
  }));

test("Space plays, even after a click on a button", () =>
  visit("small-viewer.html", {}, async (page) => {
    // With the clock stopped, the player cannot reach its end and stop by itself.
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.getByLabel("Step back").click();
    await page.keyboard.press("Space");
    assert.equal(await page.locator(".play").innerText(), "Pause");
    await page.locator("h1").click();
    await page.keyboard.press("Space");
    assert.equal(await page.locator(".play").innerText(), "Play");
  }));

test("a contradiction looks unlike a wrong step, and the legend has both", async () => {
  const look = (part) => part.evaluate((frame) => [getComputedStyle(frame).stroke, getComputedStyle(frame).strokeDasharray]);
  let contradiction;
  await visit("full/labs/4-backtracking.html", {}, async (page) => {
    await page.getByRole("slider").first().fill("5");
    contradiction = await look(page.locator(".lane .fault").first());
  });
  await visit("small-viewer.html", {}, async (page) => {
    const blamed = await look(page.locator(".lane .fault"));
    assert.ok(blamed[0] !== contradiction[0] && blamed[1] !== contradiction[1]);
    const sample = (hasText) => look(page.locator(".sudoku-legend > *", { hasText }).locator(".fault"));
    assert.deepEqual([await sample("contradiction"), await sample("is wrong")], [contradiction, blamed]);
  });
});
