// The engine of the static site: Python in a worker, which takes one request at a time.
// A busy worker hears nothing, so a search is stopped by replacing it.

import { Refused, endSoonAfter } from "../engine.js";
import { keepOffline } from "./offline.js";

/** @import { Hear, Transport } from "../engine.js" */

const CANNOT_START =
  "the engine could not be loaded; check your connection, which the first visit needs, and that your browser is recent";
const PAUSES_MS = [1000, 4000]; // before each further try at loading it

class Python {
  isReady = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{hear: Hear, resolve: () => void, reject: (error: Error) => void} | undefined} */
  #waiting;

  constructor() {
    this.#worker.addEventListener("message", ({ data }) => {
      if (data.event) this.#waiting?.hear(JSON.parse(data.event));
      else if (data.failure) this.#fail(data.failure);
      else this.#waiting?.resolve();
    });
    this.#worker.addEventListener("error", () => this.#fail("its script did not load"));
    this.started = this.#wait(() => {}).then(() => {
      this.isReady = true;
    });
    this.started.catch(() => {}); // the first request reports it
  }

  /**
   * @param {string} request
   * @param {Hear} hear
   */
  run(request, hear) {
    this.#worker.postMessage(request);
    return this.#wait(hear);
  }

  end() {
    this.#worker.terminate();
    this.#waiting?.resolve();
  }

  /**
   * @param {Hear} hear
   * @returns {Promise<void>}
   */
  #wait(hear) {
    return new Promise((resolve, reject) => (this.#waiting = { hear, resolve, reject }));
  }

  /** @param {string} cause */
  #fail(cause) {
    const message = this.isReady ? "the search failed; it may have run out of memory" : CANNOT_START;
    this.#worker.terminate();
    this.#waiting?.reject(new Refused(`${message} (${cause})`));
  }
}

/** @returns {Transport} */
export function inWorker() {
  /** @type {Python | undefined} */
  let python;
  // The worker waits for the offline copy, or the first visit would download everything twice.
  let queue = keepOffline().then(() => {
    python = new Python();
  });

  /**
   * @param {Hear} hear
   * @param {AbortSignal} signal
   * @returns {Promise<Python>}
   */
  async function started(hear, signal, [pause, ...later] = PAUSES_MS) {
    const starting = (python ??= new Python());
    try {
      await starting.started;
      return starting;
    } catch (error) {
      if (!pause || signal.aborted) throw error;
      python = undefined;
      hear({ event: "progress", doing: "The download broke off. Trying again" });
      await new Promise((resolve) => setTimeout(resolve, pause));
      await keepOffline();
      return started(hear, signal, later);
    }
  }

  /** @type {Transport} */
  async function run(request, hear, signal) {
    if (signal.aborted) return;
    let spare = () => {};
    try {
      const running = await started(hear, signal);
      if (signal.aborted) return;
      spare = endSoonAfter(signal, () => {
        running.end();
        python = new Python();
      });
      await running.run(request, hear);
    } catch (error) {
      python = undefined;
      throw error;
    } finally {
      spare();
    }
  }

  return (request, hear, signal) => {
    if (!python?.isReady) hear({ event: "progress", doing: "Loading the engine" });
    const done = queue.then(() => run(request, hear, signal));
    queue = done.catch(() => {});
    return done;
  };
}
