import { readAddress } from "../model/address.mjs";
import { blankPuzzle, readPuzzle, repeatedGiven } from "../model/read.mjs";
import { lineOf } from "../model/shape.mjs";
import { button, element, setText } from "./dom.mjs";
/** @import { Session } from "../model/session.mjs" */
/** @import { Puzzle } from "../model/shape.mjs" */

/** Where a puzzle comes from, a list or a box to type in, and the link that takes it away. */
export class Source {
  /**
   * @param {[name: string, cells: string][]} puzzles
   * @param {(change: (session: Session) => void) => void} change
   * @param {() => string} link
   */
  constructor(puzzles, change, link) {
    const blanks = [4, 6, 9].map((size) => ["empty", lineOf(blankPuzzle(size))]);
    const options = [...blanks, ...puzzles].map(([name, cells]) => {
      const size = Math.sqrt(cells.length);
      return new Option(`${name} (${size}x${size})`, cells);
    });
    this.list = element("select", {}, element("option", { value: "", disabled: "" }, "your own"), ...options);
    this.list.addEventListener("change", () =>
      change((session) => {
        const { puzzle } = readPuzzle(this.list.value);
        session.setPuzzle(puzzle);
        if (!puzzle.givens.some(Boolean)) session.setTool("givens");
      }),
    );

    this.box = element("textarea", { spellcheck: "false", autocomplete: "off", autocapitalize: "off" });
    this.box.addEventListener("input", () => change((session) => take(session, this.box.value)));
    this.box.addEventListener("paste", ({ clipboardData }) => {
      // Something as long as a puzzle is meant to replace the one that is there.
      const isWhole = (clipboardData?.getData("text").length ?? 0) >= 16;
      if (isWhole && this.box.getAttribute("aria-invalid") === "false") this.box.select();
    });

    this.note = element("p", { class: "note", role: "status" });
    const share = button("Copy link", async () => {
      try {
        await navigator.clipboard.writeText(link());
        this.tell("Copied. The link holds the puzzle, the rules, your moves and the step.");
      } catch {
        this.tell(`The browser would not copy it. Here it is: ${link()}`);
      }
    });
    const picked = element("label", {}, "Pick a puzzle", this.list);
    const typed = element("label", { class: "typed" }, "or type or paste your own", this.box);
    this.element = element("div", { class: "source" }, picked, share, typed, this.note);
  }

  /** @param {Session} session */
  draw({ game: { puzzle }, misread, trouble }) {
    this.tell(misread?.fault?.message ?? trouble ?? repeatedGiven(puzzle)?.message ?? "", true);
    this.box.setAttribute("aria-invalid", String(misread !== undefined));
    const line = lineOf(puzzle);
    this.list.selectedIndex = Math.max(
      0,
      [...this.list.options].findIndex(({ value }) => value === line && !misread),
    );
    if (!misread && this.shown !== line + this.box.value) {
      // The reader's own layout stays, for as long as it says the same.
      const typed = readPuzzle(this.box.value);
      if (typed.fault || lineOf(typed.puzzle) !== line) this.box.value = inRows(puzzle);
      this.shown = line + this.box.value;
    }
    this.box.rows = Math.max(2, Math.min(this.box.value.split("\n").length, 9));
  }

  /** @param {string} text */
  tell(text, isWrong = false) {
    setText(this.note, text);
    this.note.classList.toggle("wrong", isWrong);
  }
}

/**
 * @param {Session} session
 * @param {string} text a puzzle, or a link
 */
function take(session, text) {
  const address = readAddress(text);
  if (address) return session.open(address);
  const reading = readPuzzle(text);
  if (reading.fault) session.misread = reading;
  else session.setPuzzle(reading.puzzle);
}

/** @param {Puzzle} puzzle */
const inRows = (puzzle) => lineOf(puzzle).replace(new RegExp(`.{${puzzle.shape.size}}(?!$)`, "g"), "$& ");
