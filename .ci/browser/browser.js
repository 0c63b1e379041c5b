// One Chromium for a file of tests. Any page that it opens fails its test on a console error.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** What .ci/checks/30-book.sh has built. */
export const built = resolve(import.meta.dirname, "../../target/book-checks");

export const filesOf = (edition) => readdirSync(join(built, edition), { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name));
// The 404 page is written for a web server, and toc.html for a frame.
export const pagesOf = (edition) => filesOf(edition).filter((file) => /(?<!404|toc)\.html$/.test(file));
export const THEMES = ["light", "rust", "coal", "navy", "ayu"];
export const PHONE = { viewport: { width: 360, height: 740 } };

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

/** Loads the page again in one of mdBook's themes. */
export async function useTheme(page, theme) {
  await page.evaluate((theme) => localStorage.setItem("mdbook-theme", theme), theme);
  await page.reload();
  await page.locator(`html.${theme}`).waitFor();
}
