import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { pagesOf, PHONE, THEMES, useTheme, visit } from "./browser.js";

/** The serious and critical faults of the page, with all that can be opened on it open. */
async function faults(page, options = {}) {
  await page.evaluate(axe.source);
  return page.evaluate(async (options) => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    await document.fonts.ready;
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    // A grid is one image to a screen reader, and its thousands of parts would take minutes.
    for (const part of document.querySelectorAll('svg[role="img"] > *')) part.remove();
    const { violations } = await window.axe.run({ ...options, preload: false, resultTypes: ["violations"] });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, any }) => `${location.pathname}: ${id}: ${html} ${any[0]?.message}`));
  }, options);
}

test("axe finds no serious fault on any page, on a phone", () =>
  visit("full/index.html", PHONE, async (page) => {
    const found = [];
    for (const file of pagesOf("full").filter((file) => !file.endsWith("print.html"))) {
      await page.goto(pathToFileURL(file).href);
      found.push(...(await faults(page)));
    }
    assert.deepEqual(found, []);
  }));

test("axe finds no serious fault in any theme, on a wide screen", () =>
  visit("full/labs/2-propagation.html", {}, async (page) => {
    const found = [];
    for (const theme of THEMES) {
      await useTheme(page, theme);
      await page.getByRole("slider").nth(1).fill("5");
      found.push(...(await faults(page)).map((fault) => `${theme}: ${fault}`));
    }
    assert.deepEqual(found, []);
  }));

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no serious fault on a ${colorScheme} trace page`, () =>
    visit("small-viewer.html", { colorScheme }, async (page) => assert.deepEqual(await faults(page), [])));
}
