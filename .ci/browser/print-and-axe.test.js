// Printing and accessibility, in each theme and in two browsers that both prefer dark pages.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import axe from "axe-core";
import { answered, open, testInBoth, useTheme } from "./browser.js";
import { pagesOf, PHONE, THEMES } from "./site.js";

const DARK = { colorScheme: "dark" };

/** Waits for the fonts. If a page has none, Firefox may say so only after one more layout. */
function fontsLoaded(page) {
  const loaded = page.evaluate(async () => {
    const { ready } = document.fonts;
    const line = document.body.appendChild(document.createElement("hr"));
    line.getBoundingClientRect();
    line.remove();
    await ready;
  });
  return answered("loading fonts", loaded);
}

/** How many parts of the page reach past the right edge of the screen, with every fold open. */
const partsCutOff = (page) =>
  page.locator("main").evaluate((main) => {
    for (const details of main.querySelectorAll("details")) details.open = true;
    const isCutOff = (part) => part.getBoundingClientRect().right > innerWidth;
    return [...main.querySelectorAll("figure > *, details, p")].filter(isCutOff).length;
  });

/** The serious and critical faults of the page, with all that can be opened on it open. */
async function faults(page) {
  await page.evaluate(axe.source);
  await page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
  await fontsLoaded(page);
  return page.evaluate(async () => {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    // A grid is one image to a screen reader, and its thousands of parts would take minutes.
    for (const part of document.querySelectorAll('svg[role="img"] > *')) part.remove();
    const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, any }) => `${location.pathname}: ${id}: ${html} ${any[0]?.message}`));
  });
}

/** Prints the page, and counts the dark dots on all its sheets. */
async function ink(page) {
  await fontsLoaded(page);
  const pdf = await answered("printing", page.pdf());
  const sheets = execFileSync("pdftoppm", ["-gray", "-r", "50", "-"], { input: pdf, maxBuffer: 1e8 });
  return sheets.reduce((count, grey) => count + Number(grey < 128), 0);
}

function assertSameInk(one, other, message) {
  assert.ok(one > 3000 && Math.abs(one / other - 1) < 0.005, `${message}: ${one} and ${other}`);
}

testInBoth("every theme prints as the light one does, and has no serious fault", "full/labs/2-propagation.html", DARK, async (page) => {
  const inks = {};
  for (const theme of THEMES) {
    await useTheme(page, theme);
    inks[theme] = await ink(page);
    assertSameInk(inks[theme], inks.light, theme);
    // The second player then shows its contradiction.
    await page.$$eval(".sudoku-player .forward", ([, forward]) => [1, 2].forEach(() => forward.click()));
    await page.waitForSelector(".lane.contradiction");
    assert.deepEqual(await faults(page), [], theme);
  }
});

testInBoth("the print has what is folded, and no value's highlight", "full/why/more-rules.html", DARK, async (page) => {
  const plain = await ink(page);
  await page.$eval(".spotlight button", (button) => button.click());
  await page.$$eval(".reveal", (all) => all.forEach((reveal) => (reveal.open = true)));
  assertSameInk(await ink(page), plain, "after and before");
});

testInBoth("a dark trace page prints as a light one does, and neither has a serious fault", "small-viewer.html", DARK, async (page) => {
  const inks = [];
  for (const scheme of ["", "light"]) {
    await open(page, "small-viewer.html");
    assert.ok(await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches));
    await page.$eval("html", (html, scheme) => (html.style.colorScheme = scheme), scheme);
    inks.push(await ink(page));
    assert.deepEqual(await faults(page), []);
  }
  assertSameInk(...inks, "dark and light");
});

testInBoth("every page fits a phone, and has no serious fault", "full/index.html", PHONE, async (page, browserName) => {
  await useTheme(page, "light");
  // Firefox gets one page of each kind, to save a minute.
  const wanted = browserName === "Firefox" ? /(index|kit|workbench|4-backtracking|more-rules)\.html$/ : /(?<!print)\.html$/;
  const pages = pagesOf("full").filter((file) => wanted.test(file));
  assert.ok(pages.length >= (browserName === "Firefox" ? 5 : 16));
  for (const file of pages) {
    await open(page, file);
    assert.equal(await partsCutOff(page), 0, file);
    assert.deepEqual(await faults(page), []);
  }
});
