// Replays the steps that the kit recorded. Nothing here knows a rule of Sudoku.
"use strict";

(() => {
  /**
   * Cells are numbered in reading order. A set of values is a number, with bit `v` for value `v`.
   * @typedef {[cell: number, values: number]} Candidates
   *
   * One position of the player. `flips` leads here from the last position, and also back again.
   * @typedef {[say: string, flips: Candidates[], shadedUnits: number[], evidence: number[],
   *   faults: number[], ringed: Candidates[], struck: Candidates[],
   *   verdict: "" | "contradiction" | "blamed"]} Frame
   *
   * The SVG of one value at its place in a cell.
   * @typedef {{plain: string, struck: string, ring: string}} Glyph
   *
   * The pieces of SVG that a cell is made from. parts.rs draws them.
   * @typedef {object} Parts
   * @property {string} shade
   * @property {string} noCandidates
   * @property {Record<string, string>} frames
   * @property {Glyph[]} large each value, for a cell that shows no other
   * @property {Glyph[]} small each value as a pencil mark
   *
   * @typedef {object} Recording
   * @property {Parts} parts
   * @property {number[][]} units the cells of each unit
   * @property {number[]} start each cell's candidates at position 0
   * @property {Frame[]} frames
   *
   * @typedef {{shaded: boolean, frame: string, values: number, ringed: number, struck: number}} Look
   */

  const STEPS_A_SECOND = [1, 2, 5, 20, 100];

  /**
   * @param {Element} parent
   * @param {string} selector
   */
  function find(parent, selector) {
    const found = parent.querySelector(selector);
    if (!(found instanceof HTMLElement)) throw new Error(`a player has no ${selector}`);
    return found;
  }

  /**
   * The inside of one cell. `write_cell` in picture.rs picks the same parts.
   * @param {Look} look
   * @param {Parts} parts
   */
  function assembleCell({ shaded, frame, values, ringed, struck }, parts) {
    const shown = values | struck;
    const isAlone = (shown & (shown - 1)) === 0;
    let svg = shaded ? parts.shade : "";
    if (frame) svg += parts.frames[frame];
    if (shown === 0) svg += parts.noCandidates;
    const glyphs = isAlone ? parts.large : parts.small;
    glyphs.forEach((glyph, value) => {
      const bit = 1 << value;
      if (!(shown & bit)) return;
      if (ringed & bit) svg += glyph.ring;
      svg += struck & bit ? glyph.struck : glyph.plain;
    });
    return svg;
  }

  /**
   * Scrolls a box, and never the page, so that `part` can be seen.
   * @param {Element | null} box
   * @param {Element | undefined} part
   */
  function keepInView(box, part) {
    if (!box || !part) return;
    const outer = box.getBoundingClientRect();
    const inner = part.getBoundingClientRect();
    if (inner.left < outer.left || inner.right > outer.right) {
      box.scrollLeft += inner.left - outer.left - outer.width / 2;
    }
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      box.scrollTop += inner.top - outer.top - outer.height / 2;
    }
  }

  /** One grid, its sentence and its tree of guesses. */
  class Lane {
    /** @param {Element} element */
    constructor(element) {
      this.element = element;
      /** @type {Recording} */
      this.recording = JSON.parse(find(element, "script").textContent ?? "");
      this.board = find(element, ".sudoku-board");
      this.say = find(element, ".say");
      this.tree = element.querySelector(".sudoku-tree");
      this.cells = [...element.querySelectorAll(".cell")];
      this.guesses = [...element.querySelectorAll("[data-grown]")].map((node) => {
        const number = (/** @type {string} */ name) => Number(node.getAttribute(`data-${name}`));
        return { node, cell: number("cell"), grown: number("grown"), cut: number("cut") };
      });
      this.values = [...this.recording.start];
      this.position = 0;
      /** What each cell last showed, so that only those that change are redrawn. */
      this.drawn = this.cells.map(() => "");
      /** @type {Element | undefined} The cell that the step is about. */
      this.current = undefined;
      // A box that scrolls must be within reach of the keyboard.
      for (const box of element.querySelectorAll(".wide, .sudoku-tree")) box.setAttribute("tabindex", "0");
    }

    /** @param {number} wanted */
    show(wanted) {
      const { frames } = this.recording;
      const target = Math.min(wanted, frames.length - 1);
      while (this.position !== target) {
        const crossed = this.position < target ? ++this.position : this.position--;
        for (const [cell, flipped] of frames[crossed][1]) this.values[cell] ^= flipped;
      }
      this.say.textContent = frames[target][0];
      for (const verdict of ["contradiction", "blamed"]) {
        this.element.classList.toggle(verdict, frames[target][7] === verdict);
      }
      this.drawGrid(frames[target], this.drawTree());
    }

    /** Returns the cells that hold a guess. */
    drawTree() {
      const standing = this.guesses.filter(({ node, grown, cut }) => {
        const state = this.position < grown ? "unborn" : this.position < cut ? "standing" : "cut";
        if (!node.classList.contains(state)) node.setAttribute("class", state);
        return state === "standing";
      });
      keepInView(this.tree, standing.at(-1)?.node.lastElementChild ?? undefined);
      return standing.map(({ cell }) => cell);
    }

    /**
     * @param {Frame} frame
     * @param {number[]} guessed
     */
    drawGrid([, , shadedUnits, evidence, faults, ringed, struck], guessed) {
      const looks = this.values.map((values) => {
        return { shaded: false, frame: "", values, ringed: 0, struck: 0 };
      });
      for (const unit of shadedUnits) {
        for (const cell of this.recording.units[unit]) looks[cell].shaded = true;
      }
      for (const cell of guessed) looks[cell].frame = "guess";
      for (const cell of evidence) looks[cell].frame = "evidence";
      for (const cell of faults) looks[cell].frame = "fault";
      for (const [cell, values] of ringed) looks[cell].ringed |= values;
      for (const [cell, values] of struck) looks[cell].struck |= values;
      looks.forEach((look, cell) => {
        const key = Object.values(look).join();
        if (this.drawn[cell] !== key) this.cells[cell].innerHTML = assembleCell(look, this.recording.parts);
        this.drawn[cell] = key;
      });
      this.current = this.cells[faults[0] ?? evidence[0] ?? ringed[0]?.[0] ?? struck[0]?.[0]];
      keepInView(this.board, this.current);
    }

    /** How far the solver is, in a few words. */
    progress() {
      const known = this.values.filter((values) => values > 0 && (values & (values - 1)) === 0);
      const hasEnded = this.position === this.recording.frames.length - 1;
      return `${known.length} known${hasEnded ? ", ended" : ""}`;
    }

    /** Ends a large grid's box where the screen ends, so that all that is in the box can be seen. */
    fitToScreen() {
      const fit = () => {
        this.board.style.setProperty("--above", `${this.board.getBoundingClientRect().top + scrollY}px`);
        keepInView(this.board, this.current);
      };
      fit();
      // A long introduction can leave too little of the first screen.
      this.board.scrollIntoView({ block: "nearest" });
      new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.body);
    }
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {string} icon an SVG path in a box 12 wide
   */
  function button(name, label, icon) {
    return `<button type="button" class="${name}" aria-label="${label}" title="${label}">
      <svg viewBox="0 0 12 12" aria-hidden="true"><path d="${icon}"/></svg></button>`;
  }

  /** @param {number} last */
  function controls(last) {
    const speeds = STEPS_A_SECOND.map((speed) => {
      return `<option value="${speed}"${speed === 2 ? " selected" : ""}>${speed}/s</option>`;
    });
    // Without autocomplete="off", Back would give the slider its old value, and not the figure.
    return `${button("first", "Go to the start", "M2 1V11M10 1L5 6L10 11")}
      ${button("back", "Step back", "M8 1L3 6L8 11")}
      <button type="button" class="play">Play</button>
      ${button("forward", "Step forward", "M4 1L9 6L4 11")}
      ${button("last", "Go to the end", "M10 1V11M2 1L7 6L2 11")}
      <select aria-label="Steps a second" title="Steps a second">${speeds.join("")}</select>
      <span class="seek"><input type="range" autocomplete="off" min="0" max="${last}" aria-label="Step"><span class="count"></span></span>`;
  }

  /**
   * Adds a button for each lane. A narrow screen shows only the chosen lane, at full width.
   * @param {Element} player
   * @param {Lane[]} lanes
   * @returns {HTMLElement[]} where each button says how far its lane is
   */
  function addLaneButtons(player, lanes) {
    const bar = document.createElement("div");
    bar.className = "lane-buttons";
    player.prepend(bar);
    const choose = (/** @type {Lane} */ chosen) =>
      lanes.forEach((lane, index) => {
        lane.element.classList.toggle("unchosen", lane !== chosen);
        bar.children[index].ariaPressed = String(lane === chosen);
      });
    const notes = lanes.map((lane) => {
      const choice = bar.appendChild(document.createElement("button"));
      choice.textContent = find(lane.element, ".title").textContent;
      choice.addEventListener("click", () => choose(lane));
      return choice.appendChild(document.createElement("small"));
    });
    choose(lanes[0]);
    return notes;
  }

  /** The controls, which move every lane together. */
  class Player {
    /** @param {HTMLElement} element */
    constructor(element) {
      this.lanes = [...element.querySelectorAll(".lane")].map((lane) => new Lane(lane));
      this.last = Math.max(...this.lanes.map((lane) => lane.recording.frames.length - 1));
      this.position = 0;
      this.timer = 0;

      const bar = find(element, ".controls");
      bar.insertAdjacentHTML("afterbegin", controls(this.last));
      bar.hidden = false;
      const areTitled = element.querySelectorAll(".title").length === this.lanes.length;
      this.notes = this.lanes.length > 1 && areTitled ? addLaneButtons(element, this.lanes) : [];
      this.slider = /** @type {HTMLInputElement} */ (find(bar, "input"));
      this.speed = /** @type {HTMLSelectElement} */ (find(bar, "select"));
      this.playButton = find(bar, ".play");
      this.count = find(bar, ".count");

      element.tabIndex = 0;
      this.listen(element);
      this.show(Number(element.dataset.opensAt));
      if (element.closest(".sudoku-page")) {
        if (element.querySelector(".wide")) this.lanes[0].fitToScreen();
        element.focus({ preventScroll: true });
      }
    }

    /** @param {HTMLElement} element */
    listen(element) {
      /** @type {[selector: string, key: string, target: () => number][]} */
      const moves = [
        [".first", "Home", () => 0],
        [".back", "ArrowLeft", () => this.position - 1],
        [".forward", "ArrowRight", () => this.position + 1],
        [".last", "End", () => this.last],
      ];
      for (const [selector, , target] of moves) {
        find(element, selector).addEventListener("click", () => this.stopAt(target()));
      }
      this.playButton.addEventListener("click", () => this.playOrPause());
      this.slider.addEventListener("input", () => this.stopAt(this.slider.valueAsNumber));
      element.addEventListener("click", ({ target, detail: mouseClicks }) => {
        if (!(target instanceof Element)) return;
        // The focus leaves the button, so that Space plays and does not press the button again.
        if (mouseClicks > 0 && target.closest("button")) element.focus({ preventScroll: true });
        const jump = target.closest("[data-grown], .to-fault");
        if (jump) this.stopAt(Number(jump.getAttribute("data-grown") ?? jump.getAttribute("value")));
      });
      const surroundings = /** @type {HTMLElement} */ (element.closest("figure, .sudoku-page") ?? element);
      surroundings.addEventListener("keydown", (event) => {
        if (event.altKey || event.ctrlKey || event.metaKey || event.target === this.speed) return;
        const takesSpace = event.target instanceof Element && event.target.matches("button, summary");
        const move = moves.find(([, key]) => key === event.key);
        if (move) this.stopAt(move[2]());
        else if (event.key === " " && !takesSpace) this.playOrPause();
        else return;
        event.preventDefault();
      });

      let beforePrint = 0;
      window.addEventListener("beforeprint", () => {
        beforePrint = this.position;
        this.stopAt(Number(element.dataset.still));
      });
      window.addEventListener("afterprint", () => this.show(beforePrint));
    }

    /** @param {number} wanted */
    show(wanted) {
      this.position = Math.max(0, Math.min(wanted, this.last));
      for (const lane of this.lanes) lane.show(this.position);
      this.notes.forEach((note, index) => (note.textContent = this.lanes[index].progress()));
      const ends = { 0: "Start", [this.last]: "End" };
      this.count.textContent = ends[this.position] ?? `${this.position} of ${this.last - 1}`;
      this.slider.valueAsNumber = this.position;
      this.slider.setAttribute("aria-valuetext", this.count.textContent);
    }

    /** @param {number} position */
    stopAt(position) {
      this.setPlaying(false);
      this.show(position);
    }

    playOrPause() {
      if (this.timer) return this.setPlaying(false);
      this.setPlaying(true);
      this.advanceTo(this.position === this.last ? 0 : this.position + 1);
    }

    /** @param {number} position */
    advanceTo(position) {
      if (position >= this.last) return this.stopAt(position);
      this.show(position);
      const delay = 1000 / Number(this.speed.value);
      this.timer = window.setTimeout(() => this.advanceTo(this.position + 1), delay);
    }

    /** @param {boolean} isPlaying */
    setPlaying(isPlaying) {
      window.clearTimeout(this.timer);
      this.timer = 0;
      this.playButton.textContent = isPlaying ? "Pause" : "Play";
      // A screen reader cannot keep up with a playing figure.
      for (const { say } of this.lanes) say.setAttribute("aria-live", isPlaying ? "off" : "polite");
    }
  }

  // A page may hold this script several times. A player that has a tabindex has been set up already.
  for (const element of document.querySelectorAll(".sudoku-player:not([tabindex])")) {
    if (element instanceof HTMLElement) new Player(element);
  }
})();
