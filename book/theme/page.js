// Makes mdBook's page work by keyboard and in print.
"use strict";

(() => {
  /** Parts of a chapter in which an arrow key must never turn the page. */
  const PARTS = "figure, .quiz, .table-wrapper, pre";

  /** @param {HTMLElement} main */
  function keepArrowKeys(main) {
    // Now a click on a caption or a table gives it the focus, where the page would have had it.
    for (const part of main.querySelectorAll(PARTS)) {
      if (!part.hasAttribute("tabindex")) part.setAttribute("tabindex", "-1");
    }
    main.addEventListener("keydown", (event) => {
      if (event.key.startsWith("Arrow")) event.stopPropagation();
    });
  }

  /**
   * Puts a wide table or listing in the order of the Tab key, for as long as it scrolls.
   * @param {HTMLElement} main
   */
  function reachScrollers(main) {
    const observer = new ResizeObserver((entries) => {
      for (const { target } of entries) {
        target.setAttribute("tabindex", target.scrollWidth > target.clientWidth ? "0" : "-1");
      }
    });
    const observeAll = () => main.querySelectorAll(".table-wrapper, pre > code").forEach((box) => observer.observe(box));
    document.fonts.ready.then(observeAll);
  }

  /**
   * mdBook opens its table of contents with a label, which no key can press.
   * @param {HTMLElement} label
   */
  function makeButton(label) {
    label.role = "button";
    label.tabIndex = 0;
    label.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      label.click();
    });
  }

  /** Paper cannot be clicked, and not every browser lets CSS open a `details`. */
  function openForPrint() {
    const closed = document.querySelectorAll(".reveal:not([open])");
    closed.forEach((reveal) => reveal.setAttribute("open", ""));
    const close = () => closed.forEach((reveal) => reveal.removeAttribute("open"));
    window.addEventListener("afterprint", close, { once: true });
  }

  const main = document.querySelector("main");
  const sidebarToggle = document.getElementById("mdbook-sidebar-toggle");
  if (!main || !sidebarToggle) throw new Error("this is not the page that mdBook 0.5 makes");
  keepArrowKeys(main);
  reachScrollers(main);
  makeButton(sidebarToggle);
  window.addEventListener("beforeprint", openForPrint);
  // header.hbs can only put it after the table of contents, which is what it must skip.
  document.body.prepend(...document.querySelectorAll(".skip-link"));
})();
