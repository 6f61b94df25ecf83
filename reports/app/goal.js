// The one list that stands for the fields `tricks` and `goal`, and the contract that IMPs need.

import { one } from "./dom.js";
import { choose } from "./form.js";

/** @import { Fields } from "./address.js" */
/** @import { Form } from "./form.js" */
/** @import { Hands } from "./hands.js" */

const NUMBER = /^\d+$/;

export class Goal {
  /** @type {Fields | undefined} The contract, kept while another goal is looked at. */
  #terms;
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
      const { contract, needs = "", vulnerable = "" } = form.fields;
      if (contract) this.#terms = { contract, needs, vulnerable };
      const usual = { contract: "3NT", needs: String(Math.max(1, hands.longest - 1)) };
      form.change({
        tricks: NUMBER.test(value) ? value : "",
        goal: NUMBER.test(value) ? "" : value,
        ...(value === "imps" ? (this.#terms ?? usual) : { contract: "", needs: "", vulnerable: "" }),
      });
      changed();
    });
  }

  /** For another question. */
  forget() {
    this.#terms = undefined;
  }

  draw() {
    const { tricks, goal, contract, needs, vulnerable } = this.#form.fields;
    choose(this.#list, tricks ?? goal ?? this.#list.dataset.usual ?? "");
    const most = this.#hands.longest || Infinity; // the goal may be chosen before the cards
    for (const option of this.#list.options) {
      option.hidden = option.disabled = !option.selected && Number(option.value) > most;
    }
    this.#contract.hidden = goal !== "imps" && !(contract ?? needs ?? vulnerable);
  }
}
