import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser.js";
import { PHONE } from "./site.js";

/** Whether mdBook got the key, on which it would turn the page. */
async function turnsThePage(page, key) {
  await page.evaluate(() => {
    window.keyArrived = false;
    // mdBook listens on the document too, so it is left with no page to turn to.
    document.querySelectorAll(".nav-chapters").forEach((link) => link.remove());
    document.addEventListener("keydown", () => (window.keyArrived = true), { once: true });
  });
  await page.keyboard.press(key);
  return page.evaluate(() => window.keyArrived);
}

test("an arrow key turns the page only when the reader is not in a part of it", () =>
  visit("full/why/propagation.html", PHONE, async (page) => {
    for (const part of ["figcaption", ".spotlight button", ".quiz > p", ".quiz summary", ".bars td", ".reveal:not(.answer) summary"]) {
      await page.locator(part).first().click();
      assert.equal(await turnsThePage(page, "ArrowRight"), false, part);
    }
    await page.locator("main > p").first().click();
    assert.equal(await turnsThePage(page, "ArrowRight"), true);
  }));

test("an arrow key on a player's caption takes a step", () =>
  visit("full/index.html", {}, async (page) => {
    await page.locator("figcaption").first().click();
    await page.keyboard.press("ArrowRight");
    assert.match(await page.locator(".count").first().innerText(), /^2 of/);
  }));

test("an arrow key scrolls a wide listing or table", () =>
  visit("full/labs/5-bitsets.html", { viewport: { width: 280, height: 600 } }, async (page) => {
    for (const selector of ['.table-wrapper[tabindex="0"]', 'pre > code[tabindex="0"]']) {
      await page.locator(selector).first().focus();
      assert.equal(await turnsThePage(page, "ArrowRight"), false, selector);
      await page.waitForFunction(() => document.activeElement.scrollLeft > 0);
    }
  }));

test("the first Tab offers to skip the table of contents", () =>
  visit("full/rules.html", {}, async (page) => {
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(":focus").innerText(), "Skip to the text");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    assert.equal(await page.locator("main :focus").count(), 1);
  }));

test("a key opens the table of contents on a phone", () =>
  visit("full/rules.html", PHONE, async (page) => {
    await page.getByRole("button", { name: "Toggle Table of Contents" }).press("Enter");
    await page.locator("#mdbook-sidebar").getByRole("link", { name: "Just enough Rust" }).waitFor();
  }));

test("after Back, the slider agrees with its figure", () =>
  visit("full/labs/2-propagation.html", {}, async (page) => {
    const player = page.locator(".sudoku-player").first();
    await player.getByRole("slider").fill("7");
    await page.getByRole("link", { name: "the next chapter", exact: true }).click();
    await page.waitForURL(/why/);
    await page.goBack();
    const slider = await player.getByRole("slider").inputValue();
    assert.match(await player.locator(".count").innerText(), new RegExp(`^${slider} of`));
  }));

test("Shift+Tab never puts the focus under the top bar", () =>
  visit("full/labs/2-propagation.html", PHONE, async (page) => {
    await page.locator("main a[href]").last().focus();
    let stops = 0;
    for (; stops < 60; stops++) {
      await page.keyboard.press("Shift+Tab");
      const focus = await page.evaluate(() => {
        const focused = document.querySelector("main :focus");
        const bar = document.getElementById("mdbook-menu-bar");
        return focused && { html: focused.outerHTML.slice(0, 80), room: focused.getBoundingClientRect().top - bar.offsetHeight };
      });
      if (!focus) break;
      assert.ok(focus.room >= 0, focus.html);
    }
    assert.ok(stops > 20);
  }));
