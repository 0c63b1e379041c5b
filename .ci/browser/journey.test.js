// A reader on a phone, in two browsers.
import assert from "node:assert/strict";
import axe from "axe-core";
import { testInBoth, TIMEOUT } from "./both-browsers.js";
import { navigate } from "./site.js";

const WORKBENCH = new URL("../../target/book-checks/full/workbench.html", import.meta.url).href;
/** This is not one of the course's. */
const PUZZLE = ".....45.. .8.26...4 1.45..62. .1......8 .5.3.2.9. 4......1. .41..38.5 3...41.6. ..86.....";
const STALL = "Stalled, with 38 cells known and 173 candidates in all.";
const MOVE = "Allowed by hidden singles. r5c7 is the only place for 4 in row 5, so r5c7 is not 7.";

/** A tab 390 pixels wide, and what a reader can do in it. */
async function openTab(browser, address, errors) {
  const page = await browser.newPage();
  page.setDefaultTimeout(TIMEOUT);
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.setViewport({ width: 390, height: 844 });
  await navigate((options) => page.goto(address, options));
  const tap = async (selector) => {
    const { x, y } = await page.$eval(selector, (part) => {
      part.scrollIntoView({ block: "center", behavior: "instant" });
      const { left, top, width, height } = part.getBoundingClientRect();
      return { x: Math.round(left + width / 2), y: Math.round(top + height / 2) };
    });
    await page.touchscreen.tap(x, y);
  };
  const withControl = async (...keys) => {
    await page.keyboard.down("Control");
    for (const key of keys) await page.keyboard.press(key);
    await page.keyboard.up("Control");
  };
  const shows = async (selector, words) => {
    const has = (selector, words) => document.querySelector(selector)?.textContent.includes(words);
    await page.waitForFunction(has, { polling: 50 }, selector, words);
  };
  const paste = async () => {
    await tap("textarea");
    await withControl("v");
  };
  const cells = () =>
    page.$$eval("[role=gridcell]", (all) => all.map((cell) => cell.getAttribute("aria-label")));
  return { page, tap, withControl, shows, paste, cells };
}

testInBoth("a puzzle is pasted, stalled, taken further by hand, and shared", async (browser) => {
  const errors = [];

  const elsewhere = await openTab(browser, "about:blank", errors);
  await elsewhere.page.evaluate((text) => document.body.append(text), PUZZLE);
  await elsewhere.withControl("a", "c");

  const { page, tap, shows, paste, cells } = await openTab(browser, WORKBENCH, errors);
  await paste();
  await shows(".report", STALL);
  await shows(".report", "exactly one solution");
  const stalled = await cells();

  await tap('[aria-label^="r5c7:"]');
  await tap(".pad :nth-child(7)");
  await shows(".report", MOVE);
  const moved = await cells();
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

  await tap(".source button");
  await shows(".note", "Copied");
  const link = await page.evaluate(() => location.href);
  const follower = await openTab(browser, link, errors);
  assert.deepEqual(await follower.cells(), moved);
  const friend = await openTab(browser, WORKBENCH, errors);
  await friend.paste();
  await friend.shows(".report", MOVE);
  assert.deepEqual(await friend.cells(), moved);

  await page.bringToFront();
  await navigate((options) => page.reload(options));
  assert.deepEqual(await cells(), moved);
  await page.evaluate(() => history.back());
  await shows(".report", STALL);
  assert.deepEqual(await cells(), stalled);
  assert.deepEqual(errors, []);
});
