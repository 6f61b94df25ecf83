// Play it. Every verdict and every reply was worked out when the page was written
// (tutor/pages/drills.py has the format); this only walks that graph.

import { CardTable } from "../card-table.js";
import { all, element, one } from "../dom.js";
import { Scene } from "../drill.js";
import { countAttempt, showMarks } from "./marks.js";

/** @import { Verdict } from "../card-table.js" */
/** @import { Choice, Continuation, Drill, Play, TableEvent } from "../drill.js" */

const NOT_YET = "It stays marked to try again. Solve it after ten minutes or more, and it will count.";

class Board {
  /** @type {{event: TableEvent, branch: Continuation, verdict: Verdict}[]} */
  moves = [];
  /** @type {Map<Choice, number>} How many attempts have met each choice. */
  visits = new Map();
  /** @type {Map<Choice, Continuation>} Within one attempt, an undo does not change the reply. */
  branches = new Map();
  attempts = 0;
  isUnaided = true;

  /** @param {HTMLElement} holder */
  constructor(holder) {
    /** @type {Drill} */
    this.drill = JSON.parse(one(holder, "script", HTMLScriptElement).text);
    this.start = this.drill.start;
    this.about = holder.dataset;
    this.table = new CardTable(holder, this);
    this.replay();
  }

  replay() {
    const starts = [this.drill.start, ...this.drill.restarts];
    this.start = starts[this.attempts++ % starts.length];
    this.moves = [];
    this.branches.clear();
    this.isUnaided = true;
    this.draw();
  }

  undo() {
    if (this.moves.pop()) this.draw();
  }

  /** @param {"solved" | "missed"} result */
  #count(result) {
    return this.drill.isHopeless ? undefined : countAttempt(result, this.about);
  }

  helped() {
    this.isUnaided = false;
    this.#count("missed");
  }

  /** @param {Play} play */
  play({ choice, seat, slot, card }) {
    const { table } = this;
    if (!choice) return;
    const visits = this.visits.get(choice) ?? 0;
    const branch = this.branches.get(choice) ?? choice.branches[visits % choice.branches.length];
    if (!this.branches.has(choice)) this.visits.set(choice, visits + 1);
    this.branches.set(choice, branch);
    const right = table.choices.filter((each) => each.right);
    this.moves.push({
      event: choice.face ? ["show", seat, card] : ["play", seat, slot],
      branch,
      verdict: {
        card,
        isRight: choice.right,
        better: right.flatMap((each) => table.plays(each)),
        wasForced: table.playable.length === 1,
        mattered: right.length < table.choices.length,
        remark: this.drill.texts[choice.remark],
      },
    });
    if (!choice.right) this.helped();
    const isClean = this.isUnaided && this.drill.nodes[branch[1]].ending;
    const isTooSoon = isClean && this.#count("solved") === "missed";
    this.draw(isTooSoon ? [element("p", "aside", NOT_YET)] : []);
    table.showWhatIsSaid();
  }

  /** @param {Node[]} more */
  draw(more = []) {
    const scene = new Scene(this.drill);
    scene.follow(this.start);
    scene.forgetEarlierTricks();
    for (const { event, branch } of this.moves) {
      scene.follow([[event], branch[1]]);
      scene.recent = [];
      scene.follow(branch);
    }
    const praise = this.isUnaided ? "Well played." : "That is the way.";
    this.table.draw(scene, {
      canUndo: this.moves.length > 0,
      last: this.moves.at(-1)?.verdict,
      praise: this.drill.isHopeless ? "" : praise,
      more,
    });
  }
}

/** Call it when problems have been put on the page. */
export function wakeProblems() {
  for (const holder of all(document, ".play[hidden]", HTMLDetailsElement)) {
    /** @type {Board | undefined} */
    let board;
    const lay = () => { if (holder.open) board ??= new Board(holder); };
    holder.hidden = false;
    holder.addEventListener("toggle", lay);
    // On a phone the table opens below the foot of the screen.
    one(holder, "summary", HTMLElement).addEventListener("click", () => {
      holder.addEventListener("toggle", () => holder.open && board?.table.showWhatIsSaid(), { once: true });
    });
    lay();
  }
  showMarks();
}

// A link to a term opens the fold that it is in, which not every browser does unasked.
for (const link of document.querySelectorAll('a.term[href^="#"]')) {
  link.addEventListener("click", () => (one(document, ".terms", HTMLDetailsElement).open = true));
}

// Browsers that cannot open a fold from the style sheet have it opened here.
/** @type {HTMLDetailsElement[]} */
let folded = [];
addEventListener("beforeprint", () => {
  folded = all(document, ":is(.answer, .terms):not([open])", HTMLDetailsElement);
  for (const answer of folded) answer.open = true;
});
addEventListener("afterprint", () => {
  for (const answer of folded) answer.open = false;
});
