// Back returns to the line at which a long page was left, though another screen came between.

/** @param {HTMLElement} root Its links note how far down the page was. */
export function keepScroll(root) {
  root.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) history.replaceState({ scrollY }, "");
  });
}

/** Call it when the page has its contents again. False if this visit was never left by a link. */
export function restoreScroll() {
  const top = history.state?.scrollY;
  if (top === undefined) return false;
  requestAnimationFrame(() => scrollTo(0, top));
  return true;
}
