// The box that a person types in, with hints for slash commands and mentions.

import { h } from "./dom.js";
import { icon } from "./icons.js";

export class Composer {
  #session;
  #target = null;
  #drafts = new Map();
  #files = [];
  #hints = [];
  #picked = 0;
  #onSend;
  #input = h("textarea", { rows: 1, oninput: () => this.#refresh(), onkeydown: (event) => this.#key(event) });
  #hintList = h("div", { class: "hints", role: "listbox", "aria-label": "Suggestions", hidden: true });
  #note = h("small");

  constructor(session, parent, onSend) {
    this.#session = session;
    this.#onSend = onSend;
    const chooser = h("input", { type: "file", multiple: true, "aria-label": "Attach files" });
    chooser.addEventListener("change", () => this.#attach(chooser));
    const attach = h("label", { class: "icon attach", title: "Attach files" }, icon("attach"), chooser);
    const send = h(
      "button",
      { class: "icon send", "aria-label": "Send", onclick: () => this.#send() },
      icon("send"),
    );
    parent.append(
      h("div", { class: "composer" }, this.#hintList, this.#input, h("footer", {}, attach, this.#note, send)),
    );
  }

  /** Points it at a conversation or thread. Each keeps its own draft. */
  aim(channel, thread, label) {
    this.#input.placeholder = this.#input.ariaLabel = label;
    const key = [this.#session.state.me.id, channel, thread].join();
    if (key === this.#target?.key) return;
    this.#drafts.set(this.#target?.key, this.#input.value);
    this.#target = { key, channel, thread };
    this.#files = [];
    this.#input.value = this.#drafts.get(key) ?? "";
    this.#refresh();
  }

  fill(words) {
    this.#input.value = words;
    this.#input.focus();
    this.#refresh();
  }

  async #send() {
    const [text, files] = [this.#input.value.trim(), this.#files];
    if (!text && !files.length) return;
    const { channel, thread } = this.#target;
    this.#files = [];
    this.fill("");
    this.#onSend();
    const sent = await this.#session.act("send", {
      channel,
      thread,
      text,
      files: files.map((file) => file.id),
    });
    if (sent || this.#input.value) return;
    this.#files = files;
    this.fill(text);
  }

  async #attach(chooser) {
    const uploaded = await Promise.all([...chooser.files].map((file) => this.#session.upload(file)));
    this.#files.push(...uploaded.filter(Boolean));
    chooser.value = "";
    this.fill(this.#input.value);
  }

  #key(event) {
    const hint = this.#hints[this.#picked];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    const isComplete = hint?.completed.trim().toLowerCase() === this.#input.value.toLowerCase();
    if (hint && step)
      this.#showHints(this.#hints, (this.#picked + step + this.#hints.length) % this.#hints.length);
    else if (hint && event.key === "Escape") this.#showHints([]);
    else if (hint && (event.key === "Tab" || (isEnter && !isComplete))) this.fill(hint.completed);
    else if (isEnter) this.#send();
    else return;
    event.preventDefault();
  }

  #refresh() {
    const typed = this.#input.value;
    const command = this.#session.state.commands.find((each) =>
      typed.toLowerCase().startsWith(`${each.command} `),
    );
    const usage = command && `${command.command} ${command.usage_hint ?? ""}`;
    this.#note.textContent = this.#files.map((file) => file.name).join(", ") || usage || "";
    this.#showHints(this.#hintsFor(typed));
  }

  #hintsFor(typed) {
    const { commands, people } = this.#session.state;
    if (/^\/\S*$/.test(typed) && !this.#target.thread) {
      return commands
        .filter(({ command }) => command.startsWith(typed.toLowerCase()))
        .map(({ command, description }) => ({ name: command, description, completed: `${command} ` }));
    }
    const mention = typed.match(/(?<!\S)@(\w*)$/);
    const fitting = mention
      ? people.filter(({ name }) => name.toLowerCase().startsWith(mention[1].toLowerCase()))
      : [];
    const completed = (name) => `${typed.slice(0, mention.index)}@${name.replaceAll(" ", ".")} `;
    return fitting.map(({ name }) => ({ name: `@${name}`, completed: completed(name) }));
  }

  #showHints(hints, picked = 0) {
    [this.#hints, this.#picked] = [hints, picked];
    const row = ({ name, description, completed }, index) =>
      h(
        "div",
        { role: "option", "aria-selected": String(index === picked), onclick: () => this.fill(completed) },
        h("strong", {}, name),
        h("small", {}, description),
      );
    this.#hintList.replaceChildren(...hints.map(row));
    this.#hintList.hidden = !hints.length;
  }
}
