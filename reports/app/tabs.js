// Tabs in a fragment that is replaced from time to time.

import { all } from "./dom.js";

export class Tabs {
  #root;

  /**
   * @param {HTMLElement} root
   * @param {(name: string) => void} chosen
   */
  constructor(root, chosen) {
    this.#root = root;
    root.addEventListener("click", ({ target }) => {
      const tab = this.#tabs.find((each) => target instanceof Node && each.contains(target));
      if (tab) chosen(tab.dataset.name ?? "");
    });
    root.addEventListener("keydown", (event) => {
      const tabs = this.#tabs;
      const here = tabs.findIndex((tab) => tab === event.target);
      const next = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
      const tab = here < 0 || next === undefined ? undefined : tabs.at(next % tabs.length);
      if (!tab) return;
      event.preventDefault();
      chosen(tab.dataset.name ?? "");
      tab.focus();
    });
  }

  get #tabs() {
    return all(this.#root, '[role="tab"]', HTMLButtonElement);
  }

  /** @param {string} name If there is no such tab, the one that is shown stays. */
  select(name) {
    const chosen = this.#tabs.find((each) => each.dataset.name === name);
    if (!chosen) return;
    for (const tab of this.#tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      const panel = document.getElementById(tab.getAttribute("aria-controls") ?? "");
      panel?.toggleAttribute("hidden", tab !== chosen);
    }
  }
}
