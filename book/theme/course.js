// Lets a reader point at things in a figure, and answer a question. The players come from the kit.
"use strict";

(() => {
  /**
   * Adds a button for each value, which dims all the others.
   * @param {Element} figure
   */
  function addSpotlight(figure) {
    const bar = document.createElement("div");
    bar.className = "spotlight";
    bar.setAttribute("role", "group");
    bar.setAttribute("aria-label", "Highlight one value");
    for (const symbol of figure.getAttribute("data-spotlight") ?? "") {
      const button = bar.appendChild(document.createElement("button"));
      button.textContent = symbol;
      button.ariaPressed = "false";
      button.addEventListener("click", () => {
        const isOn = button.ariaPressed === "false";
        for (const other of bar.children) other.ariaPressed = String(isOn && other === button);
        for (const digit of figure.querySelectorAll(".cell use")) {
          const matches = digit.getAttribute("href") === `#glyph-${symbol}`;
          digit.classList.toggle("lit", isOn && matches);
          digit.classList.toggle("dim", isOn && !matches);
        }
      });
    }
    figure.prepend(bar);
  }

  /**
   * Moves the figure's frame and shading to whichever cell the reader points or steers at.
   * @param {HTMLElement} figure
   */
  function addPeers(figure) {
    /** @type {number[][]} */
    const units = JSON.parse(figure.dataset.units ?? "[]");
    const cells = [...figure.querySelectorAll(".cell")];
    const [frame, shade] = [figure.querySelector(".evidence"), figure.querySelector(".shade")];
    const lines = figure.querySelector(".thick");
    if (!frame || !shade || !lines) throw new Error("a figure of peers needs a cell to start from");
    const size = units[0].length;
    let current = cells.findIndex((cell) => cell.contains(frame));

    /** @type {(row: number, column: number) => void} */
    const moveTo = (row, column) => {
      if (Math.min(row, column) < 0 || Math.max(row, column) >= size) return;
      current = row * size + column;
      for (const old of figure.querySelectorAll(".shade")) old.remove();
      cells[current].prepend(frame);
      for (const cell of new Set(units.filter((unit) => unit.includes(current)).flat())) {
        cells[cell].prepend(shade.cloneNode());
      }
    };
    const follow = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, top, width } = lines.getBoundingClientRect();
      const cellsAlong = (/** @type {number} */ pixels) => Math.floor((pixels / width) * size);
      moveTo(cellsAlong(clientY - top), cellsAlong(clientX - left));
    };
    figure.addEventListener("pointermove", follow);
    figure.addEventListener("pointerdown", follow);
    figure.tabIndex = 0;
    figure.addEventListener("keydown", (event) => {
      const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
      const step = Object.entries(steps).find(([key]) => key === event.key)?.[1];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      moveTo(Math.floor(current / size) + step[0], (current % size) + step[1]);
    });
  }

  /**
   * Puts the legend, folded, under a player or a workbench.
   * @param {Element} player
   */
  function addLegend(player) {
    const legend = document.querySelector("script.legend")?.textContent;
    const html = `<details class="legend"><summary>What the marks mean</summary>${legend}</details>`;
    if (legend) player.insertAdjacentHTML("afterend", html);
  }

  /**
   * Opens the text that would give a question away, once the reader has chosen an answer.
   * @param {Element} reveal
   */
  function openAfterAnswer(reveal) {
    const open = () => reveal.setAttribute("open", "");
    reveal.previousElementSibling?.addEventListener("toggle", open, { capture: true, once: true });
  }

  document.querySelectorAll("figure > :is(.sudoku-player, .workbench)").forEach(addLegend);
  document.querySelectorAll(".quiz + .reveal.answer").forEach(openAfterAnswer);
  document.querySelectorAll("[data-spotlight]").forEach(addSpotlight);
  for (const figure of document.querySelectorAll("[data-units]")) {
    if (figure instanceof HTMLElement) addPeers(figure);
  }
})();
