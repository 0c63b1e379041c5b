import { RULES } from "../model/rules.mjs";
import { capitalised, listed, ruleName } from "../model/words.mjs";
import { button, element } from "./dom.mjs";
import { CELL, linesOf } from "./drawing.mjs";
/** @import { Game } from "../model/game.mjs" */
/** @import { Grid } from "../model/grid.mjs" */
/** @import { Rule } from "../model/rules.mjs" */

/** A switch for each rule, and a small picture of how far the rules get with each one added. */
export class Ladder {
  /** @param {(rules: Rule[]) => void} setRules */
  constructor(setRules) {
    this.switches = RULES.map(() => element("input", { type: "checkbox" }));
    this.rungs = RULES.map((_, index) =>
      button("", () => setRules(RULES.slice(0, index + 1)), { class: "rung" }),
    );
    const columns = RULES.map((rule, index) => {
      const label = element("label", {}, this.switches[index], capitalised(ruleName(rule)));
      return element("div", {}, label, this.rungs[index]);
    });
    this.element = element("div", { class: "ladder", role: "group", "aria-label": "Rules" }, ...columns);
    this.element.addEventListener("change", () =>
      setRules(RULES.filter((_, at) => this.switches[at].checked)),
    );
  }

  /** @param {Game} game */
  draw(game) {
    game.ladder().forEach(({ rules, grid, outcome }, index) => {
      this.switches[index].checked = game.rules.includes(RULES[index]);
      const rung = this.rungs[index];
      const result = { solved: "solved", impossible: "no solution", stalled: `${grid.tally().known} known` }[
        outcome
      ];
      rung.innerHTML = `${thumbnail(grid, game.puzzle.givens)}<span class="${outcome}">${result}</span>`;
      rung.title = `With ${listed(rules.map(ruleName))}: ${result}`;
      rung.setAttribute("aria-label", rung.title);
      rung.setAttribute(
        "aria-pressed",
        String(String(rules) === String(RULES.filter((rule) => game.rules.includes(rule)))),
      );
    });
  }
}

/**
 * A square for each known cell.
 * @param {Grid} grid
 * @param {number[]} givens
 */
function thumbnail(grid, givens) {
  const { size, cells, boxWidth, boxHeight } = grid.shape;
  const squares = (/** @type {boolean} */ areGiven) =>
    cells
      .filter(({ id, need }) => grid.count(need) === 1 && givens[id] > 0 === areGiven)
      .map(({ id }) => `M${(id % size) * CELL + 8} ${Math.floor(id / size) * CELL + 8}h44v44h-44z`)
      .join("");
  return `<svg viewBox="0 0 ${size * CELL} ${size * CELL}" aria-hidden="true"><path class="givens" d="${squares(true)}"/>
    <path class="won" d="${squares(false)}"/><path class="boxes" d="${linesOf(size, boxWidth, boxHeight)}"/></svg>`;
}
