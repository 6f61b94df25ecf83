// A form made from controls.html.j2. Its fields are text, as the command line would take them.

import { all, element, sentence } from "./dom.js";

/** @import { Fields } from "./address.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const BETWEEN_PARTS = / to | ?[,/+] ?|\b ?- ?\b| /; // 7,10 or 1-3, as a link may spell them

/**
 * @param {Element} holder
 * @returns {Control[]}
 */
function controlsOf(holder) {
  return /** @type {Control[]} */ ([...holder.querySelectorAll("input, select, textarea")]);
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & {type: "checkbox"}}
 */
function isTick(control) {
  return control.type === "checkbox";
}

/** @param {HTMLElement} holder */
function read(holder) {
  const controls = controlsOf(holder);
  const [first] = controls;
  if (isTick(first)) return controls.filter((each) => isTick(each) && each.checked).map(({ value }) => value).join(",");
  if (controls.length === 1) return first.value;
  if (controls.every((control) => !control.value.trim())) return "";
  const parts = controls.map((control) => control.value.trim() || control.dataset.usual);
  return parts.join(holder.dataset.joint);
}

/**
 * @param {HTMLElement} holder
 * @param {string} value
 */
function write(holder, value) {
  const controls = controlsOf(holder);
  const [first] = controls;
  if (isTick(first)) {
    const isOn = !["", "no", "false", "0"].includes(value);
    for (const tick of controls.filter(isTick)) tick.checked = controls[1] ? value.split(",").includes(tick.value) : isOn;
    return;
  }
  const parts = controls.length === 1 ? [value] : value.trim().split(BETWEEN_PARTS);
  for (const [place, control] of controls.entries()) {
    const part = parts[place] ?? parts[0];
    const shown = part === control.dataset.usual ? "" : part;
    if (control instanceof HTMLSelectElement) choose(control, shown);
    else control.value = shown;
  }
}

/**
 * A link may spell a choice in its own way. That is shown as it is, for the engine to judge.
 * @param {HTMLSelectElement} list
 * @param {string} value
 */
export function choose(list, value) {
  list.querySelector(".unlisted")?.remove();
  if (![...list.options].some((option) => option.value === value)) {
    const option = new Option(value, value);
    option.className = "unlisted";
    list.add(option);
  }
  list.value = value;
}

export class Form {
  /** @type {Fields} */
  #fields = {};
  /** @type {string[]} */
  #elsewhere = [];
  #root;
  #holders;

  /**
   * @param {HTMLFormElement} root
   * @param {(how: {isTyped: boolean}) => void} changed
   */
  constructor(root, changed) {
    this.#root = root;
    this.#holders = all(root, "[data-field]", HTMLElement);
    for (const holder of this.#holders) {
      holder.addEventListener("input", (event) => {
        this.#fields[holder.dataset.field ?? ""] = read(holder);
        this.#count();
        changed({ isTyped: event instanceof InputEvent });
      });
    }
    root.addEventListener("submit", (event) => event.preventDefault());
    root.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) changed({ isTyped: false });
    });
  }

  /** Those that are not blank, including any from a link that the form has no control for. */
  get fields() {
    return Object.fromEntries(Object.entries(this.#fields).filter(([, value]) => value.trim()));
  }

  /**
   * Replace every field.
   * @param {Fields} fields
   */
  fill(fields) {
    this.#fields = { ...fields };
    for (const holder of this.#holders) {
      write(holder, fields[holder.dataset.field ?? ""] ?? "");
    }
    this.#count();
  }

  /** @param {Fields} fields */
  change(fields) {
    Object.assign(this.#fields, fields);
    for (const holder of this.#holders) {
      const value = fields[holder.dataset.field ?? ""];
      if (value !== undefined) write(holder, value);
    }
    this.#count();
  }

  /**
   * Mark the fields, and put the message under the last. False if the form has none of them.
   * @param {string[]} names
   * @param {string} message
   */
  mark(names, message) {
    this.unmark();
    const holders = all(this.#root, "[data-field], [data-marks]", HTMLElement).filter((holder) =>
      (holder.dataset.field ?? holder.dataset.marks ?? "").split(" ").some((n) => names.includes(n)),
    );
    const fault = element("p", "fault", sentence(message));
    fault.id = `${this.#root.closest("section")?.dataset.screen}-fault`;
    fault.role = "alert";
    for (const holder of holders) {
      unfold(holder);
      for (const control of controlsOf(holder)) {
        control.ariaInvalid = "true";
        control.setAttribute("aria-errormessage", fault.id);
      }
    }
    const last = holders.at(-1);
    (last?.closest(".table-top") ?? last)?.after(fault); // the cards must not move under a finger
    return holders.length > 0;
  }

  unmark() {
    this.#root.querySelector(".fault")?.remove();
    for (const control of controlsOf(this.#root)) {
      control.removeAttribute("aria-invalid");
      control.removeAttribute("aria-errormessage");
    }
  }

  /** @param {string[]} names Fields that are also set for something that is not on show. */
  countAlso(names) {
    this.#elsewhere = names;
    this.#count();
  }

  /** A closed fold must not hide that something in it is set. */
  #count() {
    const names = [...Object.keys(this.fields), ...this.#elsewhere];
    for (const badge of all(this.#root, "summary .set", HTMLElement)) {
      const inside = this.#holders.filter((holder) => badge.closest("details")?.contains(holder));
      const count = names.filter((name) => inside.some((holder) => holder.dataset.field === name)).length;
      badge.textContent = count ? `${count} set` : "";
    }
  }
}

/** @param {Element} inner */
export function unfold(inner) {
  const fold = inner.parentElement?.closest("details");
  if (!fold) return;
  fold.open = true;
  unfold(fold);
}
