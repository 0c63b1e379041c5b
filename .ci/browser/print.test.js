import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { THEMES, useTheme, visit } from "./browser.js";

/** Prints the page, and counts the dark dots on all its sheets. */
async function ink(page) {
  const sheets = execFileSync("pdftoppm", ["-gray", "-r", "50", "-"], { input: await page.pdf(), maxBuffer: 1e8 });
  return sheets.reduce((count, grey) => count + Number(grey < 128), 0);
}

const assertAlike = (one, other, message) => assert.ok(one > 5000 && Math.abs(one / other - 1) < 0.005, `${message}: ${one} and ${other}`);

test("every theme prints as the light one does", () =>
  visit("full/labs/2-propagation.html", {}, async (page) => {
    const light = await ink(page);
    for (const theme of THEMES.slice(1)) {
      await useTheme(page, theme);
      assertAlike(await ink(page), light, theme);
    }
  }));

test("a dark trace page prints as a light one does", async () => {
  const inks = [];
  for (const colorScheme of ["light", "dark"]) {
    await visit("small-viewer.html", { colorScheme }, async (page) => inks.push(await ink(page)));
  }
  assertAlike(...inks, "light and dark");
});

test("a value's highlight is not printed", () =>
  visit("full/why/more-rules.html", {}, async (page) => {
    const plain = await ink(page);
    await page.locator(".spotlight button").first().click();
    assertAlike(await ink(page), plain, "with and without");
  }));
