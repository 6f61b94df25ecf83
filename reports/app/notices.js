// Messages that belong to no one screen.

import { button, element, one } from "./dom.js";

/**
 * A banner that stays until it is closed. It replaces any other on the same topic.
 * @param {string} topic
 * @param {...(Node | string)} contents
 */
export function notify(topic, ...contents) {
  withdraw(topic);
  const notice = element("div", "notice", element("p", "", ...contents));
  notice.dataset.topic = topic;
  notice.append(button("Close", () => notice.remove()));
  one(document, "#notices", HTMLElement).append(notice);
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
