// Printing and accessibility, in each theme and in two browsers that both prefer dark pages.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { testInBoth, TIMEOUT } from "./both-browsers.js";
import { built, navigate, pagesOf, PHONE, THEMES, useTheme } from "./site.js";

/** Waits for the fonts. If a page has none, Firefox may say so only after one more layout. */
const fontsLoaded = (page) =>
  page.evaluate(async () => {
    const { ready } = document.fonts;
    const line = document.body.appendChild(document.createElement("hr"));
    line.getBoundingClientRect();
    line.remove();
    await ready;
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
  const sheets = execFileSync("pdftoppm", ["-gray", "-r", "50", "-"], { input: await page.pdf(), maxBuffer: 1e8 });
  return sheets.reduce((count, grey) => count + Number(grey < 128), 0);
}

function assertSameInk(one, other, message) {
  assert.ok(one > 3000 && Math.abs(one / other - 1) < 0.005, `${message}: ${one} and ${other}`);
}

const open = (page, file) => navigate((options) => page.goto(pathToFileURL(resolve(built, file)).href, options));

const testPage = (title, steps) =>
  testInBoth(title, async (browser, name) => {
    const page = await browser.newPage();
    page.setDefaultTimeout(TIMEOUT);
    await page.setViewport({ width: 1280, height: 720 });
    if (name === "Chromium") await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    await steps(page, name);
  });

testPage("every theme prints as the light one does, and has no serious fault", async (page) => {
  await open(page, "full/labs/2-propagation.html");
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

testPage("the print has what is folded, and no value's highlight", async (page) => {
  await open(page, "full/why/more-rules.html");
  const plain = await ink(page);
  await page.$eval(".spotlight button", (button) => button.click());
  await page.$$eval(".reveal", (all) => all.forEach((reveal) => (reveal.open = true)));
  assertSameInk(await ink(page), plain, "after and before");
});

testPage("a dark trace page prints as a light one does, and neither has a serious fault", async (page) => {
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

testPage("no page has a serious fault on a phone", async (page, name) => {
  await page.setViewport(PHONE.viewport);
  await open(page, "full/index.html");
  await useTheme(page, "light");
  // Firefox gets one page of each kind, to save a minute.
  const wanted = name === "Firefox" ? /(index|kit|workbench|4-backtracking|more-rules)\.html$/ : /(?<!print)\.html$/;
  for (const file of pagesOf("full").filter((file) => wanted.test(file))) {
    await open(page, file);
    assert.deepEqual(await faults(page), []);
  }
});
