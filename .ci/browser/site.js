// The built pages, and the ways in which a reader sees them.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** What .ci/background/20-book.sh has built. */
export const built = resolve(import.meta.dirname, "../../target/book-checks");

/** The address of a file, whose path is absolute or counts from `built`. */
export const addressOf = (file) => pathToFileURL(resolve(built, file)).href;

export const filesOf = (edition) => readdirSync(join(built, edition), { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name));
// The 404 page is written for a web server, and toc.html for a frame.
export const pagesOf = (edition) => filesOf(edition).filter((file) => /(?<!404|toc)\.html$/.test(file));
export const THEMES = ["light", "rust", "coal", "navy", "ayu"];
export const PHONE = { viewport: { width: 360, height: 740 } };
export const TOUCH = { viewport: { width: 390, height: 844 }, hasTouch: true };
/** Words from a worked solution, and from the answers for check-off. */
export const ANSWERS = ["peers.extend(unit.cells())", "Why the other candidates can go"];
