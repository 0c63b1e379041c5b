// The built pages, and their themes.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";

/** What .ci/checks/30-book.sh has built. */
export const built = resolve(import.meta.dirname, "../../target/book-checks");

export const filesOf = (edition) => readdirSync(join(built, edition), { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name));
// The 404 page is written for a web server, and toc.html for a frame.
export const pagesOf = (edition) => filesOf(edition).filter((file) => /(?<!404|toc)\.html$/.test(file));
export const THEMES = ["light", "rust", "coal", "navy", "ayu"];
export const PHONE = { viewport: { width: 360, height: 740 } };

/** Firefox now and then never reports the end of a navigation between files, so it gets three tries. */
export async function navigate(go, tries = 3) {
  try {
    await go({ timeout: 30_000 });
  } catch (error) {
    if (error.name !== "TimeoutError" || tries === 1) throw error;
    await navigate(go, tries - 1);
  }
}

/** Loads the page again in one of mdBook's themes. */
export async function useTheme(page, theme) {
  await page.evaluate((theme) => localStorage.setItem("mdbook-theme", theme), theme);
  await navigate((options) => page.reload(options));
  await page.waitForSelector(`html.${theme}`);
}
