// What stands in place of an answer that did not come.

import { button, element, sentence } from "./dom.js";

/** @param {string} message In the command line's words. */
export function fault(message) {
  const said = element("p", "fault", sentence(message));
  said.role = "alert";
  return said;
}

/** @param {() => void} resume */
export function stopped(resume) {
  return element("p", "prompt", "Stopped.", button("Go on", resume));
}
