// A drill, whose format is in tutor/pages/drills.py, and where its cards are as it is played.

/** @typedef {[kind: string, subject: any, detail?: any]} TableEvent */
/** @typedef {[events: TableEvent[], node: number]} Continuation */
/** @typedef {{seat: number, slots: number[], right: boolean, branches: Continuation[], remark: number, face?: string}} Choice */
/** @typedef {{prompt?: number, choices?: Choice[], ending?: number[]}} Turn */
/** @typedef {{seat: number, card: string}} Held */
/** @typedef {Held & {choice?: Choice, slot?: number}} Play */
/** @typedef {{cards: [number, string][], result: string | null}} Trick */

/**
 * @typedef {object} Drill
 * @property {{name: string, place: string, cards: string[] | null}[]} seats
 * @property {Continuation} start
 * @property {Continuation[]} restarts
 * @property {Turn[]} nodes
 * @property {string[]} texts
 * @property {{label: string, cards: string[]}} [stock]
 * @property {boolean} [isHopeless]
 */

/** Where the cards are. `recent` is what has happened that the user has yet to be told. */
export class Scene {
  /** @type {Trick[]} */
  tricks = [];
  /** @type {(Partial<Held> & {leads?: boolean, news?: string})[]} */
  recent = [];
  /** @type {Turn} */
  node = {};

  /** @param {Drill} drill */
  constructor(drill) {
    this.drill = drill;
    this.hands = drill.seats.map((seat) => seat.cards && [...seat.cards]);
    this.stock = drill.stock?.cards ?? [];
  }

  /** @param {Continuation} continuation */
  follow([events, node]) {
    for (const [kind, subject, detail] of events) {
      if (kind === "play") this.#put(subject, this.hands[subject]?.splice(detail, 1)[0] ?? "");
      else if (kind === "show") this.#put(subject, detail);
      else if (kind === "hold") this.hands[subject] = [...detail];
      else if (kind === "say") this.recent.push({ news: detail });
      else if (kind === "draw") this.stock = [];
      else this.tricks[this.tricks.length - 1].result = subject;
    }
    this.node = this.drill.nodes[node];
  }

  /** At the start, nothing before the latest trick needs telling. */
  forgetEarlierTricks() {
    this.recent = this.recent.slice(-(this.tricks.at(-1)?.cards.length ?? 0));
  }

  /**
   * @param {number} seat
   * @param {string} card
   */
  #put(seat, card) {
    const leads = this.tricks.at(-1)?.result !== null;
    if (leads) this.tricks.push({ cards: [], result: null });
    this.tricks.at(-1)?.cards.push([seat, card]);
    this.recent.push({ seat, card, leads });
  }
}
