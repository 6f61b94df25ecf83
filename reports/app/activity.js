// One request at a time for a screen: it shows what the search is doing, and can stop it.

import { one } from "./dom.js";
import { announce } from "./notices.js";

/** @import { Engine, Hear } from "./engine.js" */

const QUIET_MS = 350; // an answer that comes sooner needs no sign of life

export class Activity {
  #root;
  #engine;
  #running = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {Engine} engine
   * @param {() => void} stopped Called when the user presses Stop.
   */
  constructor(root, engine, stopped) {
    this.#root = root;
    this.#engine = engine;
    one(root, "button", HTMLButtonElement).addEventListener("click", () => {
      this.cancel();
      stopped();
    });
  }

  cancel() {
    this.#running.abort();
    this.#root.hidden = true;
  }

  /**
   * As `Engine.request`. It cancels the request before, whose answer is then null.
   * @param {string} name
   * @param {Record<string, unknown>} fields
   * @param {Hear} hear
   */
  async request(name, fields, hear = () => {}) {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    const doing = one(this.#root, ".doing", HTMLElement);
    const seconds = one(this.#root, ".seconds", HTMLElement);
    const started = performance.now();
    doing.textContent = "Starting";
    const timer = setInterval(() => {
      if (this.#root.hidden) announce("Working on it");
      this.#root.hidden = false;
      seconds.textContent = `${Math.floor((performance.now() - started) / 1000)} s`;
    }, QUIET_MS);
    try {
      return await this.#engine.request(name, fields, {
        signal,
        hear(event) {
          if (event.event === "progress") doing.textContent = event.doing;
          else hear(event);
        },
      });
    } finally {
      clearInterval(timer);
      if (!signal.aborted) this.#root.hidden = true;
    }
  }
}
