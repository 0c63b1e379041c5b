// Opens built pages in Chromium and Firefox. The tests of a file share one browser of each kind.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";
import { addressOf } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContextOptions} Options */
/** @typedef {"Chromium" | "Firefox"} BrowserName */

const TIMEOUT_MS = 120_000;
const ANSWER_WITHIN_MS = 60_000;

const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

const LAUNCHERS = {
  Chromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell"),
      args: ["--disable-background-networking", "--disable-gpu"],
    }),
  // This channel drives an ordinary Firefox. Playwright 1.66 sends it a command that Firefox 153
  // does not know, so package.json names one version of Playwright.
  Firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
      // Prefers dark pages. Chromium is told so by the option `colorScheme`.
      firefoxUserPrefs: { "layout.css.prefers-color-scheme.content-override": 0 },
    }),
};

/** @type {Map<BrowserName, import("playwright-core").Browser>} */
const running = new Map();
after(() => Promise.all([...running.values()].map((browser) => browser.close())));

/**
 * Opens a built file and runs `steps` on it. An error on the console of any tab fails the test.
 * @param {string} file
 * @param {Options} options
 * @param {(page: Page, browserName: BrowserName) => Promise<unknown>} steps
 * @param {BrowserName} browserName
 */
export async function visit(file, options, steps, browserName = "Chromium") {
  if (!running.has(browserName)) running.set(browserName, await LAUNCHERS[browserName]());
  const context = await running.get(browserName).newContext({ offline: browserName === "Chromium", ...options });
  context.setDefaultTimeout(TIMEOUT_MS);
  const errors = [];
  context.on("weberror", (thrown) => errors.push(`${thrown.page()?.url()}: ${thrown.error()}`));
  context.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.page()?.url()}: ${message.text()}`);
  });
  try {
    const page = await context.newPage();
    await open(page, file);
    await steps(page, browserName);
    assert.deepEqual(errors, []);
  } finally {
    await answered("closing its tabs", context.close());
  }
}

/** Takes `page` to a built file. */
export const open = (page, file) => answered(`opening ${file}`, page.goto(addressOf(file)));

/** Loads `page` again in one of mdBook's themes. */
export async function useTheme(page, theme) {
  await page.evaluate((theme) => localStorage.setItem("mdbook-theme", theme), theme);
  await answered("reloading", page.reload());
  await page.waitForSelector(`html.${theme}`);
}

class NoAnswer extends Error {}

/**
 * Waits for a request that Firefox now and then never answers: to navigate, to print, or to wait
 * for fonts.
 * @template T
 * @param {string} activity
 * @param {Promise<T>} request
 */
export async function answered(activity, request) {
  let timer;
  const deadline = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new NoAnswer(`it never finished ${activity}`)), ANSWER_WITHIN_MS);
  });
  try {
    return await Promise.race([request, deadline]);
  } finally {
    clearTimeout(timer);
  }
}

/** Runs `visit` as a test in each browser. If Firefox gives no answer, a new Firefox gets one more try. */
export function testInBoth(title, file, options, steps) {
  test(`in Chromium, ${title}`, () => visit(file, options, steps, "Chromium"));
  test(`in Firefox, ${title}`, async (report) => {
    try {
      await visit(file, options, steps, "Firefox");
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      report.diagnostic(`RETRIED: "${title}" in Firefox, because ${error.message}`);
      await running.get("Firefox").close();
      running.delete("Firefox");
      await visit(file, options, steps, "Firefox");
    }
  });
}
