// A message or view, as its controls see it: what has been entered, and where a tap goes.

import { confirmed } from "./overlays.js";

export class Surface {
  /** By block id, then action id: see forms.py. */
  entries = {};
  errors = {};
  fileNames = new Map();
  /** Settles when the files picked so far are uploaded. */
  uploads = Promise.resolve();
  #address;

  /** `address` is {view} or {channel, ts}. */
  constructor(session, address) {
    this.session = session;
    this.#address = address;
  }

  /** Binds one element of one block. */
  field(block, element) {
    const set = (entry) => ((this.entries[block.block_id] ??= {})[element.action_id] = entry);
    const tap = () => {
      const details = {
        ...this.#address,
        block: block.block_id,
        action: element.action_id,
        entries: this.entries,
      };
      return this.session.act("tap", details);
    };
    const sendsTaps = block.type !== "input" || block.dispatch_action;
    return {
      surface: this,
      label: block.label?.text ?? element.placeholder?.text,
      entered: this.entries[block.block_id]?.[element.action_id],
      set,
      /** Resolves to false if the person backed out. */
      commit: async (entry) => {
        if (element.confirm && !(await confirmed(element.confirm))) return false;
        set(entry);
        if (sendsTaps) await tap();
        return true;
      },
    };
  }
}
