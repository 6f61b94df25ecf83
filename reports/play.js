// Play it. Every verdict and every reply was worked out when the page was written
// (tutor/pages/drills.py has the format); this only walks that graph.

import { CardTable } from "./app/card-table.js";
import { Scene } from "./app/drill.js";

class Board {
  constructor(holder) {
    this.drill = JSON.parse(holder.querySelector("script").textContent);
    this.key = holder.dataset.problem;
    this.visits = new Map(); // how many attempts have met each choice
    this.attempts = 0;
    this.table = new CardTable(holder, this);
    this.replay();
  }

  replay() {
    const starts = [this.drill.start, ...this.drill.restarts];
    this.start = starts[this.attempts++ % starts.length];
    this.moves = [];
    this.branches = new Map(); // within one attempt, an undo does not change the reply
    this.isUnaided = true;
    this.draw();
  }

  undo() {
    if (this.moves.pop()) this.draw();
  }

  helped() {
    this.isUnaided = false;
    progress.mark(this.key, "missed");
  }

  /** @param {import("./app/drill.js").Play} play */
  play({ choice, seat, slot, card }) {
    const { table } = this;
    if (!this.branches.has(choice)) {
      const visits = this.visits.get(choice) ?? 0;
      this.visits.set(choice, visits + 1);
      this.branches.set(choice, choice.branches[visits % choice.branches.length]);
    }
    const right = table.choices.filter((each) => each.right);
    this.moves.push({
      event: choice.face ? ["show", seat, card] : ["play", seat, slot],
      branch: this.branches.get(choice),
      verdict: {
        card,
        isRight: choice.right,
        better: right.flatMap((each) => table.plays(each)),
        wasForced: table.playable.length === 1,
        mattered: right.length < table.choices.length,
        remark: choice.right ? this.drill.texts[choice.remark] : "",
      },
    });
    this.draw();
    if (!choice.right) this.helped();
    else if (table.scene.node.ending && this.isUnaided) progress.mark(this.key, "solved");
    table.showWhatIsSaid();
  }

  draw() {
    const scene = new Scene(this.drill);
    scene.follow(this.start);
    scene.forgetEarlierTricks();
    for (const { event, branch } of this.moves) {
      scene.follow([[event], branch[1]]);
      scene.recent = [];
      scene.follow(branch);
    }
    this.table.draw(scene, {
      canUndo: this.moves.length > 0,
      last: this.moves.at(-1)?.verdict,
      praise: this.isUnaided ? "Well played." : "That is the way.",
    });
  }
}

function offerPlay() {
  for (const holder of document.querySelectorAll("details")) {
    if (!holder.matches(".play[hidden]")) continue;
    let board;
    const lay = () => { if (holder.open) board ??= new Board(holder); };
    holder.hidden = false;
    holder.addEventListener("toggle", lay);
    lay();
  }
}

offerPlay();
addEventListener("problemsshown", offerPlay); // the app adds problems to its page

// A link to a term opens the fold that it is in, which not every browser does unasked.
for (const link of document.querySelectorAll('a.term[href^="#"]')) {
  link.addEventListener("click", () => document.querySelector(".terms").setAttribute("open", ""));
}

// Browsers that cannot open a fold from the style sheet have it opened here.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:is(.answer, .terms):not([open])")];
  for (const answer of folded) answer.open = true;
});
addEventListener("afterprint", () => {
  for (const answer of folded) answer.open = false;
});
