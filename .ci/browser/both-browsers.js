// Runs a test in each browser, with Puppeteer. Playwright, which the other tests use, needs its own Firefox.
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import puppeteer from "puppeteer-core";

export const TIMEOUT = 60_000;
const TRIES = 3;

const onPath = (...names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();
const BROWSERS = {
  Chromium: () => ({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: process.getuid() === 0 ? ["--no-sandbox"] : [],
  }),
  Firefox: () => ({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr"),
    // Or else a navigation also waits for network events, and a file needs no network.
    networkEnabled: false,
    // Prefers dark pages. Chromium is told so for each page.
    extraPrefsFirefox: { "layout.css.prefers-color-scheme.content-override": 0 },
  }),
};

const timedOut = (error) =>
  error.name === "TimeoutError" || (error.name === "ProtocolError" && error.message.includes("timed out"));

async function inNewBrowser(name, steps) {
  const browser = await puppeteer.launch({ ...BROWSERS[name](), timeout: TIMEOUT, protocolTimeout: TIMEOUT });
  try {
    await steps(browser, name);
  } finally {
    await browser.close();
    // A browser that has stopped answering does not close.
    browser.process().kill("SIGKILL");
  }
}

/**
 * Now and then Firefox never answers a request to print or to wait for fonts. So a test that
 * times out starts again in a new browser. One that fails in any other way does not.
 */
export function testInBoth(title, steps) {
  for (const name of Object.keys(BROWSERS)) {
    test(`in ${name}, ${title}`, async (context) => {
      for (let tries = 1; ; tries++) {
        try {
          return await inNewBrowser(name, steps);
        } catch (error) {
          if (!timedOut(error) || tries === TRIES) throw error;
          context.diagnostic(`started again after: ${error.message}`);
        }
      }
    });
  }
}
