// The page that prints the whole book. It is slow to load, so these tests share two visits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser.js";
import { ANSWERS } from "./site.js";

const drawnByPlayers = (page) =>
  page.locator(".lane").evaluateAll((lanes) =>
    lanes.map((lane) => {
      const describe = (part) => {
        const attributes = [...part.attributes].filter(({ name }) => name !== "href");
        const text = part.getAttribute("href")?.replace("#glyph-", "") ?? part.textContent;
        return [text, ...attributes.map(({ name, value }) => `${name}=${value}`).sort()].join();
      };
      const parts = [...lane.querySelectorAll(".cell > *, .say, [data-grown]")];
      return parts.map((part) => (part.matches(".say") ? part.textContent : describe(part))).join("\n");
    }),
  );

const drawnByWorkbenches = (page) =>
  page.locator(":is(.workbench, .exercise) .sudoku-board").evaluateAll((boards) =>
    boards.map((board) => {
      const describe = (part) => {
        const text =
          part.matches("use, text") && (part.getAttribute("href")?.replace("#glyph-", "") ?? part.textContent);
        return [text, ...["class", "style", "x", "y", "d", "transform"].map((name) => part.getAttribute(name))].join();
      };
      return [board, ...board.querySelectorAll(".thin, .thick, .label, .cell, .cell > *")].map(describe).join("\n");
    }),
  );

test("the print page", async (group) => {
  let players;
  let workbenches;
  await visit("full/print.html", { javaScriptEnabled: false }, async (page) => {
    players = await drawnByPlayers(page);
    workbenches = await drawnByWorkbenches(page);

    await group.test("has still figures for a reader without scripts", async () => {
      assert.ok(players.length > 10);
      assert.ok(workbenches.length >= 10);
      assert.equal(await page.locator(".sudoku-player button:visible").count(), 0);
      assert.ok((await page.locator(".cell use.large").first().boundingBox()).width > 0);
    });

    await group.test("shows no answer", async () => {
      const held = await page.locator("main").textContent();
      const shown = await page.locator("main").innerText();
      for (const words of ANSWERS) assert.ok(held.includes(words) && !shown.includes(words), words);
      assert.match(shown, /Task 3: known_value/);
    });
  });

  await visit("full/print.html", {}, async (page) => {
    await group.test("has workbenches that the scripts draw just as the still figures", async () => {
      assert.equal(await page.locator("[role=grid]").count(), workbenches.length);
      assert.deepEqual(await drawnByWorkbenches(page), workbenches);
    });

    await group.test("has players that the script prints just as the still figures", async () => {
      assert.equal(await page.locator(".play").count(), await page.locator(".sudoku-player").count());
      await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
      assert.deepEqual(await drawnByPlayers(page), players);
    });
  });
});
