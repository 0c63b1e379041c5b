import { element } from "./dom.mjs";
import { CELL, cellDrawing, cellLabel, emptyBoard, slotOf } from "./drawing.mjs";
/** @import { Marks } from "../model/marks.mjs" */
/** @import { Candidate, Cell, Puzzle } from "../model/shape.mjs" */

/**
 * @typedef {object} Picture
 * @property {Puzzle} puzzle
 * @property {(cell: Cell) => Candidate[]} candidatesOf
 * @property {Marks} marks
 * @property {number} [lit] a value to pick out
 *
 * @typedef {object} BoardListener
 * @property {(cell: Cell, candidate?: Candidate) => void} click with a candidate if a mouse was on one
 * @property {(cell: Cell, key: string) => boolean} key says whether the key was used
 * @property {() => void} [steer] the cursor has moved by keyboard
 * @property {(cell: Cell) => boolean} [aims] whether a mouse can choose among the cell's candidates
 */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** A grid with a cursor, for a mouse, a finger or a keyboard. */
export class Board {
  /**
   * @param {string} label
   * @param {BoardListener} listener
   * @param {Puzzle} puzzle
   */
  constructor(label, listener, puzzle) {
    this.label = label;
    this.listener = listener;
    this.element = element("div", { class: "board" });
    /** @type {Picture} */
    this.picture = { puzzle, candidatesOf: () => [], marks: {} };
    /** @type {Cell | undefined} */
    this.cursor = undefined;
    /** @type {{node: Element, drawn: string}[]} so that only cells that change are redrawn */
    this.cells = [];

    let isMouse = true;
    this.element.addEventListener("pointerdown", (event) => (isMouse = event.pointerType === "mouse"));
    this.element.addEventListener("click", (event) => {
      const { cell, candidate } = this.at(event);
      if (!cell) return;
      this.moveCursor(cell);
      // A pencil mark is too small for a finger.
      listener.click(cell, isMouse ? candidate : undefined);
      this.hover();
    });
    this.element.addEventListener(
      "pointermove",
      (event) => event.pointerType === "mouse" && this.hover(event),
    );
    this.element.addEventListener("pointerleave", () => this.hover());
    this.element.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (this.steer(event.key) || (this.cursor && listener.key(this.cursor, event.key)))
        event.preventDefault();
    });
    this.element.addEventListener("focusin", () => {
      if (!this.cursor && this.part("svg").matches(":focus-visible")) this.steer("ArrowUp");
    });
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {SVGSVGElement} */ (this.element.querySelector(selector));
  }

  focus() {
    this.part("svg").focus({ preventScroll: true });
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { puzzle, candidatesOf, marks, lit = 0 } = picture;
    const hasNewMarks = JSON.stringify(idsOf(marks)) !== JSON.stringify(idsOf(this.picture.marks));
    const hasNewShape = this.cells.length === 0 || puzzle.shape !== this.picture.puzzle.shape;
    this.picture = picture;
    if (hasNewShape) this.rebuild();
    for (const cell of puzzle.shape.cells) {
      const [slot, left] = [this.cells[cell.id], candidatesOf(cell)];
      const drawing = cellDrawing(cell, left, marks, lit);
      const isGiven = puzzle.givens[cell.id] > 0;
      if (slot.drawn === drawing + isGiven) continue;
      slot.drawn = drawing + isGiven;
      slot.node.innerHTML = drawing;
      slot.node.setAttribute("class", isGiven ? "cell given" : "cell");
      slot.node.setAttribute("aria-label", cellLabel(cell, left, marks, isGiven));
    }
    const first = idsOf(marks).at(-1);
    if (hasNewMarks && first !== undefined) this.reveal(first);
  }

  rebuild() {
    const { shape } = this.picture.puzzle;
    const hadFocus = this.element.contains(document.activeElement);
    this.element.innerHTML = emptyBoard(shape, `cell-${Math.random().toString(36).slice(2)}-`);
    this.part("svg").setAttribute("aria-label", this.label);
    this.cells = [...this.element.querySelectorAll("[role=gridcell]")].map((node) => ({ node, drawn: "" }));
    this.cursor = undefined;
    if (hadFocus) this.focus();
  }

  /** @param {Cell} cell */
  moveCursor(cell) {
    const { node } = this.cells[cell.id];
    this.cursor = cell;
    this.part(".cursor").setAttribute("transform", node.getAttribute("transform") ?? "");
    this.part("svg").setAttribute("aria-activedescendant", node.id);
    this.reveal(cell.id);
  }

  /**
   * Moves the cursor, and says whether `key` was an arrow.
   * @param {string} key
   */
  steer(key) {
    if (!(key in DIRECTIONS)) return false;
    const { size, cells } = this.picture.puzzle.shape;
    const [down, across] = this.cursor ? DIRECTIONS[key] : [0, 0];
    const id = this.cursor?.id ?? 0;
    const inside = (/** @type {number} */ line) => Math.max(0, Math.min(line, size - 1));
    this.moveCursor(cells[inside(Math.floor(id / size) + down) * size + inside((id % size) + across)]);
    this.listener.steer?.();
    return true;
  }

  /**
   * Scrolls a large grid, and never the page, so that a cell can be seen.
   * @param {number} id
   */
  reveal(id) {
    const box = this.element.querySelector(".wide");
    if (!box) return;
    const [outer, inner] = [box, this.cells[id].node].map((part) => part.getBoundingClientRect());
    if (inner.left < outer.left || inner.right > outer.right)
      box.scrollLeft += inner.left - outer.left - outer.width / 2;
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      box.scrollTop += inner.top - outer.top - outer.height / 2;
  }

  /**
   * What the pointer is on. `spot` is where that candidate is drawn.
   * @param {MouseEvent} event
   */
  at({ clientX, clientY }) {
    const { size, cells } = this.picture.puzzle.shape;
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.part("svg").getScreenCTM()?.inverse());
    const [column, row] = [point.x, point.y].map((along) => Math.floor(along / CELL));
    if (Math.min(row, column) < 0 || Math.max(row, column) >= size) return {};
    const cell = cells[row * size + column];
    const left = this.picture.candidatesOf(cell);
    const isLarge = this.cells[cell.id].node.querySelector(".large");
    for (const candidate of this.listener.aims?.(cell) ? left : []) {
      const { x, y, r } = isLarge ? { x: 30, y: 30, r: 18 } : slotOf(size, candidate.value);
      const spot = { cx: column * CELL + x, cy: row * CELL + y, r: r + 1 };
      if (Math.max(Math.abs(point.x - spot.cx), Math.abs(point.y - spot.cy)) <= r)
        return { cell, candidate, spot };
    }
    return { cell };
  }

  /**
   * Shows which candidate a click would choose.
   * @param {MouseEvent} [event]
   */
  hover(event) {
    const spot = (event && this.at(event).spot) ?? { r: 0 };
    for (const [name, value] of Object.entries(spot)) this.part(".hover").setAttribute(name, String(value));
  }
}

/**
 * The cells that `marks` point at, with the framed ones last.
 * @param {Marks} marks
 */
function idsOf({ struck = [], frames = {} }) {
  return [...struck.map(({ cell }) => cell), ...Object.values(frames).flat()].map(({ id }) => id);
}
