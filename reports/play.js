// Play it. Every verdict and every reply was worked out when the page was written
// (tutor/pages/drills.py has the format); this only walks that graph and draws the table.
"use strict";

const CLOCKWISE = ["west", "north", "east", "south"];
const SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const SPOKEN = {
  A: "ace", K: "king", Q: "queen", J: "jack", 10: "ten", "–": "nothing",
  "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs",
};
// What a hand that is out of the suit may do, by the face that it shows on the table.
const DEEDS = {
  ruff: { label: "Ruff", told: "ruffs", typed: ["r", "ruff"] },
  "–": { label: "Discard", told: "discards", typed: ["d", "discard", "-", "–"] },
};
// A second tap as soon and as near as this is the same gesture, though a new card lies under it.
const DOUBLE_TAP = { milliseconds: 450, pixels: 20 };

function isSecondTap(first, click) {
  if (!first || !click.detail) return false; // a click from the keyboard has no `detail`
  const distance = Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY);
  const isSoon = click.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds;
  return click.detail > 1 || (isSoon && distance < DOUBLE_TAP.pixels);
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function back() {
  return element("span", "card back", element("span", "spoken", "hidden"));
}

function spoken(card) {
  const [, suit, rank] = card.match(/^([♠♥♦♣]?)(.*)$/);
  return (SPOKEN[rank] ?? rank) + (suit ? ` of ${SPOKEN[suit]}` : "");
}

function listed(items) {
  return [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" or ");
}

// `ks`, `SK` and `♠K` are one card, and so are `t` and `10`.
function spelling(text) {
  const letters = text.toUpperCase().replace("10", "T").replace(/[\s\ufe0e\ufe0f]/g, "");
  return [...letters].map((letter) => SYMBOLS[letter] ?? letter).sort().join("");
}

// The table after a start and a list of moves. A move is {choice, slot, branch}.
function tableAfter(drill, start, moves) {
  const hands = drill.seats.map((seat) => seat.cards && [...seat.cards]);
  const table = { hands, tricks: [], recent: [], stock: drill.stock?.cards };
  function put(seat, card) {
    const leads = table.tricks.at(-1)?.result !== null;
    if (leads) table.tricks.push({ cards: [], result: null });
    table.tricks.at(-1).cards.push([seat, card]);
    table.recent.push({ seat, card, leads });
  }
  function follow([events, node]) {
    for (const [kind, subject, detail] of events) {
      if (kind === "play") put(subject, hands[subject].splice(detail, 1)[0]);
      else if (kind === "show") put(subject, detail);
      else if (kind === "hold") hands[subject] = [...detail];
      else if (kind === "say") table.recent.push({ news: detail });
      else if (kind === "draw") table.stock = [];
      else table.tricks.at(-1).result = subject;
    }
    table.node = drill.nodes[node];
  }
  follow(start);
  table.recent = table.recent.slice(-table.tricks.at(-1)?.cards.length); // of the latest trick
  for (const { choice, slot, branch } of moves) {
    put(choice.seat, choice.face ?? hands[choice.seat].splice(slot, 1)[0]);
    table.recent = [];
    follow(branch);
  }
  return table;
}

class Board {
  constructor(holder) {
    this.drill = JSON.parse(holder.querySelector("script").textContent);
    this.key = holder.dataset.problem;
    this.visits = new Map(); // how many attempts have met each choice
    this.attempts = 0;
    const blank = /** @type {HTMLTemplateElement} */ (document.getElementById("board"));
    holder.append(blank.content.cloneNode(true));
    this.part = (selector) => holder.querySelector(selector);
    this.form = this.part("form");
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.type(this.form.card.value);
    });
    for (const action of ["hint", "undo", "replay"]) {
      this.form[action].addEventListener("click", () => this[action]());
    }
    this.takeOneCardAtATime();
    this.seats = [...this.drill.seats.keys()].sort(
      (one, other) => this.bearing(one) - this.bearing(other),
    );
    const headings = ["Trick", ...this.seats.map((seat) => this.name(seat)), "Result"];
    for (const heading of headings) {
      const cell = element("th", "", element("span", heading === "Result" ? "spoken" : "", heading));
      cell.scope = "col";
      this.part("thead tr").append(cell);
    }
    this.replay();
  }

  // Neither a double tap nor a key held down goes on to play the next card.
  takeOneCardAtATime() {
    let tapOnCard = null;
    this.part(".board").addEventListener("click", (click) => {
      if (isSecondTap(tapOnCard, click)) {
        click.preventDefault();
        click.stopPropagation();
      } else {
        tapOnCard = click.detail && click.target.closest("button.card") ? click : null;
      }
    }, { capture: true });
    this.part(".felt").addEventListener("keydown", (press) => {
      if (press.repeat && press.key === "Enter") press.preventDefault();
    });
  }

  bearing(seat) { return CLOCKWISE.indexOf(this.drill.seats[seat].place); }
  name(seat) { return this.drill.seats[seat].name; }
  get choices() { return this.table.node.choices ?? []; }

  // Every card that can be played now, as {choice, slot, card}.
  get playable() {
    return this.choices.flatMap((choice) => this.plays(choice));
  }

  plays(choice) {
    if (choice.face) return [{ choice, card: choice.face }];
    return choice.slots.map((slot) => ({ choice, slot, card: this.table.hands[choice.seat][slot] }));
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

  hint() {
    const right = this.choices.find((choice) => choice.right);
    if (!right) return;
    this.miss();
    const { card } = this.plays(right).at(-1);
    this.part(`.felt button[data-card="${card}"]`).classList.add("hinted");
    this.say(element("p", "", element("strong", "", "Hint. "), `Try ${this.cardsOf([right])}.`));
    this.showWhatIsSaid();
  }

  miss() {
    this.isUnaided = false;
    progress.mark(this.key, "missed");
  }

  type(text) {
    if (!text.trim()) return;
    const typed = spelling(text);
    const found = this.playable.filter(({ card }) =>
      (DEEDS[card]?.typed ?? [card, card.replace(/[♠♥♦♣]/, "")]).map(spelling).includes(typed),
    );
    this.form.card.value = "";
    if (found.length === 1) return this.play(found[0]);
    const offered = found.length ? found : this.playable;
    const cards = listed(offered.map(({ card }) => DEEDS[card]?.label.toLowerCase() ?? card));
    const advice = cards ? `Type ${cards}.` : "The play is over: undo or replay.";
    const fault = found.length ? "could be more than one card" : "cannot be played now";
    this.say(element("p", "", `“${text.trim().slice(0, 20)}” ${fault}. ${advice}`));
    this.showWhatIsSaid();
  }

  play({ choice, slot, card }) {
    if (!this.branches.has(choice)) {
      const visits = this.visits.get(choice) ?? 0;
      this.visits.set(choice, visits + 1);
      this.branches.set(choice, choice.branches[visits % choice.branches.length]);
    }
    const right = this.choices.filter((each) => each.right);
    this.moves.push({
      choice, slot, card,
      branch: this.branches.get(choice),
      better: this.cardsOf(right),
      wasForced: this.playable.length === 1,
      mattered: right.length < this.choices.length,
    });
    const wasOnTable = this.part(".felt").contains(document.activeElement);
    this.draw();
    if (!choice.right) this.miss();
    else if (this.table.node.ending && this.isUnaided) progress.mark(this.key, "solved");
    this.showWhatIsSaid();
    // The card that had the focus has gone.
    if (wasOnTable) (this.part(".felt button") ?? this.part(".says")).focus({ preventScroll: true });
  }

  // `the 3 or 2 from North, or the 9 from South`; an endgame has only the one hand.
  cardsOf(choices) {
    const deeds = choices.filter((choice) => choice.face);
    if (deeds.length) return listed(deeds.map(({ face }) => `a ${DEEDS[face].label.toLowerCase()}`));
    const seats = [...new Set(choices.map((choice) => choice.seat))];
    return seats.map((seat) => {
      const slots = choices.filter((each) => each.seat === seat).flatMap((each) => each.slots);
      const cards = slots.sort((a, b) => a - b).map((slot) => this.table.hands[seat][slot]);
      if (this.seats.length === 2) return listed(cards);
      return `the ${listed(cards.map(spoken))} from ${this.name(seat)}`;
    }).join(", or ");
  }

  say(...paragraphs) {
    this.part(".says").replaceChildren(...paragraphs);
  }

  // On a phone the words are under the table. If they overfill the screen, their start wins.
  showWhatIsSaid() {
    const says = this.part(".says");
    for (const part of [says, says.firstElementChild]) part.scrollIntoView({ block: "nearest" });
  }

  draw() {
    this.table = tableAfter(this.drill, this.start, this.moves);
    this.part(".felt").replaceChildren(...this.seats.map((seat) => this.hand(seat)), this.trick());
    if (this.drill.stock) this.part(".felt").append(this.stock());
    this.part(".felt").classList.toggle("two", this.seats.length === 2);
    this.part(".felt").classList.toggle("over", !this.choices.length);
    this.part("tbody").replaceChildren(...this.table.tricks.map((each, n) => this.row(each, n)));
    this.part("table").hidden = !this.table.tricks.length;
    this.form.undo.setAttribute("aria-disabled", !this.moves.length);
    this.form.hint.setAttribute("aria-disabled", !this.choices.length);
    this.say(...this.commentary());
  }

  *commentary() {
    const { node, recent } = this.table;
    const last = this.moves.at(-1);
    const text = (number) => this.drill.texts[number];
    const verdict = (kind, words, rest = "") =>
      element("p", kind, element("strong", "", words), " ", rest);
    if (last?.choice.face && !last.choice.right) {
      yield verdict("wrong", `✗ Do not ${DEEDS[last.card].label.toLowerCase()}.`,
        `The right play was ${last.better}.`);
    } else if (last && !last.choice.right) {
      yield verdict("wrong", `✗ Not the ${this.seats.length === 2 ? last.card : spoken(last.card)}.`,
        `The right card was ${last.better}.`);
    } else if (node.ending) {
      yield verdict("right", this.isUnaided ? "✓ Well played." : "✓ That is the way.",
        text(last.choice.remark));
    } else if (last?.wasForced) {
      yield verdict("right", "✓ You had no choice.");
    } else if (last) {
      const anything = last.choice.face ? "✓ Either will do." : "✓ Any card will do.";
      yield verdict("right", last.mattered ? "✓ Right." : anything, text(last.choice.remark));
    }
    if (node.ending) {
      const news = recent.flatMap((each) => each.news ?? []);
      if (news.length) yield element("p", "", news.join(" "));
      yield* node.ending.map((number) => element("p", "", text(number)));
      return;
    }
    const told = recent.map(({ seat, card, leads, news }) => {
      if (news) return `${news} `;
      if (DEEDS[card]) return `${this.name(seat)} ${DEEDS[card].told}. `;
      const named = this.seats.length === 2 ? card : spoken(card);
      return `${this.name(seat)} ${leads ? "leads" : "plays"} the ${named}. `;
    });
    yield element("p", "", ...told, element("strong", "", text(node.prompt)));
  }

  face(tag, card) {
    const made = element(tag, /[♥♦]/.test(card) ? "card red" : "card", card);
    made.classList.toggle("deed", card in DEEDS);
    made.dataset.card = card;
    return made;
  }

  hand(seat) {
    const held = this.table.hands[seat];
    const playable = this.playable.filter(({ choice }) => choice.seat === seat);
    const cards = (held ?? []).map((card, slot) => {
      if (card === "?") return back();
      const play = playable.find((each) => each.slot === slot);
      const face = this.face(play ? "button" : "span", card);
      if (play) {
        face.setAttribute("aria-label", `${this.name(seat)}: ${spoken(card)}`);
        face.addEventListener("click", () => this.play(play));
      }
      return face;
    });
    if (!held) cards.push(back());
    const deeds = playable.filter(({ choice }) => choice.face);
    // In a fixed order, since the choices come with the right one first.
    for (const [card, { label }] of Object.entries(DEEDS)) {
      const play = deeds.find((each) => each.card === card);
      if (!play) continue;
      const button = this.face("button", card);
      button.textContent = label;
      button.setAttribute("aria-label", `${this.name(seat)}: ${label.toLowerCase()}`);
      button.addEventListener("click", () => this.play(play));
      cards.push(button);
    }
    return element("div", `seat ${this.drill.seats[seat].place}`,
      element("span", "label", this.name(seat)), element("div", "cards", ...cards));
  }

  stock() {
    const cards = this.table.stock.map((card) => (card === "?" ? back() : this.face("span", card)));
    return element("div", "stock", element("span", "", this.drill.stock.label), ...cards);
  }

  // The trick in progress, or the last one, in the middle of the table.
  trick() {
    const { cards = [], result = null } = this.table.node.ending ? {} : this.table.tricks.at(-1) ?? {};
    const middle = element("div", result ? "trick quitted" : "trick");
    middle.setAttribute("aria-hidden", true);
    for (const [seat, card] of cards) {
      middle.append(this.face("span", card));
      middle.lastChild.classList.add(this.drill.seats[seat].place);
    }
    return middle;
  }

  row({ cards, result }, index) {
    const number = element("th", "", index + 1);
    number.scope = "row";
    const cells = this.seats.map((seat) => {
      const card = cards.find(([player]) => player === seat)?.[1] ?? "";
      if (seat !== cards[0][0]) return element("td", "", card);
      return element("td", "", element("u", "", card), element("span", "spoken", " led"));
    });
    return element("tr", "", number, ...cells, element("td", "", element("i", "", result ?? "")));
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
