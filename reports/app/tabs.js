// Tabs in a fragment that is replaced from time to time. The chosen one stays chosen.

import { all } from "./dom.js";

export class Tabs {
  #root;
  #chosen = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("click", ({ target }) => {
      const tab = this.#tabs.find((each) => target instanceof Node && each.contains(target));
      if (tab) this.#select(tab);
    });
    root.addEventListener("keydown", (event) => {
      const tabs = this.#tabs;
      const here = tabs.findIndex((tab) => tab === event.target);
      const next = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
      const tab = here < 0 || next === undefined ? undefined : tabs.at(next % tabs.length);
      if (!tab) return;
      event.preventDefault();
      this.#select(tab);
      tab.focus();
    });
  }

  /** Call it when the fragment has been replaced. */
  restore() {
    const tab = this.#tabs.find((each) => each.dataset.name === this.#chosen);
    if (tab) this.#select(tab);
  }

  get #tabs() {
    return all(this.#root, '[role="tab"]', HTMLButtonElement);
  }

  /** @param {HTMLButtonElement} chosen */
  #select(chosen) {
    this.#chosen = chosen.dataset.name ?? "";
    for (const tab of this.#tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      const panel = document.getElementById(tab.getAttribute("aria-controls") ?? "");
      panel?.toggleAttribute("hidden", tab !== chosen);
    }
  }
}
