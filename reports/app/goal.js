// The one list that stands for the fields `tricks` and `goal`, and the contract that IMPs need.

import { one } from "./dom.js";
import { choose } from "./form.js";

/** @import { Form } from "./form.js" */
/** @import { Hands } from "./hands.js" */

const NUMBER = /^\d+$/;

export class Goal {
  #list;
  #contract;
  #form;
  #hands;

  /**
   * @param {HTMLElement} root
   * @param {Form} form
   * @param {Hands} hands
   * @param {() => void} changed
   */
  constructor(root, form, hands, changed) {
    this.#list = one(root, ".goal select", HTMLSelectElement);
    this.#contract = one(root, ".contract", HTMLElement);
    this.#form = form;
    this.#hands = hands;
    this.#list.addEventListener("input", () => {
      const { value } = this.#list;
      const needs = value === "imps" ? String(Math.max(1, hands.longest - 1)) : "";
      form.change({
        tricks: NUMBER.test(value) ? value : "",
        goal: NUMBER.test(value) ? "" : value,
        contract: needs && "3NT",
        needs,
        vulnerable: "",
      });
      changed();
    });
  }

  /** After a card is taken away, a target may be more than the longer hand could make. */
  keepWithinReach() {
    const { longest } = this.#hands;
    if (Number(this.#form.fields.tricks) > longest) {
      this.#form.change({ tricks: longest ? String(longest) : "" });
    }
  }

  draw() {
    const { tricks, goal, contract, needs, vulnerable } = this.#form.fields;
    choose(this.#list, tricks ?? goal ?? "");
    for (const option of this.#list.options) {
      option.hidden = option.disabled = !option.selected && Number(option.value) > this.#hands.longest;
    }
    this.#contract.hidden = goal !== "imps" && !(contract ?? needs ?? vulnerable);
  }
}
