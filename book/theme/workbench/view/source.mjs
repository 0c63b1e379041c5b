import { readAddress } from "../model/address.mjs";
import { replacesAll } from "../model/paste.mjs";
import { blankPuzzle, readPuzzle, repeatedGiven } from "../model/read.mjs";
import { isSamePuzzle, lineOf, range } from "../model/shape.mjs";
import { button, element, enable, setText } from "./dom.mjs";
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
      const { value, selectionStart, selectionEnd } = this.box;
      const pasted = clipboardData?.getData("text") ?? "";
      if (replacesAll(pasted, value.slice(0, selectionStart), value.slice(selectionEnd))) this.box.select();
    });

    this.note = element("p", { class: "note", role: "status" });
    this.share = button("Copy link", async () => {
      try {
        await navigator.clipboard.writeText(link());
        this.tell("Copied. The link holds the puzzle, the rules, your moves and the step.");
      } catch {
        this.tell(`The browser would not copy it. Here it is: ${link()}`);
      }
    });
    const picked = element("label", {}, "Pick a puzzle", this.list);
    const typed = element("label", { class: "typed" }, "or type or paste your own", this.box);
    this.element = element("div", { class: "source" }, picked, this.share, typed, this.note);
  }

  /** @param {Session} session */
  draw({ game: { puzzle }, misread, trouble }) {
    this.tell(misread?.fault?.message ?? trouble ?? repeatedGiven(puzzle)?.message ?? "", true);
    this.box.setAttribute("aria-invalid", String(misread !== undefined));
    // The link would hold the last puzzle, and not the one in the box.
    enable(this.share, misread === undefined);
    if (misread && this.box.value !== misread.text) this.box.value = misread.text;
    const line = lineOf(puzzle);
    this.list.selectedIndex = Math.max(
      0,
      [...this.list.options].findIndex(({ value }) => value === line && !misread),
    );
    if (!misread && this.shown !== puzzle.shape.alphabet + line + this.box.value) {
      // The reader's own layout stays, for as long as it says the same.
      if (!readsAs(this.box.value, puzzle)) this.box.value = textOf(puzzle);
      this.shown = puzzle.shape.alphabet + line + this.box.value;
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
  if (address) session.open(address);
  else session.type(text, readPuzzle(text));
}

/** @type {(text: string, puzzle: Puzzle) => boolean} */
function readsAs(text, puzzle) {
  const reading = readPuzzle(text);
  return !reading.fault && isSamePuzzle(reading.puzzle, puzzle);
}

/**
 * The rows of a puzzle, with its alphabet if they do not show it.
 * @param {Puzzle} puzzle
 */
function textOf(puzzle) {
  const { shape, givens } = puzzle;
  const { size, alphabet } = shape;
  const rows = range(size).map((row) =>
    lineOf({ shape, givens: givens.slice(row * size, (row + 1) * size) }),
  );
  const text = rows.join(alphabet === "numbers" ? "\n" : " ");
  return readsAs(text, puzzle) ? text : `${text} # --alphabet ${alphabet}`;
}
