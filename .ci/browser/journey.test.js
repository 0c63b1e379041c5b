// A reader on a phone, in two browsers.
import assert from "node:assert/strict";
import axe from "axe-core";
import { answered, open, testInBoth } from "./browser.js";
import { TOUCH } from "./site.js";

const WORKBENCH = "full/workbench.html";
/** This is not one of the course's. */
const PUZZLE = ".....45.. .8.26...4 1.45..62. .1......8 .5.3.2.9. 4......1. .41..38.5 3...41.6. ..86.....";
const STALL = "Stalled, with 38 cells known and 173 candidates in all.";
const MOVE = "Allowed by hidden singles. r5c7 is the only place for 4 in row 5, so r5c7 is not 7.";

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
const cells = (page) =>
  page.locator("[role=gridcell]").evaluateAll((all) => all.map((cell) => cell.getAttribute("aria-label")));

testInBoth("a puzzle is pasted, stalled, taken further by hand, and shared", WORKBENCH, TOUCH, async (page, browserName) => {
  // A whole browser lets a page copy text when the reader taps, but the headless shell must be told to.
  if (browserName === "Chromium") await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  // Playwright's tap does nothing in an ordinary Firefox, so there the reader has a mouse.
  const tap = (part) => (browserName === "Chromium" ? part.tap() : part.click());
  const paste = async (tab) => {
    await tab.bringToFront();
    await tap(tab.locator("textarea"));
    await tab.keyboard.press("Control+v");
  };

  const elsewhere = await page.context().newPage();
  await elsewhere.evaluate((text) => document.body.append(text), PUZZLE);
  await elsewhere.keyboard.press("Control+a");
  await elsewhere.keyboard.press("Control+c");

  await paste(page);
  await shows(page, ".report", STALL);
  await shows(page, ".report", "exactly one solution");
  const stalled = await cells(page);

  await tap(page.locator('[aria-label^="r5c7:"]'));
  await tap(page.locator(".pad > :nth-child(7)"));
  await shows(page, ".report", MOVE);
  const moved = await cells(page);
  assert.deepEqual(
    moved.filter((cell) => !stalled.includes(cell)),
    ["r5c7: 4 7, 7 removed"],
  );
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    "the page is too wide",
  );

  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run("main", { preload: false }));
  assert.deepEqual(
    violations.map(({ id }) => id),
    [],
  );

  await tap(page.locator(".source button").first());
  await shows(page, ".note", "Copied");
  const link = await page.evaluate(() => location.href);
  const friend = await page.context().newPage();
  await answered("following the link", friend.goto(link));
  assert.deepEqual(await cells(friend), moved);
  await open(friend, WORKBENCH);
  await paste(friend);
  await shows(friend, ".report", MOVE);
  assert.deepEqual(await cells(friend), moved);

  await page.bringToFront();
  await answered("reloading", page.reload());
  assert.deepEqual(await cells(page), moved);
  await page.evaluate(() => history.back());
  await shows(page, ".report", STALL);
  assert.deepEqual(await cells(page), stalled);
});
