import { MOST_NEEDS } from "../model/choices.mjs";
import { button, element, enable, setText } from "./dom.mjs";
/** @import { Grid } from "../model/grid.mjs" */
/** @import { Session, Tool } from "../model/session.mjs" */
/** @import { Cell, Need } from "../model/shape.mjs" */

/** @type {Record<Tool, [name: string, hint: string]>} */
const TOOLS = {
  remove: ["Remove", "a candidate to remove"],
  prove: ["Prove", "a candidate to prove wrong"],
  guess: ["Guess", "a candidate to try"],
  givens: ["Givens", "a given to add or remove"],
};

/**
 * @typedef {object} HandListener
 * @property {(tool: Tool) => void} setTool
 * @property {(value: number) => void} press a key of the pad
 * @property {(need: Need) => void} toggleNeed
 * @property {() => void} undo
 * @property {() => void} startAgain
 */

/** For playing by hand: the tools, a pad of values for the cursor's cell, and a proof's needs. */
export class Hand {
  /**
   * @param {Tool[]} tools
   * @param {HandListener} listener
   */
  constructor(tools, listener) {
    this.listener = listener;
    this.tools = new Map(tools.map((tool) => [tool, button(TOOLS[tool][0], () => listener.setTool(tool))]));
    this.undo = button("Undo", listener.undo);
    this.startAgain = button("Start again", listener.startAgain);
    this.hint = element("p", { class: "hint" });
    this.pad = element("div", { class: "pad", role: "group", "aria-label": "Values" });
    this.needs = element("div", { class: "needs", role: "group", "aria-label": "Needs" });
    const choice = element(
      "div",
      { class: "tools", role: "group", "aria-label": "Tools" },
      ...this.tools.values(),
    );
    const bar = element("div", { class: "bar" }, this.hint, this.undo, this.startAgain);
    const parts = tools.length > 1 ? [choice, bar] : [bar];
    this.element = element("div", { class: "hand" }, ...parts, this.pad, this.needs);
    /** @type {string[]} what the keys of the pad say */
    this.symbols = [];
  }

  /**
   * @param {Session} session
   * @param {Grid} grid
   * @param {Cell | undefined} cell
   * @param {number} picked the value whose needs are on offer, or 0
   */
  draw({ game, tool, draft, canUndo, canStartAgain }, grid, cell, picked) {
    for (const [own, control] of this.tools) control.setAttribute("aria-pressed", String(own === tool));
    enable(this.undo, canUndo);
    enable(this.startAgain, canStartAgain);
    const wanted = draft ? "a value, to see its needs" : TOOLS[tool][1];
    setText(this.hint, cell ? `In ${cell.name}, pick ${wanted}.` : `Pick a cell, and then ${wanted}.`);

    if (this.symbols !== grid.shape.symbols) {
      this.symbols = grid.shape.symbols;
      this.pad.replaceChildren(
        ...this.symbols.map((symbol, at) => button(symbol, () => this.listener.press(at + 1))),
      );
    }
    const pressed = cell && tool === "givens" ? game.puzzle.givens[cell.id] : picked;
    [...this.pad.children].forEach((key, at) => {
      const isLeft = cell !== undefined && grid.has(cell.need.candidates[at]);
      enable(key, isLeft || (cell !== undefined && (tool === "givens" || draft !== undefined)));
      key.classList.toggle("gone", !isLeft);
      key.setAttribute("aria-pressed", String(pressed === at + 1));
    });

    const ofUnits = cell?.need.candidates[picked - 1]?.needs.filter((need) => need.unit) ?? [];
    this.drawNeeds(draft?.needs ?? [], draft && cell ? [cell.need, ...ofUnits] : []);
  }

  /**
   * @param {Need[]} marked
   * @param {Need[]} offered
   */
  drawNeeds(marked, offered) {
    const focused = this.needs.querySelector(":focus")?.textContent;
    // The offered ones come first, so that none moves when it is pressed.
    const chips = [...new Set([...offered, ...marked])].map((need) => {
      const isMarked = marked.includes(need);
      const chip = button(need.name, () => this.listener.toggleNeed(need), {
        "aria-pressed": String(isMarked),
      });
      enable(chip, isMarked || marked.length < MOST_NEEDS);
      return chip;
    });
    this.needs.replaceChildren(...chips);
    chips.find((chip) => chip.textContent === focused)?.focus({ preventScroll: true });
  }
}
