// Joins the workbench's model to its parts. book/builder/figure/workbench.rs writes the set-up.

import { queryOf } from "./model/address.mjs";
import { ALPHABETS } from "./model/alphabet.mjs";
import { twoSolutions } from "./model/choices.mjs";
import { Game } from "./model/game.mjs";
import { readPuzzle } from "./model/read.mjs";
import { reportOn } from "./model/report.mjs";
import { RULES } from "./model/rules.mjs";
import { Session } from "./model/session.mjs";
import { AddressBar } from "./view/address-bar.mjs";
import { Board } from "./view/board.mjs";
import { Controls } from "./view/controls.mjs";
import { button, element, mount, setText } from "./view/dom.mjs";
import { Hand } from "./view/hand.mjs";
import { Ladder } from "./view/ladder.mjs";
import { Source } from "./view/source.mjs";
/** @import { Context } from "./model/report.mjs" */
/** @import { Tool } from "./model/session.mjs" */
/** @import { Candidate, Cell } from "./model/shape.mjs" */

/**
 * @typedef {object} Setup
 * @property {string} puzzle
 * @property {number} rules how many are on at first
 * @property {boolean} switches
 * @property {Tool[]} tools
 * @property {[name: string, cells: string][]} puzzles to pick from; only the whole page has any
 */

/** How long a search may run before the page has its turn. */
const SLICE_MS = 10;

class Workbench {
  /**
   * @param {HTMLElement} root
   * @param {Setup} setup
   */
  constructor(root, { puzzle, rules, switches, tools, puzzles }) {
    const game = new Game(readPuzzle(puzzle).puzzle, RULES.slice(0, rules));
    const session = (this.session = new Session(game, tools[0]));
    /** @type {Context} */
    this.context = { switches, tools, solutions: "searching" };
    /** @type {Game | undefined} */
    this.drawnGame = undefined;
    /** @type {Candidate | undefined} while a proof is being made, the one whose needs are on offer */
    this.picked = undefined;

    /** @type {Board} */
    this.board = new Board(
      "The grid. Move with the arrow keys, and type a value to choose it.",
      {
        click: (_, candidate) => (candidate ? this.change(() => this.choose(candidate)) : this.draw()),
        key: (cell, key) => this.type(cell, key),
        steer: () => this.draw(),
        // With Givens, a click only picks the cell. Any spot in it would otherwise change the puzzle.
        aims: (cell) => session.tool !== "givens" && this.board.picture.candidatesOf(cell).length > 1,
      },
      game.puzzle,
    );
    this.controls = new Controls((position) => {
      session.goTo(position);
      this.draw();
    });
    this.hand = new Hand(tools, {
      setTool: (tool) => this.change(() => session.setTool(tool)),
      press: (value) => this.change(() => this.choose(this.board.cursor?.need.candidates[value - 1])),
      toggleNeed: (need) => this.change(() => session.toggleNeed(need)),
      undo: () => this.change(() => session.undo()),
      startAgain: () => this.change(() => session.startAgain()),
    });
    this.ladder = switches ? new Ladder((chosen) => this.change(() => session.setRules(chosen))) : undefined;
    if (puzzles.length > 0) {
      const link = () => new URL(queryOf(session.game, session.position), location.href).href;
      this.source = new Source(puzzles, (change) => this.change(change), link);
      this.addressBar = new AddressBar(game, (address) => this.change(() => session.open(address)));
    }
    this.say = element("p");
    this.more = element("p");
    this.words = element("div", {}, this.say, this.more);
    this.offer = button("", () => this.change(() => this.runOffer?.()), { class: "main" });
    /** @type {NodeListOf<HTMLAnchorElement>} a caption's link opens the whole page at the same place */
    this.links = (root.parentElement ?? root).querySelectorAll("a[href$='workbench.html']");

    const report = element("div", { class: "report" }, this.words, this.offer);
    const parts = [this.source, this.ladder, this.controls, this.board, this.hand];
    root.replaceChildren(
      element("div", { class: "parts" }, ...parts.flatMap((part) => part?.element ?? []), report),
    );
    root.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.change(() => session.cancel());
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.target === this.source?.box) return;
      // Or the browser would undo the last typing in the box as well.
      event.preventDefault();
      if (session.canUndo) this.change(() => session.undo());
    });
    if (this.addressBar) this.addressBar.restore();
    else this.draw();
  }

  /**
   * Everything that the reader does goes through here, except for moving between steps.
   * @param {(session: Session) => void} change
   */
  change(change) {
    const focused = document.activeElement;
    this.controls.pause();
    change(this.session);
    this.draw();
    const isGone = focused instanceof HTMLElement && (focused.hidden || !focused.isConnected);
    if (isGone && document.activeElement?.closest(".needs") === null) this.board.focus();
  }

  /** @param {Candidate} [candidate] */
  choose(candidate) {
    this.picked = this.session.draft && candidate;
    if (candidate && !this.picked) this.session.choose(candidate);
  }

  /**
   * Says whether the key was used.
   * @param {Cell} cell
   * @param {string} key
   */
  type(cell, key) {
    const { session, board, controls } = this;
    const { shape, givens } = session.game.puzzle;
    // A number above 9 has no key of its own, so A stands for 10.
    const keys = shape.alphabet === "numbers" ? ALPHABETS.digits : shape.symbols;
    const value = keys.indexOf(key.toUpperCase()) + 1;
    const candidate = cell.need.candidates[value - 1];
    if (session.tool === "givens" && (candidate || ["0", ".", "Backspace", "Delete"].includes(key))) {
      // The cursor moves as it does in text, so that a puzzle can be typed straight in.
      const target = key === "Backspace" && !givens[cell.id] ? (shape.cells[cell.id - 1] ?? cell) : cell;
      board.moveCursor(key.length === 1 ? (shape.cells[cell.id + 1] ?? cell) : target);
      this.change(() => session.setGiven(target, value));
    } else if (candidate) this.change(() => this.choose(candidate));
    else if (key === " ") controls.playOrPause();
    else if (key === "+" || key === "-") controls.stopAt(session.position + (key === "+" ? 1 : -1));
    else if (key === "Enter") (this.hand.needs.querySelector("button") ?? this.offer).focus();
    else return false;
    return true;
  }

  draw() {
    const { session, board, controls } = this;
    const { game, position, misread, draft } = session;
    if (game !== this.drawnGame) {
      this.drawnGame = game;
      this.ladder?.draw(game);
      this.context.solutions = "searching";
      if (game.outcome === "stalled") this.search(game, twoSolutions(game.sceneAt(game.end).grid));
    }
    const { grid, marks = {}, say, more = "", tone = "", offer } = reportOn(session, this.context);
    const puzzle = misread?.puzzle ?? game.puzzle;
    const picked = draft && this.picked?.cell === board.cursor ? (this.picked?.value ?? 0) : 0;
    const [only, second] = board.cursor ? grid.ways(board.cursor.need) : [];
    const lit = picked || (only && !second && !controls.timer ? only.value : 0);
    board.draw({ puzzle, candidatesOf: (cell) => grid.ways(cell.need), marks, lit });
    controls.draw(position, game.end);
    this.hand.draw(session, grid, board.cursor, picked);
    this.source?.draw(session);
    for (const part of [this.ladder, controls, board, this.hand])
      part?.element.toggleAttribute("inert", !!misread);

    // A screen reader cannot keep up with a playing figure.
    this.words.setAttribute("aria-live", controls.timer ? "off" : "polite");
    setText(this.say, say);
    setText(this.more, more);
    this.say.className = `sentence ${tone}`;
    this.offer.hidden = !offer;
    this.offer.textContent = offer?.label ?? "";
    this.runOffer = offer?.run;

    this.addressBar?.write(game, position);
    for (const link of this.links) link.search = queryOf(game, position);
  }

  /**
   * Counts the solutions at the stall, a slice at a time, for as long as `game` is the one shown.
   * @param {Game} game
   * @param {ReturnType<typeof twoSolutions>} search
   */
  search(game, search) {
    for (const until = performance.now() + SLICE_MS; performance.now() < until;) {
      const { done, value } = search.next();
      if (!done) continue;
      this.context.solutions = value ?? "gave up";
      return true;
    }
    window.setTimeout(() => game === this.drawnGame && this.search(game, search) && this.draw());
    return false;
  }
}

mount(".workbench", (root, setup) => new Workbench(root, setup));
