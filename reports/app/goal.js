// The one list that stands for the fields `tricks` and `goal`, and the contract that IMPs need.

import { one } from "./dom.js";
import { choose } from "./form.js";

/** @import { Fields } from "./address.js" */
/** @import { Form } from "./form.js" */
/** @import { Suits } from "./suits.js" */

const NUMBER = /^\d+$/;

export class Goal {
  /** @type {Fields | undefined} The contract, kept while another goal is looked at. */
  #terms;
  #list;
  #contract;
  #form;
  #suits;

  /**
   * @param {HTMLElement} root
   * @param {Form} form
   * @param {Suits} suits
   * @param {() => void} changed
   */
  constructor(root, form, suits, changed) {
    this.#list = one(root, ".goal select", HTMLSelectElement);
    this.#contract = one(root, ".contract", HTMLElement);
    this.#form = form;
    this.#suits = suits;
    this.#list.addEventListener("input", () => {
      const { value } = this.#list;
      const { contract, needs = "", vulnerable = "" } = form.fields;
      if (contract) this.#terms = { contract, needs, vulnerable };
      const usual = { contract: "3NT", needs: String(Math.max(1, suits.longest - 1)) };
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
    const { isJoint } = this.#suits;
    const usual = isJoint ? "" : (this.#list.dataset.usual ?? "");
    choose(this.#list, tricks ?? goal ?? usual);
    const most = this.#suits.longest || Infinity; // the goal may be chosen before the cards
    for (const option of this.#list.options) {
      const isOffered = NUMBER.test(option.value) ? Number(option.value) <= most : option.value ? !isJoint : !usual;
      option.hidden = option.disabled = !option.selected && !isOffered;
      option.dataset.one ??= option.text;
      option.text = (isJoint && option.dataset.joint) || option.dataset.one;
    }
    this.#contract.hidden = goal !== "imps" && !(contract ?? needs ?? vulnerable);
  }
}
