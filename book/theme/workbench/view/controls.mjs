import { button, element, enable } from "./dom.mjs";

const SPEEDS = [1, 2, 5, 20, 100];

/** The buttons and the slider that move through a game's steps, as on the book's other figures. */
export class Controls {
  /** @param {(position: number) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
    this.position = 0;
    this.end = 0;
    this.timer = 0;

    /** @type {(label: string, path: string, target: () => number) => HTMLElement} */
    const jump = (label, path, target) => {
      const made = button("", () => this.stopAt(target()), { "aria-label": label, title: label });
      made.innerHTML = `<svg viewBox="0 0 12 12" aria-hidden="true"><path d="${path}"/></svg>`;
      return made;
    };
    this.backward = [
      jump("Go to the start", "M2 1V11M10 1L5 6L10 11", () => 0),
      jump("Step back", "M8 1L3 6L8 11", () => this.position - 1),
    ];
    this.forward = [
      jump("Step forward", "M4 1L9 6L4 11", () => this.position + 1),
      jump("Go to the end", "M10 1V11M2 1L7 6L2 11", () => this.end),
    ];
    this.playButton = button("Play", () => this.playOrPause(), { class: "main" });
    const speeds = SPEEDS.map((speed) => new Option(`${speed}/s`, String(speed), false, speed === 5));
    this.speed = element("select", { "aria-label": "Steps a second", title: "Steps a second" }, ...speeds);
    this.slider = element("input", { type: "range", min: "0", "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.stopAt(this.slider.valueAsNumber));
    this.count = element("span", { class: "count" });
    const seek = element("span", { class: "seek" }, this.slider, this.count);
    this.element = element(
      "div",
      { class: "steps" },
      ...this.backward,
      this.playButton,
      ...this.forward,
      this.speed,
      seek,
    );
    this.element.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
      if (!(target instanceof HTMLButtonElement) || altKey || metaKey) return;
      if (key === "ArrowLeft") this.stopAt(this.position - 1);
      if (key === "ArrowRight") this.stopAt(this.position + 1);
    });
  }

  /**
   * @param {number} position
   * @param {number} end
   */
  draw(position, end) {
    [this.position, this.end] = [position, end];
    this.count.textContent = { 0: "Start", [end]: "End" }[position] ?? `${position} of ${end - 1}`;
    this.slider.max = String(end);
    this.slider.valueAsNumber = position;
    this.slider.setAttribute("aria-valuetext", this.count.textContent);
    for (const control of this.backward) enable(control, position > 0);
    for (const control of this.forward) enable(control, position < end);
  }

  /** @param {number} position */
  stopAt(position) {
    this.pause();
    this.goTo(position);
  }

  pause() {
    window.clearTimeout(this.timer);
    this.timer = 0;
    this.playButton.textContent = "Play";
  }

  playOrPause() {
    if (this.timer) return this.stopAt(this.position);
    this.playButton.textContent = "Pause";
    this.advanceTo(this.position === this.end ? 0 : this.position + 1);
  }

  /** @param {number} position */
  advanceTo(position) {
    if (position >= this.end) return this.stopAt(position);
    this.timer = window.setTimeout(() => this.advanceTo(position + 1), 1000 / Number(this.speed.value));
    this.goTo(position);
  }
}
