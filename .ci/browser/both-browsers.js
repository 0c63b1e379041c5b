// How Puppeteer starts each browser. Playwright, which the other tests use, needs its own Firefox.
import { execFileSync } from "node:child_process";

const onPath = (...names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();
export const BROWSERS = {
  Chromium: () => ({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: process.getuid() === 0 ? ["--no-sandbox"] : [],
  }),
  Firefox: () => ({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr"),
    // Or else a navigation also waits for network events, and a file needs no network.
    networkEnabled: false,
  }),
};
