// Requests to the Python service, wherever it runs. tutor/app/service.py is the other end.

/** @typedef {{event: string} & Record<string, any>} ServiceEvent */
/** @typedef {(event: ServiceEvent) => void} Hear */

/**
 * It carries one request, and passes on its events. An aborted `signal` ends the search.
 * @typedef {(request: string, hear: Hear, signal: AbortSignal) => Promise<void>} Transport
 */

/** Why there is no answer, in the command line's words, and the fields that are to blame. */
export class Refused extends Error {
  /**
   * @param {string} message
   * @param {string[]} fields
   */
  constructor(message, fields = []) {
    super(message);
    this.fields = fields;
  }
}

export class Engine {
  #transport;

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  /**
   * The answer, or null if the request was stopped. Any failure is a `Refused`.
   * @param {string} name
   * @param {Record<string, unknown>} fields
   * @param {{hear?: Hear, signal?: AbortSignal}} options
   * @returns {Promise<ServiceEvent | null>}
   */
  request(name, fields, { hear = () => {}, signal = new AbortController().signal } = {}) {
    return new Promise((resolve, reject) => {
      if (signal.aborted) return resolve(null);
      signal.addEventListener("abort", () => resolve(null));
      /** @type {Hear} */
      const sort = (event) => {
        if (event.event === "answer") resolve(event);
        else if (event.event === "error") reject(new Refused(event.message, event.fields));
        else if (!signal.aborted) hear(event);
      };
      this.#transport(JSON.stringify({ request: name, fields }), sort, signal).then(
        () => reject(new Refused("the search ended without an answer")),
        (error) => reject(error instanceof Refused ? error : new Refused(String(error))),
      );
    });
  }
}

// To end a search costs a fresh start of Python, so one that is nearly done is left to finish.
const GRACE_MS = 400;

/**
 * Call `end` soon after the signal is aborted, unless the function that this returns comes first.
 * @param {AbortSignal} signal
 * @param {() => void} end
 */
export function endSoonAfter(signal, end) {
  let timer = 0;
  const start = () => (timer = setTimeout(end, GRACE_MS));
  signal.addEventListener("abort", start);
  return () => {
    signal.removeEventListener("abort", start);
    clearTimeout(timer);
  };
}
