// The shell: it starts the engine, and shows the screen that the address names.

import { addressOf, placeOf } from "./address.js";
import { all, one } from "./dom.js";
import { Engine } from "./engine.js";
import { notify, withdraw } from "./notices.js";
import { overHttp } from "./server.js";
import { offerSharing } from "./share.js";
import { inWorker } from "./site/runner.js";

/** @import { Fields } from "./address.js" */

/**
 * What a screen's `mount` is given.
 * @typedef {object} Shell
 * @property {Engine} engine
 * @property {(fields: Fields, how?: {replace?: boolean}) => void} record
 *   Put what the screen now shows in the address. An edit will `replace`; Back returns from the rest.
 * @property {(screen: string, fields: Fields) => void} suggest What another screen's link will open.
 * @property {(words: string) => void} entitle Name the page, for history and bookmarks.
 */

/**
 * What `mount` returns.
 * @typedef {object} Screen
 * @property {(fields: Fields) => void} show Called on arrival, and on Back and Forward.
 * @property {() => void} [leave]
 */

const isSite = document.documentElement.dataset.hosting === "site";
const engine = new Engine(isSite ? inWorker() : overHttp);
const sections = all(document, "[data-screen]", HTMLElement);
const links = all(document, "a[data-leads-to]", HTMLAnchorElement);
/** @type {Map<HTMLElement, Promise<Screen>>} */
const mounted = new Map();
/** @type {Map<string, Fields>} */
const leftAt = new Map();
/** @type {{section: HTMLElement, screen: Screen} | undefined} */
let current;

/**
 * @param {string} name
 * @param {Fields | undefined} fields
 */
function leadTo(name, fields) {
  links.find((link) => link.dataset.leadsTo === name)?.setAttribute("href", addressOf(name, fields));
}

/**
 * A screen's link leads back to where it was left.
 * @param {string} name
 * @param {Fields} fields
 */
function remember(name, fields) {
  leftAt.set(name, fields);
  leadTo(name, fields);
}

/**
 * Or it takes up this screen's question, unless the question came from there.
 * @param {string} name
 * @param {Fields} fields
 */
function suggest(name, fields) {
  const onward = all(document, `[data-screen="${name}"] a`, HTMLAnchorElement);
  leadTo(name, onward.some((link) => link.hash === location.hash) ? leftAt.get(name) : fields);
}

/**
 * @param {HTMLElement} section
 * @returns {Promise<Screen>}
 */
async function mount(section) {
  const name = section.dataset.screen ?? "";
  /** @type {Shell} */
  const shell = {
    engine,
    record(fields, { replace = false } = {}) {
      const address = addressOf(name, fields);
      remember(name, fields);
      if (section.hidden || address === location.hash) return;
      history[replace ? "replaceState" : "pushState"](null, "", address);
    },
    suggest,
    entitle(words) {
      document.title = words ? `${words} · Suit Tutor` : "Suit Tutor";
    },
  };
  return (await import(`./screens/${name}.js`)).mount(section, shell);
}

async function follow() {
  const address = location.hash;
  const place = placeOf(address);
  const named = sections.find((each) => each.dataset.screen === place?.screen);
  const section = named ?? sections[0];
  withdraw("link");
  if (!named && address) {
    notify("link", "This link is damaged, or was made by a newer version of the tutor.");
  }
  if (!mounted.has(section)) mounted.set(section, mount(section));
  const screen = await mounted.get(section);
  if (!screen || address !== location.hash) return;

  const left = current?.section === section ? undefined : current;
  left?.screen.leave?.();
  current = { section, screen };
  for (const each of sections) each.hidden = each !== section;
  for (const link of links) {
    link.ariaCurrent = link.dataset.leadsTo === section.dataset.screen ? "page" : null;
  }
  const fields = named && place ? place.fields : {};
  remember(section.dataset.screen ?? "", fields);
  screen.show(fields);
  if (left) {
    one(section, "h1", HTMLElement).focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

offerSharing(one(document, "#share", HTMLButtonElement));
addEventListener("hashchange", follow);
follow();
