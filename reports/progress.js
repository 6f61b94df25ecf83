// A student's progress: {"format": 1, "problems": {"<question>": "solved" | "missed"}}.
// Without storage, or with a record that this version cannot read, it lasts for one visit.
"use strict";

const progress = (() => {
  const KEY = "suit-tutor.progress.v1";
  const WORDS = { solved: "✓ solved", missed: "↻ try again" };
  let record = { format: 1, problems: {} };

  // Whether the stored record is ours to replace. Another tab may have added to it.
  function load() {
    try {
      const text = localStorage.getItem(KEY);
      if (text === null) return true;
      const stored = JSON.parse(text);
      if (stored.format !== 1 || stored.problems?.constructor !== Object) return false;
      record = stored;
      return true;
    } catch {
      return false;
    }
  }

  // What is solved stays solved, so that it is safe to go back and try the wrong cards.
  function mark(key, standing) {
    const isOurs = load();
    if (record.problems[key] === "solved") return show();
    record.problems[key] = standing;
    try {
      if (isOurs) localStorage.setItem(KEY, JSON.stringify(record));
    } catch {
      // Storage is full or forbidden; the page goes on without it.
    }
    show();
  }

  function show() {
    const each = (selector, act) => document.querySelectorAll(selector).forEach(act);
    each("[data-standing]", (badge) => {
      badge.textContent = WORDS[record.problems[badge.dataset.standing]] ?? "";
    });
    each("[data-missed]", (item) => {
      item.hidden = record.problems[item.dataset.missed] !== "missed";
    });
    each(".again", (list) => {
      list.hidden = !list.querySelector("[data-missed]:not([hidden])");
    });
    each("[data-tally]", (tally) => {
      const keys = tally.dataset.tally.split("|");
      const solved = keys.filter((key) => record.problems[key] === "solved").length;
      tally.textContent = solved ? `${solved} of ${keys.length} solved` : "";
    });
  }

  for (const event of ["pageshow", "storage", "problemsshown"]) {
    addEventListener(event, () => {
      load();
      show();
    });
  }
  return { mark };
})();
