// Messages that belong to no one screen.

import { button, element, one } from "./dom.js";

/**
 * A banner that stays until it is closed. It replaces any other on the same topic.
 * It returns the button that closes it.
 * @param {string} topic
 * @param {Node | string} words
 * @param {...HTMLButtonElement} actions
 */
export function notify(topic, words, ...actions) {
  withdraw(topic);
  const notice = element("div", "notice", element("p", "", words));
  notice.dataset.topic = topic;
  const close = button("Close", () => notice.remove());
  notice.append(element("div", "", ...actions, close));
  one(document, "#notices", HTMLElement).append(notice);
  return close;
}

/** @param {string} topic */
export function withdraw(topic) {
  document.querySelector(`#notices [data-topic="${topic}"]`)?.remove();
}

/**
 * Words for a screen reader alone.
 * @param {string} words
 */
export function announce(words) {
  one(document, "#announcer", HTMLElement).textContent = words;
}
