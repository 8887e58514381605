// The top of the person's stack of modals.

import { drawBlocks } from "./blocks.js";
import { byId, h } from "./dom.js";
import { icon } from "./icons.js";
import { Surface } from "./surface.js";

export class Modal {
  #session;
  #dialog = byId("modal");
  /** What was typed into each open view. It outlives the bot's updates, as in Slack. */
  #surfaces = new Map();
  #view = null;

  constructor(session) {
    this.#session = session;
    this.#dialog.addEventListener("cancel", (event) => {
      if (event.target !== this.#dialog) return;
      event.preventDefault();
      this.#close();
    });
  }

  draw() {
    const { modals } = this.#session.state;
    const surfaceOf = (id) => this.#surfaces.get(id) ?? new Surface(this.#session, { view: id });
    this.#surfaces = new Map(modals.map(({ id }) => [id, surfaceOf(id)]));
    const [previous, view] = [this.#view, modals.at(-1)];
    this.#view = view;
    if (!view) {
      this.#dialog.close();
      this.#dialog.replaceChildren();
    } else if (view.id !== previous?.id || view.revision !== previous.revision) {
      const scrolled = view.id === previous?.id ? this.#dialog.querySelector(".scroller").scrollTop : 0;
      this.#dialog.replaceChildren(this.#form(view));
      if (!this.#dialog.open) this.#dialog.showModal();
      this.#dialog.querySelector(".scroller").scrollTop = scrolled;
      this.#dialog.querySelector("[aria-invalid]")?.focus();
    }
  }

  #form(view) {
    const surface = this.#surfaces.get(view.id);
    surface.errors = view.errors;
    const close = { type: "button", onclick: () => this.#close() };
    const submit = view.submit && h("button", { class: "button primary" }, view.submit.text);
    const onsubmit = async (event) => {
      event.preventDefault();
      submit.disabled = true;
      await surface.uploads;
      await this.#session.act("submit", { view: view.id, entries: surface.entries });
      submit.disabled = false;
    };
    return h(
      "form",
      { onsubmit },
      h(
        "header",
        {},
        h("h2", { id: "modal-title", tabindex: -1 }, view.title.text),
        h("button", { ...close, class: "icon", "aria-label": "Close the modal" }, icon("close")),
      ),
      h("div", { class: "scroller" }, drawBlocks(view.blocks, surface)),
      h("footer", {}, h("button", { ...close, class: "button" }, view.close?.text ?? "Cancel"), submit),
    );
  }

  #close() {
    this.#session.act("close", { view: this.#view.id });
  }
}
