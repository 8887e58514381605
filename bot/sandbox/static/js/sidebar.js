// The list of places with their unread counts, the user switch and Do Not Disturb.

import { badgeOf } from "./conversation.js";
import { byId, h, patch } from "./dom.js";
import { icon } from "./icons.js";
import { avatar } from "./message.js";

export class Sidebar {
  #session;
  #dnd = byId("dnd").querySelector("input");
  #toggle = byId("show-sidebar");
  #wasInDnd = null;

  constructor(session) {
    this.#session = session;
    this.#dnd.addEventListener("change", () => session.act("dnd", { on: this.#dnd.checked }));
    this.#toggle.append(icon("menu"));
    // On a phone the sidebar is a drawer, which a tap anywhere but on its switch closes.
    document.addEventListener("click", ({ target }) => {
      if (target.closest("#dnd")) return;
      const opens = this.#toggle.contains(target) && this.#toggle.ariaExpanded === "false";
      this.#toggle.ariaExpanded = String(opens);
    });
  }

  draw() {
    const session = this.#session;
    const { conversations, me, team, people, bot } = session.state;
    byId("team").textContent = team;
    const heading = (title) => [title, () => h("h2", {}, title)];
    const rows = (belongs) => conversations.filter(belongs).map((each) => this.#conversationRow(each));
    patch(byId("places"), [
      heading("Channels"),
      ...rows(({ kind }) => kind !== "im"),
      heading("Direct messages"),
      ...rows(({ kind, id }) => kind === "im" && id !== me.dm),
      heading("Apps"),
      ...rows(({ id }) => id === me.dm),
      this.#row("App Home", () => icon("home"), { home: true }, session.place.home, 0),
    ]);
    patch(
      byId("people"),
      people.filter(({ id }) => id !== bot.id).map((each) => this.#person(each)),
    );
    const isInDnd = me.dnd_end > session.now;
    if (isInDnd !== this.#wasInDnd) this.#dnd.checked = this.#wasInDnd = isInDnd;
  }

  #conversationRow(conversation) {
    const session = this.#session;
    const isOpen = conversation === session.conversation && !session.place.home;
    const badge = () => badgeOf(session, conversation);
    return this.#row(
      conversation.name,
      badge,
      { channel: conversation.id },
      isOpen,
      this.#unread(conversation, isOpen),
    );
  }

  #row(name, badge, place, isOpen, unread) {
    const attributes = { "aria-current": isOpen && "page", onclick: () => this.#session.go(place) };
    const count = unread && h("span", { class: "unread", "aria-label": `${unread} unread` }, String(unread));
    return [
      [name, place.channel, isOpen, unread].join(),
      () => h("button", attributes, badge(), name, count),
    ];
  }

  #unread({ id, messages }, isOpen) {
    const { me } = this.#session.state;
    const key = `read ${me.id} ${id}`;
    if (isOpen && messages.length) localStorage.setItem(key, messages.at(-1).ts);
    const read = localStorage.getItem(key) ?? "";
    return messages.filter((each) => each.ts > read && each.user !== me.id && !each.thread_ts).length;
  }

  #person({ id, name }) {
    const session = this.#session;
    const isMe = id === session.state.me.id;
    const attributes = {
      "aria-pressed": String(isMe),
      title: `Use the sandbox as ${name}`,
      onclick: () => session.signIn(id),
    };
    return [`${id} ${isMe}`, () => h("button", attributes, avatar(session, name), name)];
  }
}
