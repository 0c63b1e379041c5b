// One Chromium for a file of tests. Any page that it opens fails its test on a console error.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { built } from "./site.js";

export * from "./site.js";

const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
after(() => browser.close());

/** Opens a built file with no network, runs `steps` on it, and then looks for errors. */
export async function visit(file, options, steps) {
  const context = await browser.newContext({ offline: true, ...options });
  try {
    const page = await context.newPage();
    const errors = [];
    const note = (error) => errors.push(`${page.url()}: ${error}`);
    page.setDefaultTimeout(120_000);
    page.on("pageerror", note);
    page.on("console", (message) => message.type() === "error" && note(message.text()));
    await page.goto(pathToFileURL(resolve(built, file)).href);
    await steps(page);
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
  }
}
