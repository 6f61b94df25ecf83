// The index's search: by a holding, with the nearest if it is not in the course, or by a theme.
"use strict";

(() => {
  const NEAREST = 3;
  const form = /** @type {HTMLFormElement} */ (document.querySelector(".search"));

  const wordsOf = (text) => text.toLowerCase().replace(/['’]/g, "").match(/[\p{L}\d♠♥♦♣]+/gu) ?? [];

  const entries = [...document.getElementById("holdings").querySelectorAll("li")].map((item) => ({
    item,
    hands: holdings.readings(item.getAttribute("data-hands") ?? "")[0],
    words: wordsOf(item.getAttribute("data-themes")),
  }));

  // `pin` finds `pins`, and `safety plays` finds `safety play`.
  function byTheme(text) {
    const stems = wordsOf(text).map((word) => word.replace(/(?<=...)s$/, ""));
    const has = (entry) => stems.every((stem) => entry.words.some((word) => word.startsWith(stem)));
    return stems.length ? entries.filter(has) : [];
  }

  function byNearness(readings) {
    return entries
      .filter(({ hands }) => hands)
      .map((entry) => {
        const distances = readings.map((typed) => holdings.distance(typed, entry.hands));
        return { ...entry, distance: Math.min(...distances) };
      })
      .sort((one, other) => one.distance - other.distance);
  }

  function answer(text) {
    if (!text.trim()) return { found: [], told: "" };
    const readings = holdings.readings(text);
    const near = readings.length ? byNearness(readings) : [];
    const same = near.filter(({ distance }) => distance === 0);
    const found = same.length ? same : byTheme(text);
    if (found.length) return { found, told: `${found.length} found.` };
    if (!near.length) {
      return { found, told: "Nothing found. Type two hands, such as AJ9 xxx, or a theme, such as pin." };
    }
    const names = near.map(({ item }) => item.getAttribute("data-hands"));
    return {
      found: near.filter((_, at) => names.indexOf(names[at]) === at).slice(0, NEAREST),
      told: "That holding is not in the course. These are the nearest, and may be played differently.",
    };
  }

  function search() {
    const { found, told } = answer(form.holding.value);
    document.getElementById("found").replaceChildren(...found.map(({ item }) => item.cloneNode(true)));
    document.getElementById("count").textContent = told;
  }

  form.hidden = false;
  form.addEventListener("input", search);
  form.addEventListener("submit", (event) => event.preventDefault());
})();
