// Search by holding: `AQ10 xxx`, `aqt/432`, or the start of one hand. Either hand may come first.
"use strict";

(() => {
  const ORDER = "AKQJT98765432X";
  const form = /** @type {HTMLFormElement} */ (document.querySelector(".search"));
  const entries = [...document.querySelectorAll("#holdings li")];

  const tidy = (text) => text.toUpperCase().replaceAll("10", "T");
  const sorted = (hand) => [...hand].sort((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));

  // With nothing else between the hands, spaces part them unless they part the cards.
  function hands(text) {
    const marked = tidy(text).replace(/(A )?VOID|[—–]/g, "-").split(/\/|OPPOSITE|,/);
    const words = marked[0].trim().split(/\s+/);
    const parts = marked.length === 1 && words.length === 2 ? words : marked;
    return parts.map((part) => part.replace(/\s/g, "")).filter(Boolean)
      .map((part) => sorted(part.replace("-", "")));
  }

  function fits(typed, held, whole) {
    const same = (card, at) => card === held[at] || (card === "X" && /[2-9]/.test(held[at]));
    return typed.every(same) && (!whole || typed.length === held.length);
  }

  function matches(text, name) {
    if (/[♠♥♦♣]/.test(name)) return tidy(name).includes(tidy(text).trim()) && /[♠♥♦♣]/.test(text);
    const [one, other, ...more] = hands(text);
    const held = hands(name);
    return one && !more.length && [held, [...held].reverse()].some(([first, second]) =>
      fits(one, first, Boolean(other)) && (!other || fits(other, second, false)),
    );
  }

  function search() {
    const text = form.holding.value;
    const found = entries.filter((entry) => matches(text, entry.querySelector("a").textContent));
    document.getElementById("found").replaceChildren(...found.map((each) => each.cloneNode(true)));
    const count = found.length ? `${found.length} found.`
      : "No such holding is in the course. The command suit-tutor lessons NORTH SOUTH writes its page.";
    document.getElementById("count").textContent = text.trim() ? count : "";
  }

  form.hidden = false;
  form.addEventListener("input", search);
  form.addEventListener("submit", (event) => event.preventDefault());
})();
