/**
 * An element with these attributes and children. A string among the children stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {() => void} press
 * @param {Record<string, string>} attributes
 */
export function button(text, press, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, text);
  made.addEventListener("click", () => made.getAttribute("aria-disabled") !== "true" && press());
  return made;
}

/**
 * A button with the `disabled` attribute would lose the keyboard's focus.
 * @param {Element} control
 * @param {boolean} isEnabled
 */
export const enable = (control, isEnabled) => control.setAttribute("aria-disabled", String(!isEnabled));

/**
 * A screen reader reads a live region again whenever it is set, even to the same words.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Starts each widget that matches `selector`, with the JSON that the book's builder put in it.
 * @param {string} selector
 * @param {(root: HTMLElement, setup: any) => void} start
 */
export function mount(selector, start) {
  // The print page holds a script once for each chapter that uses it.
  for (const root of document.querySelectorAll(`${selector}:not(.live)`)) {
    if (!(root instanceof HTMLElement)) continue;
    root.classList.add("live");
    start(root, JSON.parse(root.querySelector("script")?.textContent ?? ""));
  }
}
